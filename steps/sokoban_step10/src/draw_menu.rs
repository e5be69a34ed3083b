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
    "Tap a square to walk, or use the arrows.",
    "Undo is U, Reset is R, and Menu is Escape.",
];

pub fn draw_menu(game: &Game, menu: &Menu) {
    let size = game.layout.size();
    draw_picture(PLAYER, 32.0, 24.0, 80.0);
    draw_label("Sokoban", 120.0, 36.0, 60.0, GOLDEN);
    let title_area = Rect::new(400.0, 52.0, size.x - 430.0, 36.0);
    draw_to_fit(&game.pack.collection.title, title_area, LIGHT);
    for entry in menu.page() {
        draw_entry(game, menu, entry);
    }
    let chosen = format!("Level {}", menu.chosen);
    draw_label(&chosen, 24.0, STRIP_TOP + 16.0, 36.0, GOLDEN);
    let how = "Tap a level, or press Enter";
    draw_label_right(how, size.x - 24.0, STRIP_TOP + 20.0, 28.0, LIGHT);
    draw_names(game, menu.chosen);
    if menu.entries.len() > menu.page().len() {
        // The buttons that turn the pages go where the help would be.
        return;
    }
    for (line, words) in HELP.iter().enumerate() {
        let y = size.y - 140.0 + line as f32 * 44.0;
        draw_label_centred(words, size.x / 2.0, y, 28.0, LIGHT);
    }
}

fn draw_entry(game: &Game, menu: &Menu, entry: &Entry) {
    let Rect { x, y, w, h } = area_of(entry.level, game.layout.size().x);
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
    let number_area = Rect::new(x + 12.0, y + 20.0, w - 24.0, 44.0);
    draw_to_fit(&entry.level.to_string(), number_area, LIGHT);
    draw_picture(tile, middle - 32.0, y + 70.0, 64.0);
    let words_area = Rect::new(x + 12.0, y + 141.0, w - 24.0, 28.0);
    draw_to_fit(&words, words_area, LIGHT);
}

pub fn draw_ending(ticks: u32, width: f32) {
    let heading_area = Rect::new(24.0, 110.0, width - 48.0, 72.0);
    draw_to_fit("That was the last level", heading_area, GOLDEN);
    let challenge = "Could you do it in fewer moves?";
    draw_label_centred(challenge, width / 2.0, 210.0, 36.0, LIGHT);
    draw_picture(PLAYER, width / 2.0 - 64.0, 290.0, 128.0);
    for tile in FIRST_CRATE..=LAST_CRATE {
        // Each crate hops a little later than the crate to its left.
        let hop = (ticks as f32 / 12.0 - tile as f32 / 2.0).sin().max(0.0);
        // There is space for ten crates, and for one and a half more on each side.
        let size = width / 13.0;
        let x = (tile as f32 + 0.5) * size;
        draw_picture(ticked(tile), x, 520.0 - hop * 70.0, size - 2.0);
    }
}

fn draw_picture(tile: Tile, x: f32, y: f32, size: f32) {
    SHEET.draw_part(part_of_sheet(tile), Rect::new(x, y, size, size), WHITE);
}

/// A level's title, with its author below.
pub fn draw_names(game: &Game, level: usize) {
    let level = game.pack.level(level);
    let Rect { x, y, w, h } = game.layout.names_area();
    draw_to_fit(&level.title, Rect::new(x, y, w, h / 2.0), LIGHT);
    draw_to_fit(&level.author, Rect::new(x, y + 32.0, w, h - 32.0), LIGHT);
}

/// Centres text in `area`. The letters are as tall as `area`, unless the text would be too wide.
fn draw_to_fit(text: &str, area: Rect, colour: Color) {
    let shrink = area.w / kit::label_width(text, area.h).max(area.w);
    let size = (area.h * shrink).floor();
    let top = area.center().y - size / 2.0;
    draw_label_centred(text, area.center().x, top, size, colour);
}
