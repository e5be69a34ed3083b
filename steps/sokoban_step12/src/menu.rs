//! The menu of levels: its entries, and which entry is chosen.

use kit::{Button, Key, Kit};
use macroquad::math::Rect;

use crate::input::{Command, is_confirmed};
use crate::layout::Layout;
use crate::pack::Pack;
use crate::settings::*;
use crate::square::Direction;

const LEVELS_PER_PAGE: usize = MENU_COLS * MENU_ROWS;
/// Where the grid of entries is drawn, in pixels.
const GRID_MARGIN: f32 = 30.0;
const GRID_TOP: f32 = 120.0;
const GRID_HEIGHT: f32 = 564.0;

/// Keys that turn the pages: the key, the words on its button, and how many levels it jumps.
const JUMPS: [(Key, &str, i32); 6] = [
    (Key::A, "A: -100 pages", -1500),
    (Key::S, "S: -10 pages", -150),
    (Key::D, "D: -1 page", -15),
    (Key::F, "F: +1 page", 15),
    (Key::G, "G: +10 pages", 150),
    (Key::H, "H: +100 pages", 1500),
];

#[derive(Debug)]
pub struct Entry {
    pub level: usize,
    /// The fewest moves in which the level has been solved, or `None` if it is unsolved.
    pub fewest: Option<u32>,
}

#[derive(Debug)]
pub struct Menu {
    pub entries: Vec<Entry>,
    /// The level that Enter would play. The first level is 1.
    pub chosen: usize,
}

impl Menu {
    pub fn new(chosen: usize, pack: &Pack, kit: &Kit) -> Menu {
        let mut entries = Vec::new();
        for level in 1..=pack.collection.levels.len() {
            let fewest = kit.saved(&pack.save_name(level));
            entries.push(Entry { level, fewest });
        }
        Menu { entries, chosen }
    }

    /// The entries on the page that the chosen level is on.
    pub fn page(&self) -> &[Entry] {
        let earlier_pages = (self.chosen - 1) / LEVELS_PER_PAGE;
        let start = earlier_pages * LEVELS_PER_PAGE;
        let end = self.entries.len().min(start + LEVELS_PER_PAGE);
        &self.entries[start..end]
    }

    /// Returns the level to play, if the player has just picked one.
    pub fn tick(&mut self, command: Option<Command>, layout: Layout, kit: &Kit) -> Option<usize> {
        for entry in self.page() {
            let area = area_of(entry.level, layout.size().x);
            if kit.pointer_pressed() && area.contains(kit.pointer()) {
                return Some(entry.level);
            }
        }
        if let Some(Command::Go(direction)) = command {
            self.move_choice(distance(direction));
        }
        for (key, _, distance) in JUMPS {
            if kit.pressed(key) {
                self.move_choice(distance);
            }
        }
        if is_confirmed(kit) {
            return Some(self.chosen);
        }
        None
    }

    fn move_choice(&mut self, distance: i32) {
        let last_level = self.entries.len() as i32;
        self.chosen = (self.chosen as i32 + distance).clamp(1, last_level) as usize;
    }

    /// A button for each jump that is shorter than the collection.
    pub fn jump_buttons(&self, layout: Layout) -> Vec<Button> {
        let mut buttons = Vec::new();
        for (index, (key, words, distance)) in JUMPS.into_iter().enumerate() {
            if distance.abs() < self.entries.len() as i32 {
                buttons.push(Button::new(words, key, layout.jump_area(index)));
            }
        }
        buttons
    }
}

/// Where a level's entry is drawn, in a picture of this width.
pub fn area_of(level: usize, width: f32) -> Rect {
    let index = (level - 1) % LEVELS_PER_PAGE;
    let w = (width - 2.0 * GRID_MARGIN) / MENU_COLS as f32;
    let h = GRID_HEIGHT / MENU_ROWS as f32;
    let x = GRID_MARGIN + (index % MENU_COLS) as f32 * w;
    let y = GRID_TOP + (index / MENU_COLS) as f32 * h;
    Rect::new(x, y, w, h)
}

/// How many levels an arrow key moves the choice forwards. A negative number is backwards.
fn distance(direction: Direction) -> i32 {
    let (across, down) = direction.offset();
    across + down * MENU_COLS as i32
}
