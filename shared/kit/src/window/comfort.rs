//! The comfort and debugging keys, which every step has for nothing.

use macroquad::prelude::*;

use crate::draw::{draw_label, draw_label_centred, draw_rounded_rectangle, label_width, rgb};
use crate::options::{COMFORT_KEYS, Options};

const SLOW_SPEED: f32 = 0.25;
const NOTICE_SECONDS: f64 = 1.5;
const SHADE: Color = Color::new(0.04, 0.03, 0.08, 0.86);
const ACCENT: Color = rgb(255, 200, 80);

#[derive(Default)]
pub(super) struct Comfort {
    pub mute: bool,
    pub calm: bool,
    pub show_state: bool,
    paused: bool,
    slow: bool,
    help: bool,
    single_ticks: u32,
    /// A word about the last key, and when it goes.
    notice: Option<(&'static str, f64)>,
}

impl Comfort {
    pub fn new(options: &Options) -> Comfort {
        Comfort {
            mute: options.mute,
            calm: options.calm,
            ..Comfort::default()
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        let mut switch = |setting: &mut bool, on, off| {
            *setting = !*setting;
            self.notice = Some((if *setting { on } else { off }, get_time() + NOTICE_SECONDS));
        };
        match key {
            KeyCode::F1 => self.help = !self.help,
            KeyCode::F2 => switch(&mut self.mute, "Sound off", "Sound on"),
            KeyCode::F3 => switch(
                &mut self.calm,
                "Shake and flashes off",
                "Shake and flashes on",
            ),
            KeyCode::F4 => self.show_state = !self.show_state,
            KeyCode::F6 => self.slow = !self.slow,
            KeyCode::F7 => self.paused = !self.paused,
            KeyCode::F8 => {
                self.paused = true;
                self.single_ticks += 1;
            }
            _ => {}
        }
    }

    /// How fast the game's time runs.
    pub fn speed(&self) -> f32 {
        if self.slow { SLOW_SPEED } else { 1.0 }
    }

    /// The ticks to play now, given those that are due.
    pub fn allow(&mut self, due: u32) -> u32 {
        let single = std::mem::take(&mut self.single_ticks);
        if self.paused || self.help {
            single
        } else {
            due
        }
    }

    pub fn draw(&self, game: Vec2) {
        if self.help {
            let top = game.y * 0.4 - 130.0;
            draw_rounded_rectangle(game.x / 2.0 - 200.0, top, 400.0, 270.0, 16.0, SHADE);
            for (index, (key, what)) in COMFORT_KEYS.into_iter().enumerate() {
                let y = top + 24.0 + index as f32 * 34.0;
                draw_label(key, game.x / 2.0 - 176.0, y, 20.0, ACCENT);
                draw_label(what, game.x / 2.0 - 130.0, y, 20.0, WHITE);
            }
        }
        let notice = match self.notice {
            Some((text, until)) if get_time() < until => text,
            _ if self.paused => "Paused: F7 plays, F8 is one tick",
            _ if self.slow => "Slow motion: F6 ends it",
            _ => return,
        };
        let width = label_width(notice, 20.0) + 32.0;
        draw_rounded_rectangle(
            (game.x - width) / 2.0,
            game.y - 44.0,
            width,
            36.0,
            18.0,
            SHADE,
        );
        draw_label_centred(notice, game.x / 2.0, game.y - 36.0, 20.0, ACCENT);
    }
}

/// Lays the text of `show` over the game, a letter to a cell so that boards line up.
pub(super) fn draw_state(text: &str, game: Vec2) {
    let rows = text.lines().count() as f32;
    let cols = text
        .lines()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0) as f32;
    let cell = (game.y / (rows + 3.0))
        .min(game.x / (cols * 0.7 + 1.0))
        .min(22.0)
        .floor()
        .max(2.0);
    draw_rectangle(
        0.0,
        0.0,
        (cols * 0.7 + 1.0) * cell,
        (rows + 1.0) * cell,
        SHADE,
    );
    for (row, line) in text.lines().enumerate() {
        for (col, letter) in line.chars().enumerate() {
            let (x, y) = ((col as f32 * 0.7 + 0.8) * cell, (row as f32 + 0.5) * cell);
            draw_label_centred(letter.encode_utf8(&mut [0; 4]), x, y, cell * 0.85, WHITE);
        }
    }
}
