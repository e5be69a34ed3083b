//! On-screen controls.

use macroquad::prelude::*;

use super::Key;
use crate::draw::{draw_label_centred, draw_rounded_rectangle, rgb, size_to_fit};

/// A place on the screen that holds a key down while a finger or the mouse is on it.
#[derive(Clone, Copy, Debug)]
pub struct Button {
    pub(crate) key: Key,
    pub(crate) area: Rect,
    label: &'static str,
}

impl Button {
    /// A button with a word on it.
    pub const fn new(label: &'static str, key: Key, area: Rect) -> Button {
        Button { key, area, label }
    }

    /// A button for an arrow key, with its arrow on it.
    pub const fn arrow(key: Key, area: Rect) -> Button {
        Button::new("", key, area)
    }

    /// The four arrow keys in a cross around (x, y), each `size` square.
    pub fn pad(x: f32, y: f32, size: f32) -> Vec<Button> {
        let buttons = [Key::Left, Key::Right, Key::Up, Key::Down].map(|key| {
            let corner = vec2(x, y) + (direction(key) - 0.5) * size;
            Button::arrow(key, Rect::new(corner.x, corner.y, size, size))
        });
        buttons.to_vec()
    }

    pub(crate) fn draw(&self, held: bool, zoom: f32) {
        let (face, ink) = if held {
            (rgb(255, 200, 80), rgb(40, 28, 8))
        } else {
            (rgb(56, 52, 90), rgb(236, 234, 250))
        };
        let Rect { x, y, w, h } = self.area;
        draw_rounded_rectangle(x + 2.0, y + 2.0, w - 4.0, h - 4.0, 16.0, rgb(122, 116, 172));
        draw_rounded_rectangle(x + 4.0, y + 4.0, w - 8.0, h - 8.0, 14.0, face);

        let middle = self.area.center();
        if self.label.is_empty() {
            let tip = direction(self.key) * w.min(h) * 0.2;
            let base = middle - tip * 0.7;
            draw_triangle(middle + tip, base + tip.perp(), base - tip.perp(), ink);
        } else {
            let size = size_to_fit(self.label, (h * 0.4).min(28.0 * zoom), w - 20.0);
            draw_label_centred(self.label, middle.x, middle.y - size / 2.0, size, ink);
        }
    }
}

fn direction(key: Key) -> Vec2 {
    match key {
        Key::Left => Vec2::NEG_X,
        Key::Right => Vec2::X,
        Key::Up => Vec2::NEG_Y,
        Key::Down => Vec2::Y,
        _ => Vec2::ZERO,
    }
}
