//! A message that pauses the game until the player answers it.

use macroquad::prelude::*;

use crate::draw::{draw_label_centred, draw_rounded_rectangle, rgb, size_to_fit};
use crate::input::{Input, Key};

const PADDING: f32 = 28.0;
const TITLE_SIZE: f32 = 36.0;
const TITLE_HEIGHT: f32 = 56.0;
const LINE_SIZE: f32 = 20.0;
const LINE_HEIGHT: f32 = 30.0;
const BUTTON: Vec2 = vec2(200.0, 58.0);
const WIDEST: f32 = 640.0;

/// Some lines of text and one button. Enter, Space or the button closes it.
#[derive(Clone, Debug)]
pub struct Message {
    text: String,
    button: String,
    keys: Vec<Key>,
}

impl Message {
    /// The first line of `text` is the heading. A line that is too long is drawn smaller.
    pub fn new(text: &str, button: &str) -> Message {
        Message {
            text: text.to_string(),
            button: button.to_string(),
            keys: vec![Key::Enter, Key::Space],
        }
    }

    /// Lets one more key close the message.
    pub fn or_key(mut self, key: Key) -> Message {
        self.keys.push(key);
        self
    }

    pub(crate) fn heading(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    pub(crate) fn is_answered(&self, input: &Input, game: Vec2) -> bool {
        self.keys.iter().any(|&key| input.pressed(key))
            || input.pointer_pressed && self.button_area(game).contains(input.pointer)
    }

    /// The layout measures no text, so that a click lands the same with no window.
    fn panel(&self, game: Vec2) -> Rect {
        let lines = self.text.lines().skip(1).count() as f32;
        let height = TITLE_HEIGHT + lines * LINE_HEIGHT + BUTTON.y + PADDING * 2.6;
        let width = (game.x - 40.0).min(WIDEST);
        Rect::new(
            (game.x - width) / 2.0,
            (game.y - height) * 0.42,
            width,
            height,
        )
    }

    fn button_area(&self, game: Vec2) -> Rect {
        let top = self.panel(game).bottom() - PADDING - BUTTON.y;
        Rect::new((game.x - BUTTON.x) / 2.0, top, BUTTON.x, BUTTON.y)
    }

    pub(crate) fn draw(&self, game: Vec2) {
        let Rect { x, y, w, h } = self.panel(game);
        draw_rounded_rectangle(x - 2.0, y - 2.0, w + 4.0, h + 4.0, 20.0, rgb(132, 126, 184));
        draw_rounded_rectangle(x, y, w, h, 18.0, rgb(40, 37, 68));

        let line = |text: &str, top: f32, size: f32, room: f32, colour: Color| {
            let fitted = size_to_fit(text, size, room);
            draw_label_centred(
                text,
                game.x / 2.0,
                top + (size - fitted) / 2.0,
                fitted,
                colour,
            );
        };
        line(self.heading(), y + PADDING, TITLE_SIZE, w - PADDING, WHITE);
        for (index, text) in self.text.lines().skip(1).enumerate() {
            let top = y + PADDING + TITLE_HEIGHT + index as f32 * LINE_HEIGHT;
            line(text, top, LINE_SIZE, w - PADDING, rgb(220, 218, 238));
        }

        let Rect { x, y, w, h } = self.button_area(game);
        draw_rounded_rectangle(x, y + 4.0, w, h, 16.0, rgb(176, 122, 30));
        draw_rounded_rectangle(x, y, w, h, 16.0, rgb(255, 200, 80));
        line(
            &self.button,
            y + (h - 24.0) / 2.0,
            24.0,
            w - 20.0,
            rgb(40, 28, 8),
        );
    }
}
