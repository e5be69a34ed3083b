//! Text in a real font, sharp at any size of window.

use macroquad::prelude::*;

/// The baseline that centres capitals and digits in a line, as a share of the line's size.
const BASELINE: f32 = 0.86;

thread_local! {
    // Leaked, since a font cannot be dropped once its window has gone.
    static FONT: &'static Font = Box::leak(Box::new(
        load_ttf_font_from_bytes(crate::platform::font()).expect("the font is valid"),
    ));
}

/// Draws one line of text, `size` high, with its top-left corner at (x, y).
pub fn draw_label(text: &str, x: f32, y: f32, size: f32, colour: Color) {
    // Measuring prepares all the new letters at once. Drawing would upload them one by one.
    label_width(text, size);
    draw_text_ex(text, x, y + size * BASELINE, style(size, colour));
}

/// Like [`draw_label`], with the middle of the text at x.
pub fn draw_label_centred(text: &str, x: f32, y: f32, size: f32, colour: Color) {
    let left = x - label_width(text, size) / 2.0;
    draw_text_ex(text, left, y + size * BASELINE, style(size, colour));
}

/// Like [`draw_label`], with the end of the text at x.
pub fn draw_label_right(text: &str, x: f32, y: f32, size: f32, colour: Color) {
    let left = x - label_width(text, size);
    draw_text_ex(text, left, y + size * BASELINE, style(size, colour));
}

/// How wide [`draw_label`] would draw this text. Call it only while drawing.
pub fn label_width(text: &str, size: f32) -> f32 {
    let style = style(size, WHITE);
    measure_text(text, style.font, style.font_size, style.font_scale).width
}

/// `size`, or less if the text would be wider than `room`.
pub(crate) fn size_to_fit(text: &str, size: f32, room: f32) -> f32 {
    size.min((size * room / label_width(text, size).max(1.0)).floor())
        .max(1.0)
}

/// Letters are made at about the size that they have on the screen. Every size is kept for ever,
/// so the scale goes in eighths, or dragging a window's edge would fill the memory.
fn style(size: f32, color: Color) -> TextParams<'static> {
    let scale = (super::SCALE.get() / screen_dpi_scale() * 8.0).ceil() / 8.0;
    let font_size = (size * scale).round().clamp(4.0, 200.0);
    TextParams {
        font: Some(FONT.with(|font| *font)),
        font_size: font_size as u16,
        font_scale: size / font_size,
        color,
        ..TextParams::default()
    }
}
