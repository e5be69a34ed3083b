//! Sokoban's tiles, levels and sounds.

use kit::{Picture, Sound};

/// The tile sheet: 11 x 8 tiles of 64 pixels, numbered from 0 in reading order.
///
/// | tiles | what they show |
/// | --- | --- |
/// | 0 | nothing |
/// | 1 to 10 | crates |
/// | 12 to 21 | the same crates on a goal, with a tick: crate `n` becomes `n + 11` |
/// | 22 | the standard wall |
/// | 23 to 26 | other walls |
/// | 27 to 30 | moss, ivy, a lamp and a vent, to draw over a wall |
/// | 55 to 57 | the player facing down: standing, one foot forward, the other foot |
/// | 58 to 60 | the player facing up |
/// | 76 | floor |
/// | 77 to 79 | the player facing right |
/// | 80 to 82 | the player facing left |
/// | 87 | a goal, with its floor |
///
/// Walls, floor and goal fill their squares. The tiles that are not listed are empty.
pub const SHEET: Picture = Picture::new(include_bytes!("../sokoban/sheet.png"));

/// The levels, as JSON: `levels[level][x][y][layer]` is the number of a tile in [`SHEET`].
///
/// A level is 20 columns of 11 cells, with its room in the middle and `[0]` outside it.
/// Layer 0 is floor, goal or wall. Layer 1, if there is one, is the player (55), a crate
/// (1 to 10) or a wall's decoration.
///
/// It is made from `sokoban/levels.txt`, which also has each level's title and solution.
pub const LEVELS: &str = include_str!("../sokoban/levels.json");

/// The player takes a step.
pub const STEP: Sound = Sound::new("step", include_bytes!("../sokoban/step.wav"));
/// The player pushes a crate.
pub const PUSH: Sound = Sound::new("push", include_bytes!("../sokoban/push.wav"));
/// A crate reaches a goal.
pub const GOAL: Sound = Sound::new("goal", include_bytes!("../sokoban/goal.wav"));
/// A move is taken back.
pub const UNDO: Sound = Sound::new("undo", include_bytes!("../sokoban/undo.wav"));
/// Something is chosen in the menu.
pub const SELECT: Sound = Sound::new("select", include_bytes!("../sokoban/select.wav"));
/// A level is solved.
pub const SOLVED: Sound = Sound::new("solved", include_bytes!("../sokoban/solved.wav"));
/// The last level is solved.
pub const ENDING: Sound = Sound::new("ending", include_bytes!("../sokoban/ending.wav"));
