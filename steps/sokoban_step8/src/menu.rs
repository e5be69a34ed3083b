//! The menu of levels: what is on a page, and where the keys lead.

use kit::Kit;
use macroquad::math::Rect;

use crate::settings::*;
use crate::square::Direction;

const PER_PAGE: usize = MENU_COLS * MENU_ROWS;

pub struct Entry {
    pub level: usize,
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
    for level in before + 1..=count.min(before + PER_PAGE) {
        let fewest = kit.saved(&save_name(level));
        entries.push(Entry { level, fewest });
    }
    entries
}

/// Where a level is on its page, in a picture this wide.
pub fn area_of(level: usize, width: f32) -> Rect {
    let index = (level - 1) % PER_PAGE;
    let w = (width - 60.0) / MENU_COLS as f32;
    let h = 564.0 / MENU_ROWS as f32;
    let x = 30.0 + (index % MENU_COLS) as f32 * w;
    let y = 120.0 + (index / MENU_COLS) as f32 * h;
    Rect::new(x, y, w, h)
}

/// How many levels on, or back, an arrow key goes.
pub fn distance(direction: Direction) -> i32 {
    let (across, down) = direction.offset();
    across + down * MENU_COLS as i32
}

/// The level that was just clicked or tapped.
pub fn clicked(page: &[Entry], kit: &Kit) -> Option<usize> {
    for entry in page {
        if kit.pointer_pressed() && area_of(entry.level, WIDTH).contains(kit.pointer()) {
            return Some(entry.level);
        }
    }
    None
}
