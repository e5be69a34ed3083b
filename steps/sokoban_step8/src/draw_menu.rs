//! The screens before and after the levels.

use assets::sokoban::SHEET;
use kit::{draw_label, draw_label_centred, draw_label_right, draw_rounded_rectangle, rgb};
use macroquad::prelude::*;

use crate::game::Game;
use crate::menu::{Entry, Menu, area_of};
use crate::settings::*;
use crate::tiles::*;

const UNSOLVED: Color = rgb(48, 45, 78);
const SOLVED: Color = rgb(30, 84, 72);
const HELP: [&str; 3] = [
    "Push every crate onto a goal.",
    "Move with the buttons or the arrow keys.",
    "Undo is U, Reset is R, and Menu is Escape.",
];

pub fn draw_menu(game: &Game, menu: &Menu) {
    draw_picture(PLAYER, 32.0, 24.0, 80.0);
    draw_label("Sokoban", 120.0, 36.0, 60.0, GOLDEN);
    for entry in &menu.entries {
        draw_entry(game, menu, entry);
    }
    let chosen = format!("Level {}", menu.chosen);
    draw_label(&chosen, 24.0, STRIP_TOP + 16.0, 36.0, GOLDEN);
    let how = "Tap a level, or press Enter";
    draw_label_right(how, WIDTH - 24.0, STRIP_TOP + 20.0, 28.0, LIGHT);
    for (line, words) in HELP.iter().enumerate() {
        let y = STRIP_TOP + 84.0 + line as f32 * 44.0;
        draw_label_centred(words, WIDTH / 2.0, y, 28.0, LIGHT);
    }
}

fn draw_entry(game: &Game, menu: &Menu, entry: &Entry) {
    let Rect { x, y, w, h } = area_of(entry.level, WIDTH);
    if entry.level == menu.chosen {
        draw_rounded_rectangle(x + 1.0, y + 1.0, w - 2.0, h - 2.0, 24.0, GOLDEN);
    }
    // The entries use each colour of crate in turn.
    let tile = FIRST_CRATE + ((entry.level - 1) % LAST_CRATE as usize) as Tile;
    let (colour, tile, words) = match entry.fewest {
        _ if game.is_paused(entry.level) => (UNSOLVED, tile, "paused".to_string()),
        Some(1) => (SOLVED, ticked(tile), "1 move".to_string()),
        Some(moves) => (SOLVED, ticked(tile), format!("{moves} moves")),
        None => (UNSOLVED, tile, String::new()),
    };
    draw_rounded_rectangle(x + 8.0, y + 8.0, w - 16.0, h - 16.0, 18.0, colour);
    let middle = x + w / 2.0;
    draw_label_centred(&entry.level.to_string(), middle, y + 20.0, 44.0, LIGHT);
    draw_picture(tile, middle - 32.0, y + 70.0, 64.0);
    draw_label_centred(&words, middle, y + 141.0, 28.0, LIGHT);
}

pub fn draw_ending(ticks: u32) {
    draw_label_centred("That was the last level", WIDTH / 2.0, 110.0, 72.0, GOLDEN);
    let challenge = "Could you do it in fewer moves?";
    draw_label_centred(challenge, WIDTH / 2.0, 210.0, 36.0, LIGHT);
    draw_picture(PLAYER, WIDTH / 2.0 - 64.0, 290.0, 128.0);
    for tile in FIRST_CRATE..=LAST_CRATE {
        // Each crate hops a little later than the crate to its left.
        let hop = (ticks as f32 / 12.0 - tile as f32 / 2.0).sin().max(0.0);
        let x = 42.0 + tile as f32 * 100.0;
        draw_picture(ticked(tile), x, 520.0 - hop * 70.0, 96.0);
    }
}

fn draw_picture(tile: Tile, x: f32, y: f32, size: f32) {
    SHEET.draw_part(part_of_sheet(tile), Rect::new(x, y, size, size), WHITE);
}
