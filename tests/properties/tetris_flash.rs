//! The flash is only drawn, so no scene can see it. This includes the last step's modules instead.

// The fields that only `draw.rs` and `scene.rs` read are not read here.
#![allow(dead_code)]

#[path = "../../steps/tetris_step7/src/bag.rs"]
mod bag;
#[path = "../../steps/tetris_step7/src/board.rs"]
mod board;
#[path = "../../steps/tetris_step7/src/controls.rs"]
mod controls;
#[path = "../../steps/tetris_step7/src/game.rs"]
mod game;
#[path = "../../steps/tetris_step7/src/kicks.rs"]
mod kicks;
#[path = "../../steps/tetris_step7/src/lock_delay.rs"]
mod lock_delay;
#[path = "../../steps/tetris_step7/src/piece.rs"]
mod piece;
#[path = "../../steps/tetris_step7/src/settings.rs"]
mod settings;
#[path = "../../steps/tetris_step7/src/timer.rs"]
mod timer;

use kit::{Kit, Play};

use piece::{Kind, Piece};
use settings::*;

#[test]
fn the_rows_that_went_flash_and_fade() {
    let mut kit = Kit::from_seed(1);
    let mut game = game::Game::new(&mut kit);
    game.board.rows[19] = [Some(Kind::J); COLS];
    game.board.rows[19][3..7].fill(None);
    game.start(Piece::new(Kind::I).moved(0, 20));
    (0..30).for_each(|_| game.tick(&mut kit));

    assert_eq!(game.flash_rows, [19]);
    for left in (0..=FLASH_TICKS).rev().chain([0]) {
        assert_eq!(game.flash.ticks_left, left);
        game.tick(&mut kit);
    }
}
