//! The state as a picture.

use kit::{Draw, Picture, draw_disc, draw_rounded_rectangle, rgb};
use kit::{draw_label, draw_label_centred, draw_label_right};
use macroquad::prelude::*;

use crate::board::Cover;
use crate::game::Game;
use crate::settings::*;

const STAR: Picture = kit::picture!("../assets/star.png");

const SKY: Color = rgb(20, 18, 38);
const CLOSED: Color = rgb(78, 76, 150);
const HOVERED: Color = rgb(120, 118, 204);
const OPEN: Color = rgb(36, 34, 64);
const CORAL: Color = rgb(255, 110, 110);
/// The colours of the numbers 1 to 8.
const NUMBERS: [Color; 8] = [SKYBLUE, GREEN, CORAL, PURPLE, ORANGE, YELLOW, PINK, WHITE];
const GAP: f32 = 2.0;

impl Draw for Game {
    fn draw(&self) {
        clear_background(SKY);
        let left = MINES as i32 - self.board.count(Cover::Flagged) as i32;
        draw_label(&format!("Mines {left}"), MARGIN, 14.0, 26.0, WHITE);
        let wins = format!("Streak {}    Best {}", self.streak, self.best);
        draw_label_right(&wins, WIDTH - MARGIN, 14.0, 26.0, GOLD);
        let help = "Click to open. Right-click or long-press to flag.";
        draw_label_centred(help, WIDTH / 2.0, HEIGHT - 68.0, 18.0, LIGHTGRAY);
        for row in 0..ROWS {
            for col in 0..COLS {
                draw_square(self, row, col);
            }
        }
    }
}

fn draw_square(game: &Game, row: usize, col: usize) {
    let x = MARGIN + col as f32 * SQUARE;
    let y = TOP + row as f32 * SQUARE;
    let cover = game.board.covers[row][col];
    let is_mine = game.board.mines[row][col];
    let tile = match cover {
        Cover::Open if is_mine => CORAL,
        Cover::Open => OPEN,
        _ if game.hovered == Some((row, col)) => HOVERED,
        _ => CLOSED,
    };
    let side = SQUARE - 2.0 * GAP;
    draw_rounded_rectangle(x + GAP, y + GAP, side, side, 8.0, tile);

    let centre = vec2(x, y) + SQUARE / 2.0;
    let near = game.board.mines_near(row, col);
    if is_mine && game.board.is_lost() {
        draw_mine(centre.x, centre.y);
    } else if is_mine && game.board.is_won() {
        STAR.draw(centre, Vec2::splat(SQUARE * 0.8), WHITE);
    } else if cover == Cover::Flagged {
        draw_flag(centre.x, centre.y);
    } else if cover == Cover::Open && near > 0 {
        let colour = NUMBERS[near - 1];
        draw_label_centred(&near.to_string(), centre.x, y + 10.0, 28.0, colour);
    }
}

fn draw_mine(x: f32, y: f32) {
    for (dx, dy) in [(16.0, 0.0), (0.0, 16.0), (11.0, 11.0), (11.0, -11.0)] {
        draw_line(x - dx, y - dy, x + dx, y + dy, 3.0, SKY);
    }
    draw_disc(x, y, 11.0, SKY);
    draw_disc(x - 4.0, y - 4.0, 3.0, WHITE);
}

fn draw_flag(x: f32, y: f32) {
    let top = vec2(x - 6.0, y - 14.0);
    draw_triangle(top, top + vec2(19.0, 8.0), top + vec2(0.0, 16.0), CORAL);
    draw_rectangle(x - 9.0, y - 14.0, 3.0, 28.0, WHITE);
}
