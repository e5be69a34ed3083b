//! A resumed window's size and position, saved in a file beside its scene as `WIDTH HEIGHT X Y`.

use std::path::{Path, PathBuf};

use files::Output;
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::window;

/// The widest border that a window manager draws, in pixels. A title bar may be twice this.
const MAX_BORDER: i32 = 64;

pub(super) struct Geometry {
    /// `None` if that name is someone else's.
    file: Option<PathBuf>,
    numbers: Option<[i32; 4]>,
    /// What macroquad said in the last frame.
    seen: Option<[i32; 4]>,
}

fn read(bytes: &[u8]) -> Option<[i32; 4]> {
    let words = str::from_utf8(bytes).ok()?.split_whitespace();
    let numbers: Option<Vec<i32>> = words.map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

#[cfg(any(target_os = "linux", windows))]
fn window_position() -> (u32, u32) {
    window::get_window_position()
}

/// macroquad cannot tell the position on other systems.
#[cfg(not(any(target_os = "linux", windows)))]
fn window_position() -> (u32, u32) {
    (0, 0)
}

impl Geometry {
    pub fn beside(scene: &Path) -> Geometry {
        let path = scene.with_added_extension("window");
        let claim = Output::claim(&path, "--resume", |old| read(old).is_some());
        Geometry {
            numbers: std::fs::read(&path).ok().and_then(|bytes| read(&bytes)),
            seen: None,
            file: claim.is_ok().then_some(path),
        }
    }

    pub fn size(&self) -> Option<Vec2> {
        let [width, height, ..] = self.numbers?.map(|side| side.clamp(50, 8000) as f32);
        Some(vec2(width, height))
    }

    pub fn restore(&self) {
        // macroquad cannot move a window on macOS.
        if let Some([_, _, x, y]) = self.numbers
            && !cfg!(target_os = "macos")
        {
            window::set_window_position(x as u32, y as u32);
        }
    }

    /// Saves where the window is, if that has changed.
    pub fn save(&mut self) {
        let (x, y) = window_position();
        // macOS opens a window in points, where the others take real pixels.
        let scale = if cfg!(any(target_os = "linux", windows)) {
            1.0
        } else {
            window::dpi_scale()
        };
        let size = (Vec2::from(window::screen_size()) / scale).as_ivec2();
        let mut now = [size.x, size.y, x as i32, y as i32];
        let before = self.seen.replace(now);
        if before == Some(now) {
            return;
        }
        // A new window has not yet been moved. And with a change of size, X11 gives the window's
        // place within its own frame, not on the screen.
        let is_in_frame =
            (0..MAX_BORDER).contains(&now[2]) && (0..2 * MAX_BORDER).contains(&now[3]);
        if let Some(kept) = self.numbers
            && before.is_none_or(|before| before[..2] != now[..2] && is_in_frame)
        {
            now[2..].copy_from_slice(&kept[2..]);
        }
        // Windows puts a minimised window far off the screen.
        let is_seen = size.min_element() >= 50 && now[2].min(now[3]) > -30_000;
        if !is_seen || self.numbers == Some(now) {
            return;
        }
        self.numbers = Some(now);
        if let Some(file) = &self.file {
            let _ = std::fs::write(file, now.map(|it| it.to_string()).join(" ") + "\n");
        }
    }
}
