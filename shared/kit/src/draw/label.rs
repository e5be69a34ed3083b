//! Text in a real font, sharp at any size of window.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use fontdue::{Font, FontSettings};
use macroquad::color::Color;
use macroquad::math::Rect;
use macroquad::texture::Image;

use super::atlas::{self, Patch};

/// The baseline that centres capitals and digits in a line, as a share of the line's size.
const BASELINE: f32 = 0.86;
/// Larger letters than this, in the screen's pixels, are stretched.
const MAX_SIZE: f32 = 160.0;

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let settings = FontSettings {
        load_substitutions: false,
        ..FontSettings::default()
    };
    Font::from_bytes(crate::platform::font(), settings).expect("the font is valid")
});

/// One letter at one size. Its lengths are shares of that size.
#[derive(Clone, Copy)]
struct Letter {
    patch: Patch,
    /// Measured from where the pen stands on the baseline.
    place: Rect,
    advance: f32,
}

/// Reading the font takes about as long as opening a window, so do both at once.
pub(crate) fn start_reading_font() {
    #[cfg(not(target_arch = "wasm32"))]
    let _ = std::thread::Builder::new().spawn(|| LazyLock::force(&FONT));
}

/// Draws one line of text, `size` high, with its top-left corner at (x, y).
pub fn draw_label(text: &str, mut x: f32, y: f32, size: f32, colour: Color) {
    for_each_letter(text, size, |letter| {
        let Letter {
            patch,
            place,
            advance,
        } = letter;
        let left = x + place.x * size;
        let top = y + (BASELINE + place.y) * size;
        patch.draw(Rect::new(left, top, place.w * size, place.h * size), colour);
        x += advance * size;
    });
}

/// Like [`draw_label`], with the middle of the text at x.
pub fn draw_label_centred(text: &str, x: f32, y: f32, size: f32, colour: Color) {
    draw_label(text, x - label_width(text, size) / 2.0, y, size, colour);
}

/// Like [`draw_label`], with the end of the text at x.
pub fn draw_label_right(text: &str, x: f32, y: f32, size: f32, colour: Color) {
    draw_label(text, x - label_width(text, size), y, size, colour);
}

/// How wide [`draw_label`] would draw this text. Call it only while drawing.
pub fn label_width(text: &str, size: f32) -> f32 {
    let mut width = 0.0;
    for_each_letter(text, size, |letter| width += letter.advance * size);
    width
}

/// `size`, or less if the text would be wider than `room`.
pub(crate) fn size_to_fit(text: &str, size: f32, room: f32) -> f32 {
    size.min((size * room / label_width(text, size).max(1.0)).floor())
        .max(1.0)
}

/// Letters are made at about the size that they have on the screen. Every size is kept for ever,
/// so the scale goes in eighths, or dragging a window's edge would fill the memory.
fn for_each_letter(text: &str, size: f32, mut work: impl FnMut(Letter)) {
    thread_local! {
        static MADE: RefCell<BTreeMap<u64, Letter>> = const { RefCell::new(BTreeMap::new()) };
    }
    let scale = (super::SCALE.get() * 8.0).ceil() / 8.0;
    let pixels = (size * scale).round().clamp(4.0, MAX_SIZE);
    MADE.with_borrow_mut(|made| {
        for letter in text.chars() {
            let key = (pixels as u64) << 32 | u64::from(letter);
            work(*made.entry(key).or_insert_with(|| make(letter, pixels)));
        }
    });
}

fn make(letter: char, pixels: f32) -> Letter {
    if FONT.lookup_glyph_index(letter) == 0 {
        crate::report::warn_once(format!(
            "the font has no {letter:?} (U+{:04X}), so it is drawn as an empty box. It has Latin, \
             Greek and Cyrillic letters, on one line; draw anything else as a picture or a shape",
            u32::from(letter)
        ));
    }
    let (shape, ink) = FONT.rasterize(letter, pixels);
    // Two clear pixels all round: one for a soft edge, and one for the atlas's border.
    let width = shape.width + 4;
    let height = shape.height + 4;
    let mut bytes = [255, 255, 255, 0].repeat(width * height);
    for (index, &ink) in ink.iter().enumerate() {
        let x = index % shape.width + 2;
        let y = index / shape.width + 2;
        bytes[(y * width + x) * 4 + 3] = ink;
    }
    let patch = atlas::keep(&Image {
        bytes,
        width: width as u16,
        height: height as u16,
    });
    let left = shape.xmin as f32 - 1.0;
    let bottom = 1.0 - shape.ymin as f32;
    let Rect { w, h, .. } = patch.area;
    let place = Rect::new(left / pixels, (bottom - h) / pixels, w / pixels, h / pixels);
    Letter {
        patch,
        place,
        advance: shape.advance_width / pixels,
    }
}
