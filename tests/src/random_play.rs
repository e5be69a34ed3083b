//! Random play: any keys and clicks, on any legal board.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{State, Step, amount, cases};

const KEYS: [&str; 16] = [
    "left", "left", "right", "right", "up", "down", "down", "space", "space", "enter", "escape",
    "c", "p", "r", "u", "z",
];
/// Long runs are cut into scenes of about this many ticks.
const MAX_TICKS_PER_SCENE: usize = 100_000;

/// Plays for `RANDOM_PLAY_TICKS` ticks, or a few hundred.
pub(crate) fn survives(step: &Step) {
    let dice = &mut Dice::seed_from_u64(1);
    let fresh = step.states("").remove(0);
    let mut left = amount("RANDOM_PLAY_TICKS", cases(500, 2000));
    while left > 0 {
        let mut scene = String::new();
        let mut ticks = 0;
        let mut rounds = 0;
        while ticks < left.min(MAX_TICKS_PER_SCENE) {
            scene += &set_up(step, &fresh, dice);
            for _ in 0..dice.random_range(1..60) {
                ticks += play(&mut scene, dice);
            }
            scene += "show\n";
            rounds += 1;
        }
        let printed = step.replay(&scene);
        assert_eq!(printed.matches("board\n").count(), rounds);
        assert!(
            step.replay(&scene) == printed,
            "the same scene played differently"
        );
        left = left.saturating_sub(ticks);
    }
}

/// Adds one line, and returns its ticks.
fn play(scene: &mut String, dice: &mut Dice) -> usize {
    let key = KEYS.choose(dice).unwrap();
    let other = KEYS.choose(dice).unwrap();
    let x = dice.random_range(-20..950);
    let y = dice.random_range(-20..950);
    let to = dice.random_range(-20..950);
    let tenths = dice.random_range(1..8_u32) as usize;
    let (line, ticks) = match dice.random_range(0..8) {
        0 => (format!("hold {key}+{other} 0.{tenths}"), tenths * 6),
        1 | 2 => (format!("drag {} {} {} {y}", x / 2, y * 2 / 3, to / 2), 9),
        3 => (format!("click {x} {y}"), 2),
        4 => (format!("wait 0.{tenths}"), tenths * 6),
        _ => (format!("press {key}"), 2),
    };
    writeln!(scene, "{line}").unwrap();
    ticks
}

/// A random board, and random values for some of the fields that this step has. It sometimes
/// starts a new game, and otherwise interrupts whatever the last one was doing.
fn set_up(step: &Step, fresh: &State, dice: &mut Dice) -> String {
    let (game, number) = step.game_and_number();
    let kinds = match game {
        "pop_drop" if number < 7 => "ABCE",
        "pop_drop" => "ABCEGLM",
        _ => "IJLOSTZ",
    };
    let mut scene = String::new();
    if dice.random_bool(0.3) {
        writeln!(scene, "seed {}", dice.random::<u64>()).unwrap();
    }
    let full = *[0.0, 0.3, 0.6, 0.9, 1.0].choose(dice).unwrap();
    let height = dice.random_range(0..=fresh.board.len());
    let rows: Vec<String> = match game {
        "block_slide" => (0..height).map(|_| runs(full, dice)).collect(),
        "pop_drop" => {
            let letters = if number < 7 { kinds } else { "AAAAABGMS" };
            (0..height)
                .map(|row| squares(8 - row % 2, letters, full, '.', dice))
                .collect()
        }
        "tetris" => (0..height)
            .map(|_| squares(10, kinds, full, '.', dice))
            .collect(),
        "sokoban" => map(number, full, dice),
        // Any other game is played from the boards that it deals itself.
        _ => return scene,
    };
    writeln!(scene, "board\n{}\nend", rows.join("\n")).unwrap();

    for name in fresh.fields.keys() {
        let value = match name.as_str() {
            "aim" => dice.random_range(-165..=-15).to_string(),
            "loaded" | "next" | "held" => squares(1, kinds, 1.0, '.', dice),
            "misses" => dice.random_range(0..7).to_string(),
            "drops" | "level" => dice.random_range(1..=12).to_string(),
            "score" | "best" | "lines" | "moves" | "pushes" => {
                [0, 9, 139, 1_000_000_000].choose(dice).unwrap().to_string()
            }
            "next_row" => runs(full, dice),
            "piece" => {
                let kind = squares(1, kinds, 1.0, '.', dice);
                let rotation = dice.random_range(0..4);
                let col = dice.random_range(0..7);
                let row = dice.random_range(-4..17);
                format!("{kind} {rotation} {col} {row}")
            }
            _ => continue,
        };
        if dice.random_bool(0.5) {
            writeln!(scene, "{name} {value}").unwrap();
        }
    }
    scene
}

fn squares(width: usize, letters: &str, full: f64, empty: char, dice: &mut Dice) -> String {
    let square = |_| {
        if dice.random_bool(full) {
            char::from(*letters.as_bytes().choose(dice).unwrap())
        } else {
            empty
        }
    };
    (0..width).map(square).collect()
}

fn runs(full: f64, dice: &mut Dice) -> String {
    let mut row = String::new();
    while row.len() < 8 {
        let length = dice.random_range(1..=4).min(8 - row.len());
        row += &if dice.random_bool(full) {
            length.to_string().repeat(length)
        } else {
            ".".into()
        };
    }
    row
}

fn map(step: u32, full: f64, dice: &mut Dice) -> Vec<String> {
    let width = dice.random_range(1..=24);
    let height = dice.random_range(1..=14);
    let letters = if step == 1 { "#." } else { "#.$*" };
    let mut rows: Vec<String> = (0..height)
        .map(|_| squares(width, letters, full / 2.0, '-', dice))
        .collect();
    if step > 1 {
        let x = dice.random_range(0..width);
        let y = dice.random_range(0..height);
        rows[y].replace_range(x..=x, "@");
    }
    rows
}
