//! The state as a picture.

use assets::pop_drop::{APPLE, BEAN, COIN, EGG};
use kit::{Draw, draw_disc, draw_label, rgb};
use macroquad::prelude::*;

use crate::board::{Board, Kind, Spot, row_length};
use crate::effects::Effects;
use crate::game::Game;
use crate::settings::*;
use crate::shot::{LAUNCHER, direction};

const BACKGROUND: Color = rgb(24, 22, 40);
const WELL: Color = rgb(34, 32, 56);
const STONE: Color = rgb(110, 110, 130);
const LIGHT: Color = rgb(230, 230, 240);
const DANGER: Color = rgb(240, 90, 90);

const DISC_RADIUS: f32 = 22.0;
const PICTURE_SIZE: f32 = 34.0;
const LAUNCHER_LENGTH: f32 = 60.0;

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_well();
        draw_danger(self);
        draw_board(&self.board);
        draw_launcher(self);
        draw_effects(&self.effects);
        draw_label(&format!("Score {}", self.score), 28.0, 58.0, 22.0, LIGHT);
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

/// The lowered ceiling, the red line and the meter.
fn draw_danger(game: &Game) {
    let width = RIGHT_WALL - LEFT_WALL;
    draw_rectangle(LEFT_WALL, TOP, width, game.board.ceiling() - TOP, STONE);
    let line = TOP + DANGER_ROW as f32 * ROW_HEIGHT + 6.0;
    draw_rectangle(LEFT_WALL, line, width, 3.0, DANGER);

    let boxes = METER_BOXES;
    for index in 0..boxes {
        let x = RIGHT_WALL - 16.0 * (boxes - index) as f32;
        if index < game.misses {
            draw_rectangle(x, 62.0, 12.0, 16.0, DANGER);
        } else {
            draw_rectangle_lines(x, 62.0, 12.0, 16.0, 4.0, STONE);
        }
    }
}

fn draw_board(board: &Board) {
    for row in 0..ROWS {
        for col in 0..row_length(row) {
            if let Some(kind) = board.rows[row][col] {
                let spot = Spot { row, col };
                draw_piece(kind, spot.centre(board.ceiling()), 1.0, 1.0);
            }
        }
    }
}

fn draw_launcher(game: &Game) {
    let tip = LAUNCHER + direction(game.aim) * LAUNCHER_LENGTH;
    draw_line(LAUNCHER.x, LAUNCHER.y, tip.x, tip.y, 6.0, LIGHT);
    draw_disc(LAUNCHER.x, LAUNCHER.y, RADIUS + 2.0, LIGHT);
    draw_disc(LAUNCHER.x, LAUNCHER.y, RADIUS, WELL);
    match game.shot {
        Some(shot) => draw_piece(shot.kind, shot.position, 1.0, 1.0),
        None => draw_piece(game.loaded, LAUNCHER, 1.0, 1.0),
    }
}

fn draw_effects(effects: &Effects) {
    for piece in &effects.popped {
        // From 0 when it pops to 1 when it is gone.
        let progress = piece.age / POP_SECONDS;
        let scale = 1.0 + progress / 2.0;
        draw_piece(piece.kind, piece.position, scale, 1.0 - progress);
    }
    for piece in &effects.fallen {
        draw_piece(piece.kind, piece.position, 1.0, 1.0);
    }
}

fn draw_piece(kind: Kind, centre: Vec2, scale: f32, opacity: f32) {
    let tint = WHITE.with_alpha(opacity);
    let (picture, colour) = match kind {
        Kind::Apple => (APPLE, rgb(205, 55, 75)),
        Kind::Bean => (BEAN, rgb(30, 135, 95)),
        Kind::Coin => (COIN, rgb(210, 115, 25)),
        Kind::Egg => (EGG, rgb(140, 118, 102)),
    };
    let colour = colour.with_alpha(opacity);
    draw_disc(centre.x, centre.y, DISC_RADIUS * scale, colour);

    // Both sides shrink by the same amount, so the picture keeps its shape.
    let size = picture.size() * PICTURE_SIZE / picture.size().max_element();
    picture.draw(centre, size * scale, tint);
}
