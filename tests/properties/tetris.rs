//! What must hold in any game of Tetris, tried on the last step.

use harness::{State, Step, cases};
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LOCKED: &str = "IJLOSTZ";

fn step() -> Step {
    Step::new("tetris_step7", env!("CARGO_BIN_EXE_tetris_step7"))
}

/// How many pieces locked since the last `show`, going by their sounds.
fn locks(state: &State) -> usize {
    let sounds = state.field("sounds").split(' ');
    sounds
        .filter(|sound| ["lock", "drop"].contains(sound))
        .count()
}

/// One tick, on which each of these keys has its own chance of being down.
fn random_tick(keys: &[(&str, f64)], dice: &mut Dice) -> String {
    let mut lines = String::new();
    for (key, chance) in keys {
        let way = if dice.random_bool(*chance) {
            "down"
        } else {
            "up"
        };
        lines += &format!("key_{way} {key}\n");
    }
    lines + "ticks 1\n"
}

#[test]
fn no_square_is_lost_or_made_even_with_a_move_a_turn_and_a_fall_on_one_tick() {
    let keys = [
        ("left", 0.2),
        ("right", 0.2),
        ("up", 0.2),
        ("z", 0.2),
        ("down", 0.3),
        ("c", 0.02),
        ("space", 0.03),
    ];
    let mut all_pieces = 0;
    let mut all_lines = 0;
    let games = cases(4, 12);
    for seed in 0..games as u64 {
        // Random play clears rows only if they are nearly full. At level 15 every tick has a fall.
        let first_lines = [0, 90, 140, 140][seed as usize % 4];
        let pile = "JJJJ...LLL\n".repeat(8);
        let mut scene = format!("seed {seed}\nlines {first_lines}\nboard\n{pile}end\n");
        let mut dice = Dice::seed_from_u64(seed);
        for _ in 0..400 {
            scene += &random_tick(&keys, &mut dice);
            scene += "show board lines over sounds\n";
        }

        let mut pieces = 0;
        let mut lines = 0;
        let states = step().states(&scene);
        for state in states.iter().take_while(|now| now.field("over") == "no") {
            pieces += locks(state);
            lines = (state.number("lines") - first_lines) as usize;
            assert_eq!(
                state.count(LOCKED),
                8 * 7 + 4 * pieces - 10 * lines,
                "seed {seed}: {state:?}"
            );
            assert!(
                state
                    .board
                    .iter()
                    .all(|row| !row.chars().all(char::is_uppercase)),
                "seed {seed} has a full row"
            );
        }
        all_pieces += pieces;
        all_lines += lines;
    }
    assert!(
        all_pieces > 50 * games / 12 && all_lines > 5 * games / 12,
        "only {all_pieces} pieces and {all_lines} lines"
    );
}

#[test]
fn every_seven_pieces_are_a_bag_and_any_kind_can_come_first() {
    let mut scene = String::new();
    for seed in 0..20 {
        scene += &format!("seed {seed}\n");
        scene += &"show piece\npress space\nboard\nend\n".repeat(35);
    }
    let states = step().states(&scene);
    let kinds: Vec<&str> = states.iter().map(|now| &now.field("piece")[..1]).collect();
    assert_eq!(kinds.len(), 700);
    for bag in kinds.chunks(7) {
        let mut sorted = bag.to_vec();
        sorted.sort();
        assert_eq!(sorted.concat(), LOCKED);
    }
    let firsts: String = kinds.iter().step_by(7).copied().collect();
    assert!(LOCKED.chars().all(|kind| firsts.contains(kind)));
}

#[test]
fn no_pattern_of_keys_keeps_a_piece_up() {
    const FORTY_SECONDS: usize = 2400;
    // The first of these keeps an I in the air, so that it never rests at all.
    let mut patterns = vec![(
        "I 0 3 17".to_string(),
        "press up\npress z\npress left\nticks 114\npress up\npress z\npress left\nticks 114\n"
            .to_string(),
        240,
    )];
    let mut dice = Dice::seed_from_u64(1);
    for kind in LOCKED.chars().cycle().take(cases(2, 14)) {
        let mut pattern = String::new();
        let mut ticks = 0;
        for _ in 0..dice.random_range(1..6) {
            let key = ["left", "right", "up", "up", "z", "z", "down"]
                .choose(&mut dice)
                .unwrap();
            let down = dice.random_range(1..14);
            let up = dice.random_range(1..14);
            pattern += &format!("key_down {key}\nticks {down}\nkey_up {key}\nticks {up}\n");
            ticks += down + up;
        }
        patterns.push((format!("{kind} 0 3 16"), pattern, ticks));
    }

    for (piece, pattern, ticks) in patterns {
        let play = pattern.repeat(FORTY_SECONDS / ticks);
        let state = &step().states(&format!("piece {piece}\n{play}show board"))[0];
        assert!(
            state.count(LOCKED) >= 4,
            "{piece} stays up with:\n{pattern}"
        );
    }
}

#[test]
fn each_way_to_fill_the_bottom_four_rows_clears_just_those() {
    for full in 1..16 {
        let mut pile = String::from("TT........\n");
        let mut kept = vec!["TT........".to_string()];
        for (index, letter) in ["J", "L", "S", "Z"].into_iter().enumerate() {
            let is_full = full >> index & 1 == 1;
            let row = if is_full { letter } else { "." }.to_string() + &letter.repeat(8);
            pile += &format!("{row}.\n");
            if !is_full {
                kept.push(row + "I");
            }
        }
        let state = &step().states(&format!("board\n{pile}end\npiece I 1 7 0\npress space"))[0];
        let (above, rest) = state.board.split_at(20 - kept.len());
        assert_eq!(rest, kept, "rows {full:04b}");
        assert_eq!(above.concat().replace('.', ""), "");
        assert_eq!(state.number("lines"), 5 - kept.len() as i64);
    }
}

#[test]
fn a_piece_outside_the_well_is_refused() {
    for piece in ["O 0 -1 5", "O 0 9 5", "O 0 4 19", "I 1 -3 -2"] {
        let error = step().refusal(&format!("wait 1\npiece {piece}"));
        assert!(error.contains("between the walls"), "{error}");
    }
}

#[test]
fn a_piece_inside_a_full_board_with_huge_counts_still_locks() {
    let pile = "JJJJJJJJJJ\n".repeat(20);
    let counts = "lines 1000000000\nscore 1000000000\n";
    let scene = format!("{counts}board\n{pile}end\npiece T 0 3 9\npress up\npress space");
    let state = &step().states(&scene)[0];
    assert_eq!(
        (
            state.count(LOCKED),
            state.number("lines"),
            state.number("score")
        ),
        (0, 1_000_000_020, 1_000_012_000)
    );
}
