//! The state as a picture.

use assets::pop_drop::{APPLE, BEAN, COIN, EGG};
use kit::{Draw, draw_disc, rgb};
use macroquad::prelude::*;

use crate::board::{Board, Kind, Spot, row_length};
use crate::game::Game;
use crate::settings::*;

const BACKGROUND: Color = rgb(24, 22, 40);
const WELL: Color = rgb(34, 32, 56);
const STONE: Color = rgb(110, 110, 130);

const DISC_RADIUS: f32 = 22.0;
const PICTURE_SIZE: f32 = 34.0;

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_well();
        draw_board(&self.board);
    }
}

fn draw_well() {
    let width = RIGHT_WALL - LEFT_WALL;
    let height = FLOOR - TOP;
    draw_rectangle(
        LEFT_WALL - 3.0,
        TOP - 8.0,
        width + 6.0,
        height + 11.0,
        STONE,
    );
    draw_rectangle(LEFT_WALL, TOP, width, height, WELL);
}

fn draw_board(board: &Board) {
    for row in 0..ROWS {
        for col in 0..row_length(row) {
            if let Some(kind) = board.rows[row][col] {
                let spot = Spot { row, col };
                draw_piece(kind, spot.centre());
            }
        }
    }
}

fn draw_piece(kind: Kind, centre: Vec2) {
    let (picture, colour) = match kind {
        Kind::Apple => (APPLE, rgb(205, 55, 75)),
        Kind::Bean => (BEAN, rgb(30, 135, 95)),
        Kind::Coin => (COIN, rgb(210, 115, 25)),
        Kind::Egg => (EGG, rgb(140, 118, 102)),
    };
    draw_disc(centre.x, centre.y, DISC_RADIUS, colour);

    // Both sides shrink by the same amount, so the picture keeps its shape.
    let size = picture.size() * PICTURE_SIZE / picture.size().max_element();
    picture.draw(centre, size, WHITE);
}
