//! The menu of levels: its entries, and which entry is chosen.

use kit::Kit;
use macroquad::math::Rect;

use crate::input::{Command, is_confirmed};
use crate::settings::*;
use crate::square::Direction;

/// Where the grid of entries is drawn, in pixels.
const GRID_MARGIN: f32 = 30.0;
const GRID_TOP: f32 = 120.0;
const GRID_HEIGHT: f32 = 564.0;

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
    pub fn new(chosen: usize, last_level: usize, kit: &Kit) -> Menu {
        let mut entries = Vec::new();
        for level in 1..=last_level {
            let fewest = kit.saved(&save_name(level));
            entries.push(Entry { level, fewest });
        }
        Menu { entries, chosen }
    }

    /// Returns the level to play, if the player has just picked one.
    pub fn tick(&mut self, command: Option<Command>, kit: &Kit) -> Option<usize> {
        for entry in &self.entries {
            let area = area_of(entry.level, WIDTH);
            if kit.pointer_pressed() && area.contains(kit.pointer()) {
                return Some(entry.level);
            }
        }
        if let Some(Command::Go(direction)) = command {
            self.move_choice(distance(direction));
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
}

/// The name that a level's fewest moves are saved under.
pub fn save_name(level: usize) -> String {
    format!("level {level}")
}

/// Where a level's entry is drawn, in a picture of this width.
pub fn area_of(level: usize, width: f32) -> Rect {
    let index = level - 1;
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
