//! The menu of levels: what is on a page, and where the keys lead.

use kit::Kit;
use macroquad::math::{Rect, Vec2, vec2};

use crate::settings::*;
use crate::square::Direction;

const PER_PAGE: usize = MENU_COLS * MENU_ROWS;
/// Where the first entry is, and the size of each.
const CORNER: Vec2 = vec2(30.0, 120.0);
const SIZE: Vec2 = vec2(1220.0 / MENU_COLS as f32, 564.0 / MENU_ROWS as f32);

pub struct Entry {
    pub level: usize,
    pub area: Rect,
    /// The fewest moves that it has been solved in, if it has.
    pub fewest: Option<u32>,
}

/// The name that a level's fewest moves are saved under.
pub fn save_name(level: usize) -> String {
    format!("level {level}")
}

/// The page that the chosen level is on.
pub fn page(chosen: usize, count: usize, kit: &Kit) -> Vec<Entry> {
    let before = (chosen - 1) / PER_PAGE * PER_PAGE;
    let mut entries = Vec::new();
    for index in 0..PER_PAGE.min(count - before) {
        let level = before + index + 1;
        let x = CORNER.x + (index % MENU_COLS) as f32 * SIZE.x;
        let y = CORNER.y + (index / MENU_COLS) as f32 * SIZE.y;
        let area = Rect::new(x, y, SIZE.x, SIZE.y);
        let fewest = kit.saved(&save_name(level));
        entries.push(Entry {
            level,
            area,
            fewest,
        });
    }
    entries
}

/// How many levels on, or back, an arrow key goes.
pub fn distance(direction: Direction) -> i32 {
    let (across, down) = direction.offset();
    across + down * MENU_COLS as i32
}

/// The level that was just clicked or tapped.
pub fn clicked(page: &[Entry], kit: &Kit) -> Option<usize> {
    for entry in page {
        if kit.pointer_pressed() && entry.area.contains(kit.pointer()) {
            return Some(entry.level);
        }
    }
    None
}
