//! A message that pauses the game until the player answers it.

use macroquad::prelude::*;

use crate::Key;
use crate::draw::{draw_label_centred, draw_rounded_rectangle, rgb, size_to_fit, zoom};
use crate::input::Input;

const PADDING: f32 = 28.0;
const TITLE_SIZE: f32 = 36.0;
const TITLE_HEIGHT: f32 = 56.0;
const LINE_SIZE: f32 = 20.0;
const LINE_HEIGHT: f32 = 30.0;
const BUTTON: Vec2 = vec2(200.0, 58.0);
const MAX_WIDTH: f32 = 640.0;

/// Some lines of text and one button. Enter, Space or the button closes it.
#[derive(Clone, Debug)]
pub struct Message {
    text: String,
    button: String,
    keys: Vec<Key>,
    pub(crate) low: bool,
}

impl Message {
    /// The first line of `text` is the heading. A line that is too long is drawn smaller.
    pub fn new(text: &str, button: &str) -> Message {
        Message {
            text: text.to_string(),
            button: button.to_string(),
            keys: vec![Key::Enter, Key::Space],
            low: false,
        }
    }

    /// Lets one more key close the message.
    pub fn or_key(mut self, key: Key) -> Message {
        self.keys.push(key);
        self
    }

    /// Puts the message at the bottom, and leaves the game above it in full view. A tap anywhere
    /// on it closes it.
    pub fn low(mut self) -> Message {
        self.low = true;
        self
    }

    pub(crate) fn heading(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    pub(crate) fn body(&self) -> &str {
        self.text.split_once('\n').unwrap_or_default().1
    }

    pub(crate) fn is_answered(&self, input: &Input, game: Vec2) -> bool {
        let target = if self.low {
            self.panel(game)
        } else {
            self.button_area(game)
        };
        self.keys.iter().any(|&key| input.pressed(key))
            || input.pointer_pressed && target.contains(input.pointer)
    }

    /// The layout measures no text, so that a click lands the same with no window.
    fn panel(&self, game: Vec2) -> Rect {
        let lines = self.text.lines().skip(1).count() as f32;
        if self.low {
            let height = (TITLE_HEIGHT + lines * LINE_HEIGHT + PADDING * 1.4) * zoom(game);
            return Rect::new(8.0, game.y - height - 8.0, game.x - 16.0, height);
        }
        let height = (TITLE_HEIGHT + lines * LINE_HEIGHT + BUTTON.y + PADDING * 2.6) * zoom(game);
        let width = (game.x - 40.0).min(MAX_WIDTH * zoom(game));
        Rect::new(
            (game.x - width) / 2.0,
            (game.y - height) * 0.42,
            width,
            height,
        )
    }

    fn button_area(&self, game: Vec2) -> Rect {
        let panel = self.panel(game);
        let size = BUTTON * zoom(game);
        let padding = PADDING * zoom(game);
        let corner = if self.low {
            vec2(
                panel.right() - padding - size.x,
                panel.center().y - size.y / 2.0,
            )
        } else {
            vec2((game.x - size.x) / 2.0, panel.bottom() - padding - size.y)
        };
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    pub(crate) fn draw(&self, game: Vec2) {
        let Rect { x, y, w, h } = self.panel(game);
        draw_rounded_rectangle(x - 2.0, y - 2.0, w + 4.0, h + 4.0, 20.0, rgb(132, 126, 184));
        draw_rounded_rectangle(x, y, w, h, 18.0, rgb(40, 37, 68));

        let zoom = zoom(game);
        let line = |text: &str, middle: f32, top: f32, size: f32, room: f32, colour: Color| {
            let fitted = size_to_fit(text, size * zoom, room);
            let top = top + (size * zoom - fitted) / 2.0;
            draw_label_centred(text, middle, top, fitted, colour);
        };
        let button = self.button_area(game);
        let width = if self.low { button.x - x } else { w };
        let middle = x + width / 2.0;
        let room = width - PADDING * zoom;
        let top = match (self.low, self.text.lines().count()) {
            (true, 1) => y + (h - TITLE_SIZE * zoom) / 2.0,
            (true, _) => y + PADDING * zoom * 0.7,
            (false, _) => y + PADDING * zoom,
        };
        line(self.heading(), middle, top, TITLE_SIZE, room, WHITE);
        for (index, text) in self.text.lines().skip(1).enumerate() {
            let top = top + (TITLE_HEIGHT + index as f32 * LINE_HEIGHT) * zoom;
            line(text, middle, top, LINE_SIZE, room, rgb(220, 218, 238));
        }

        let Rect { x, y, w, h } = button;
        draw_rounded_rectangle(x, y + 4.0, w, h, 16.0, rgb(176, 122, 30));
        draw_rounded_rectangle(x, y, w, h, 16.0, rgb(255, 200, 80));
        let top = y + (h - 24.0 * zoom) / 2.0;
        line(
            &self.button,
            x + w / 2.0,
            top,
            24.0,
            w - 20.0,
            rgb(40, 28, 8),
        );
    }
}
