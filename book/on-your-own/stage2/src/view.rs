//! Fits the game into a window of any size.

use macroquad::prelude::*;

use crate::settings::{HEIGHT, WIDTH};

/// Shows all of `WIDTH` by `HEIGHT`, centred, and as large as will fit.
pub fn camera() -> Camera2D {
    let window = vec2(screen_width(), screen_height());
    let scale = f32::min(window.x / WIDTH, window.y / HEIGHT);
    Camera2D {
        target: vec2(WIDTH, HEIGHT) / 2.0,
        // To a camera every window is 2 across and 2 down: from -1 to 1.
        zoom: 2.0 * scale / window,
        ..Default::default()
    }
}
