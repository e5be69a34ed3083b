//! A player who presses anything.

use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Step;

const KEYS: [&str; 16] = [
    "left", "left", "right", "right", "up", "down", "down", "space", "space", "enter", "escape",
    "c", "p", "r", "u", "z",
];

pub(crate) fn survives(step: &Step) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut scene = String::new();
    for seed in 0..3 {
        writeln!(scene, "seed {seed}").unwrap();
        for _ in 0..100 {
            let key = KEYS.choose(&mut dice).unwrap();
            let [x, y, to] = [(); 3].map(|()| dice.random_range(-20..700));
            match dice.random_range(0..6) {
                0 => writeln!(scene, "hold {key} 0.{}", dice.random_range(1..6)),
                1 => writeln!(scene, "drag {x} {y} {to} {y}"),
                2 => writeln!(scene, "wait 0.3"),
                _ => writeln!(scene, "press {key}"),
            }
            .unwrap();
        }
        scene += "show\n";
    }
    let printed = step.replay(&scene);
    assert_eq!(printed.matches("board\n").count(), 3);
    assert_eq!(
        step.replay(&scene),
        printed,
        "the same scene played differently"
    );
}
