//! The state as a picture.

use kit::{Draw, draw_label, draw_rounded_rectangle, flash, rgb};
use macroquad::prelude::*;

use crate::board::{Block, x_of, y_of};
use crate::game::{Game, Phase};
use crate::settings::*;

const BACKGROUND: Color = rgb(30, 30, 50);
const FRAME: Color = rgb(50, 50, 80);
const EMPTY: Color = rgb(40, 40, 64);

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_grid();
        for block in &self.board.blocks {
            draw_block(block);
        }
        if let Some(drag) = &self.drag {
            draw_arrows(&self.board.blocks[drag.index]);
        }
        if self.phase == Phase::Flashing {
            draw_flash(self);
        }
        draw_floor();
        // At game over, a block that was pushed off the top stands where the scores were.
        if self.phase != Phase::Over {
            draw_scores(self);
        }
    }
}

fn draw_grid() {
    let width = BOARD_WIDTH + 12.0;
    let height = BOARD_HEIGHT + 12.0;
    draw_rounded_rectangle(LEFT - 6.0, TOP - 6.0, width, height, 8.0, FRAME);
    for row in 0..ROWS {
        for col in 0..COLS {
            draw_tile(vec2(x_of(col), y_of(row)), 1, 2.0, 6.0, EMPTY);
        }
    }
}

fn draw_block(block: &Block) {
    let colour = match block.length {
        1 => rgb(240, 90, 90),
        2 => rgb(250, 180, 60),
        3 => rgb(90, 200, 120),
        _ => rgb(80, 150, 240),
    };
    draw_tile(block.drawn, block.length, 3.0, 10.0, colour);
}

/// Marks the block that is held.
fn draw_arrows(block: &Block) {
    let middle = block.drawn + vec2(block.length as f32, 1.0) * SQUARE / 2.0;
    // A polygon of three sides, which points right until it is turned.
    draw_poly(middle.x - 9.0, middle.y, 3, 8.0, 180.0, BACKGROUND);
    draw_poly(middle.x + 9.0, middle.y, 3, 8.0, 0.0, BACKGROUND);
}

fn draw_flash(game: &Game) {
    let rows = game.board.full_rows();
    for block in &game.board.blocks {
        if rows.contains(&block.row) {
            draw_tile(block.drawn, block.length, 3.0, 10.0, flash(WHITE));
        }
    }
}

/// Covers the part of a new row that has not yet risen into view.
fn draw_floor() {
    draw_rectangle(LEFT, y_of(ROWS), BOARD_WIDTH, SQUARE, BACKGROUND);
    draw_rectangle(LEFT, y_of(ROWS), BOARD_WIDTH, 6.0, FRAME);
}

fn draw_scores(game: &Game) {
    draw_label(&format!("Score {}", game.score), LEFT, 62.0, 24.0, WHITE);
    let best = format!("Best {}", game.best);
    draw_label(&best, WIDTH - 200.0, 62.0, 24.0, WHITE);
}

/// Covers some squares of one row, leaving a margin of `inset` all round.
fn draw_tile(corner: Vec2, squares: i32, inset: f32, radius: f32, colour: Color) {
    let x = corner.x + inset;
    let y = corner.y + inset;
    let width = squares as f32 * SQUARE - 2.0 * inset;
    draw_rounded_rectangle(x, y, width, SQUARE - 2.0 * inset, radius, colour);
}
