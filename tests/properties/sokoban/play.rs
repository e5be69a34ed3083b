//! Random play on random boards, through the real binary.

use harness::{State, Step, cases};
use kit::{Dice, Kit};
use rand::RngExt;
use rand::seq::IndexedRandom;

const ARROWS: [&str; 4] = ["left", "right", "up", "down"];
const PRESSES: usize = 40;

fn game_count() -> usize {
    cases(8, 60)
}

/// The first column has a crate and no goal. It can never leave that column, so play never ends.
fn random_board(dice: &mut Dice) -> String {
    let width = dice.random_range(3..8);
    let height = dice.random_range(2..7);
    let mut rows = vec![vec!['-'; width]; height];
    for row in &mut rows {
        row[1..].fill_with(|| {
            *['-', '-', '-', '-', '#', '.', '$', '*']
                .choose(dice)
                .unwrap()
        });
    }
    rows[0][0] = '$';
    rows[dice.random_range(0..height)][dice.random_range(1..width)] = '@';
    let rows: Vec<String> = rows.iter().map(|row| row.iter().collect()).collect();
    format!("board\n{}\nend\n", rows.join("\n"))
}

/// For each of many boards: the keys pressed, and the state at the start and after each.
fn games(keys: impl Fn(&mut Dice) -> Vec<&'static str>) -> Vec<(Vec<&'static str>, Vec<State>)> {
    let step = Step::new("sokoban_step13", env!("CARGO_BIN_EXE_sokoban_step13"));
    let game = |seed| {
        let dice = &mut Kit::from_seed(seed).dice;
        let board = random_board(dice);
        let keys = keys(dice);
        let play: String = keys
            .iter()
            .map(|key| format!("press {key}\nwait 0.2\nshow\n"))
            .collect();
        (keys, step.states(&format!("{board}show\n{play}")))
    };
    (0..game_count() as u64).map(game).collect()
}

fn squares(state: &State, letters: &str) -> Vec<usize> {
    let board = state.board.concat();
    board
        .match_indices(|letter| letters.contains(letter))
        .map(|found| found.0)
        .collect()
}

#[test]
fn crates_never_overlap_or_enter_walls() {
    let keys = [
        "left", "right", "up", "down", "left", "right", "up", "down", "u",
    ];
    let mut pushes = 0;
    for (_, states) in games(|dice| (0..PRESSES).map(|_| *keys.choose(dice).unwrap()).collect()) {
        // A square prints one letter, so anything that shared one would go missing.
        for state in &states {
            assert_eq!(state.count("$*"), states[0].count("$*"), "{state:?}");
            assert_eq!(state.count("@+"), 1, "{state:?}");
            assert_eq!(squares(state, "#"), squares(&states[0], "#"), "{state:?}");
            assert_eq!(
                squares(state, ".*+"),
                squares(&states[0], ".*+"),
                "{state:?}"
            );
        }
        pushes += states[PRESSES].number("pushes");
    }
    assert!(
        pushes > game_count() as i64 / 2,
        "too few pushes to prove anything"
    );
}

#[test]
fn undo_passes_back_through_every_state_to_the_start() {
    let there_and_back = |dice: &mut Dice| {
        let there = (0..PRESSES).map(|_| *ARROWS.choose(dice).unwrap());
        there.chain(["u"; PRESSES]).collect()
    };
    for (keys, states) in games(there_and_back) {
        let mut there = states[..=PRESSES].to_vec();
        let mut back = states[PRESSES..].to_vec();
        there.dedup();
        back.dedup();
        back.reverse();
        assert_eq!(there, back, "{keys:?}");
        assert_eq!(states[PRESSES].number("moves") as usize, there.len() - 1);
    }
}
