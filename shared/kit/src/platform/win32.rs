//! What macroquad does not ask Windows for us: the screen's scale, and the mouse's real state.
#![allow(unsafe_code)]

use macroquad::math::{Vec2, ivec2};

#[link(name = "user32")]
unsafe extern "system" {
    safe fn SetProcessDPIAware() -> i32;
    safe fn GetDpiForSystem() -> u32;
    safe fn GetSystemMetrics(which: i32) -> i32;
    safe fn GetAsyncKeyState(key: i32) -> i16;
}

/// The width and height inside a window that fills the screen, less the task bar.
const MAX_CLIENT_AREA: [i32; 2] = [16, 17];
/// Both, because these are the real buttons, which a left-handed player has swapped.
const BUTTONS: [i32; 2] = [1, 2];

/// Windows takes a window's size in real pixels, of which a dense screen needs more.
pub(crate) fn scaled_for_screen(size: Vec2) -> Vec2 {
    // macroquad is about to say this too. Until then, Windows would pretend that the scale is 1.
    SetProcessDPIAware();
    let [width, height] = MAX_CLIENT_AREA.map(|which| GetSystemMetrics(which).max(200));
    let most = (ivec2(width, height).as_vec2() / size).min_element();
    (size * most.min(GetDpiForSystem().max(96) as f32 / 96.0)).round()
}

/// A window is not told of a button that is let go outside it.
pub(crate) fn mouse_was_let_go() -> bool {
    BUTTONS.iter().all(|&button| GetAsyncKeyState(button) >= 0)
}
