//! Damaged scenes: each must be played, or refused in one line. None may panic.

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{Step, amount, cases};

const PIECES: [&[u8]; 20] = [
    b"\n",
    b"\r",
    b"\t",
    b" ",
    b"-",
    b"+",
    b"0",
    b"1e99",
    b"nan",
    b"4294967296",
    b"-2147483648",
    b"\nboard\n",
    b"\nend\n",
    b"\nshow\n",
    b"\nseed 2\n",
    b"\xff",
    b"\0",
    b"\xc3\xa9",
    b"\xef\xbb\xbf",
    b"//",
];

/// Tries `FUZZ_SCENES` damaged copies of the step's own scenes, or a few.
pub(crate) fn survives(step: &Step, scenes: &[String]) {
    let dice = &mut Dice::seed_from_u64(step.game_and_number().1.into());
    for _ in 0..amount("FUZZ_SCENES", cases(3, 10)) {
        let mut bytes = lines_of(scenes, dice);
        for _ in 0..dice.random_range(1..4) {
            let start = dice.random_range(0..=bytes.len());
            let end = bytes.len().min(start + dice.random_range(0..3));
            let piece = match dice.random_range(0..4) {
                0 => Vec::new(),
                1 => lines_of(scenes, dice),
                _ => PIECES.choose(dice).unwrap().to_vec(),
            };
            bytes.splice(start..end, piece);
        }
        let output = step.run(&["--replay", "-"], &bytes);
        let stderr = String::from_utf8_lossy(&output.stderr);
        let verdict = (
            output.status.code(),
            stderr.lines().count(),
            output.stdout.is_empty(),
        );
        assert!(
            matches!(verdict, (Some(0), 0, false) | (Some(1), 1, true)),
            "{stderr}\n{}",
            bytes.escape_ascii()
        );
    }
}

/// One of the scenes, without its comments.
fn lines_of(scenes: &[String], dice: &mut Dice) -> Vec<u8> {
    let lines = scenes.choose(dice).unwrap().split_inclusive('\n');
    lines
        .filter(|line| !line.starts_with("//"))
        .collect::<String>()
        .into_bytes()
}
