//! The menu of levels: what is on a page, and where the keys lead.

use kit::{Button, Key, Kit};
use macroquad::math::Rect;

use crate::layout::Layout;
use crate::pack::Pack;
use crate::settings::*;
use crate::square::Direction;

const PER_PAGE: usize = MENU_COLS * MENU_ROWS;

/// Keys that cross a long collection: the key, the words on its button, and how many levels.
pub const JUMPS: [(Key, &str, i32); 6] = [
    (Key::A, "A  -1500", -1500),
    (Key::S, "S  -150", -150),
    (Key::D, "D  -15", -15),
    (Key::F, "F  +15", 15),
    (Key::G, "G  +150", 150),
    (Key::H, "H  +1500", 1500),
];

pub struct Entry {
    pub level: usize,
    /// The fewest moves that it has been solved in, if it has.
    pub fewest: Option<u32>,
}

/// The page that the chosen level is on.
pub fn page(chosen: usize, pack: &Pack, kit: &Kit) -> Vec<Entry> {
    let count = pack.collection.levels.len();
    let before = (chosen - 1) / PER_PAGE * PER_PAGE;
    let mut entries = Vec::new();
    for level in before + 1..=count.min(before + PER_PAGE) {
        let fewest = kit.saved(&pack.save_name(level));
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
pub fn clicked(page: &[Entry], width: f32, kit: &Kit) -> Option<usize> {
    for entry in page {
        if kit.pointer_pressed() && area_of(entry.level, width).contains(kit.pointer()) {
            return Some(entry.level);
        }
    }
    None
}

/// A button for each jump that is shorter than the collection.
pub fn jump_buttons(count: usize, layout: Layout) -> Vec<Button> {
    let mut buttons = Vec::new();
    for (index, (key, words, distance)) in JUMPS.into_iter().enumerate() {
        if distance.abs() < count as i32 {
            buttons.push(Button::new(words, key, layout.jump_area(index)));
        }
    }
    buttons
}
