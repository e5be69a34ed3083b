//! The settings that the function keys toggle (help, mute, calm, state and slow motion), and the
//! overlays that show them.

use macroquad::prelude::*;

use super::keyboard::Command;
use crate::draw::{self, draw_label, draw_label_centred, draw_rounded_rectangle, rgb};
use crate::options::{Options, WINDOW_KEYS};

const SLOW_SPEED: f32 = 0.25;
const NOTICE_SECONDS: f64 = 1.5;
pub(super) const SHADE: Color = Color::new(0.04, 0.03, 0.08, 0.86);
pub(super) const ACCENT: Color = rgb(255, 200, 80);

#[derive(Default)]
pub(super) struct Overlay {
    pub mute: bool,
    pub calm: bool,
    pub show_state: bool,
    slow: bool,
    pub help: bool,
    /// A notice about the last key pressed, and the time at which it expires.
    notice: Option<(&'static str, f64)>,
}

impl Overlay {
    pub fn new(options: &Options) -> Overlay {
        Overlay {
            mute: options.mute,
            calm: options.calm,
            ..Overlay::default()
        }
    }

    pub fn press(&mut self, command: Command) {
        let mut switch = |setting: &mut bool, on, off| {
            *setting = !*setting;
            let text = if *setting { on } else { off };
            self.notice = Some((text, get_time() + NOTICE_SECONDS));
        };
        match command {
            Command::Help => self.help = !self.help,
            Command::Mute => switch(&mut self.mute, "Sound off", "Sound on"),
            Command::Calm => switch(
                &mut self.calm,
                "Shake and flashes off",
                "Shake and flashes on",
            ),
            Command::State => self.show_state = !self.show_state,
            Command::Slow => self.slow = !self.slow,
            _ => {}
        }
    }

    /// How fast the game's time runs.
    pub fn speed(&self) -> f32 {
        if self.slow { SLOW_SPEED } else { 1.0 }
    }

    /// Is there anything to draw, even while the game is playing?
    pub fn is_visible(&self) -> bool {
        self.help || self.slow || self.notice.is_some_and(|(_, until)| get_time() < until)
    }

    /// While the game is paused, `status` has a line about that and how far through it is.
    pub fn draw(&self, game: Vec2, status: Option<(String, f32)>) {
        let unit = 20.0 * scale(game);
        if self.help {
            let height = (WINDOW_KEYS.len() as f32 * 1.6 + 1.8) * unit;
            let left = game.x / 2.0 - 10.0 * unit;
            let top = (game.y - height) * 0.4;
            draw_rounded_rectangle(left, top, 20.0 * unit, height, unit * 0.8, SHADE);
            for (index, (key, what)) in WINDOW_KEYS.into_iter().enumerate() {
                let y = top + (1.2 + index as f32 * 1.6) * unit;
                draw_label_centred(key, left + 1.8 * unit, y, unit, ACCENT);
                draw_label(what, left + 3.4 * unit, y, unit * 0.95, WHITE);
            }
        }
        let (text, share) = match (self.notice, &status) {
            (Some((text, until)), _) if get_time() < until => (text, 0.0),
            (_, Some((text, share))) => (text.as_str(), *share),
            _ if self.slow => ("Slow motion: F6 ends it", 0.0),
            _ => return,
        };
        draw_bar(text, share, game);
    }
}

/// One line on the window's bottom edge, thin enough for the margin under a board. `share` of its
/// width is underlined.
fn draw_bar(text: &str, share: f32, game: Vec2) {
    let height = 20.0 * scale(game);
    let width = game.x.min(20.0 * height);
    let left = (game.x - width) / 2.0;
    let top = game.y - height;
    draw_rectangle(left, top, width, height, SHADE.with_alpha(0.94));
    let size = draw::size_to_fit(text, 0.75 * height, width - height);
    let y = top + 0.42 * height - size / 2.0;
    draw_label_centred(text, game.x / 2.0, y, size, ACCENT);
    let line = 0.1 * height;
    draw_rectangle(left, game.y - line, width * share, line, ACCENT);
}

/// How much to enlarge what the window lays over a game of this size.
pub(super) fn scale(game: Vec2) -> f32 {
    draw::zoom(game).min(game.x / 420.0).min(game.y / 400.0)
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
            let x = (col as f32 * 0.7 + 0.8) * cell;
            let y = (row as f32 + 0.5) * cell;
            draw_label_centred(letter.encode_utf8(&mut [0; 4]), x, y, cell * 0.85, WHITE);
        }
    }
}
