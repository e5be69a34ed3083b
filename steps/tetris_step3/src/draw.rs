//! The state as a picture.

use kit::{Draw, draw_label_centred, draw_rounded_rectangle, rgb};
use macroquad::prelude::*;

use crate::board::Board;
use crate::game::Game;
use crate::piece::{Kind, Piece};
use crate::settings::*;

const BACKGROUND: Color = rgb(24, 22, 40);
const WELL: Color = rgb(34, 32, 56);
const STONE: Color = rgb(110, 110, 130);
const GRID: Color = rgb(128, 128, 128);
const DANGER: Color = rgb(240, 90, 90);
const LIGHT: Color = rgb(230, 230, 240);
const DIM: Color = rgb(165, 162, 195);

const WELL_WIDTH: f32 = COLS as f32 * SQUARE;
const WELL_HEIGHT: f32 = ROWS as f32 * SQUARE;
/// The middle of the panel beside the well.
const PANEL_X: f32 = LEFT_WALL + WELL_WIDTH + 70.0;
const TITLE_SIZE: f32 = 18.0;
const NUMBER_SIZE: f32 = 26.0;
const TRAY_WIDTH: f32 = 108.0;
const TRAY_HEIGHT: f32 = 104.0;
const SMALL_SQUARE: f32 = 22.0;

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_well();
        draw_grid();
        draw_board(&self.board);
        draw_piece(&self.piece);
        draw_red_line();
        draw_panel(self);
    }
}

/// The top-left corner of a square of the well, in pixels.
fn corner(col: i32, row: i32) -> Vec2 {
    vec2(LEFT_WALL + col as f32 * SQUARE, TOP + row as f32 * SQUARE)
}

fn draw_well() {
    let thickness = 4.0;
    let width = WELL_WIDTH + 2.0 * thickness;
    let height = WELL_HEIGHT + thickness;
    draw_rectangle(LEFT_WALL - thickness, TOP, width, height, STONE);
    draw_rectangle(LEFT_WALL, TOP, WELL_WIDTH, WELL_HEIGHT, WELL);
}

fn draw_grid() {
    for row in 0..ROWS {
        let y = corner(0, row as i32).y;
        draw_line(LEFT_WALL, y, LEFT_WALL + WELL_WIDTH, y, 1.0, GRID);
    }
    for col in 1..COLS {
        let x = corner(col as i32, 0).x;
        draw_line(x, TOP, x, TOP + WELL_HEIGHT, 1.0, GRID);
    }
}

fn draw_red_line() {
    let y = corner(0, 1).y;
    draw_line(LEFT_WALL, y, LEFT_WALL + WELL_WIDTH, y, 4.0, DANGER);
}

fn draw_board(board: &Board) {
    for row in 0..ROWS {
        for col in 0..COLS {
            if let Some(kind) = board.rows[row][col] {
                draw_square(corner(col as i32, row as i32), SQUARE, colour_of(kind));
            }
        }
    }
}

fn draw_piece(piece: &Piece) {
    for (col, row) in piece.positions() {
        draw_square(corner(col, row), SQUARE, colour_of(piece.kind));
    }
}

fn draw_panel(game: &Game) {
    draw_tray("Next", TOP);
    draw_small_piece(game.next, TOP, colour_of(game.next));
    draw_number("Lines", game.lines, 204.0);
}

fn draw_tray(title: &str, top: f32) {
    let left = PANEL_X - TRAY_WIDTH / 2.0;
    draw_rounded_rectangle(left, top, TRAY_WIDTH, TRAY_HEIGHT, 12.0, WELL);
    draw_label_centred(title, PANEL_X, top + 10.0, TITLE_SIZE, DIM);
}

fn draw_small_piece(kind: Kind, top: f32, colour: Color) {
    let left = PANEL_X - kind.box_size() as f32 * SMALL_SQUARE / 2.0;
    for (x, y) in Piece::new(kind).shape() {
        let at = vec2(left, top + 42.0) + vec2(x as f32, y as f32) * SMALL_SQUARE;
        draw_square(at, SMALL_SQUARE, colour);
    }
}

fn draw_number(title: &str, number: u32, top: f32) {
    draw_label_centred(title, PANEL_X, top, TITLE_SIZE, DIM);
    draw_label_centred(&number.to_string(), PANEL_X, top + 24.0, NUMBER_SIZE, LIGHT);
}

/// A tile with a paler top edge and a darker bottom one, as if lit from above.
fn draw_square(at: Vec2, size: f32, colour: Color) {
    let gap = 1.0;
    let edge = 4.0;
    let x = at.x + gap;
    let y = at.y + gap;
    let size = size - 2.0 * gap;
    draw_rectangle(x, y, size, size, colour);
    draw_rectangle(x, y, size, edge, WHITE.with_alpha(0.35));
    draw_rectangle(x, y + size - edge, size, edge, BLACK.with_alpha(0.25));
}

fn colour_of(kind: Kind) -> Color {
    match kind {
        Kind::I => rgb(60, 205, 225),
        Kind::O => rgb(245, 210, 60),
        Kind::T => rgb(180, 100, 235),
        Kind::S => rgb(90, 200, 100),
        Kind::Z => rgb(235, 80, 90),
        Kind::J => rgb(80, 125, 245),
        Kind::L => rgb(245, 150, 50),
    }
}
