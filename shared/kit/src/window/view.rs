//! The viewport: letterboxes the game in a window of any size, and maps the pointer back.

use macroquad::prelude::*;

/// With a title bar and a task bar, this fits a screen of 1366 x 768.
const MAX_OPENING_SIZE: Vec2 = vec2(1280.0, 680.0);

pub(super) fn opening_size(game: Vec2) -> Vec2 {
    (game * (MAX_OPENING_SIZE / game).min_element().min(1.0)).round()
}

/// Where the game is in the window, in the screen's real pixels.
#[derive(Clone, Copy)]
pub(super) struct View {
    game: Vec2,
    window: Vec2,
    corner: Vec2,
    size: Vec2,
}

impl View {
    pub fn new(game: Vec2, window: Vec2) -> View {
        let size = (game * (window / game).min_element())
            .round()
            .max(Vec2::ONE);
        View {
            game,
            window,
            corner: ((window - size) / 2.0).floor(),
            size,
        }
    }

    pub fn of_window(game: Vec2) -> View {
        View::new(game, macroquad::miniquad::window::screen_size().into())
    }

    pub fn scale(&self) -> f32 {
        self.size.y / self.game.y
    }

    /// To the nearest of the game's pixels, which keeps recordings short.
    pub fn to_game(self, on_screen: Vec2) -> Vec2 {
        let at = ((on_screen - self.corner) * self.game / self.size).round();
        at.clamp(Vec2::splat(-99_999.0), Vec2::splat(99_999.0))
    }

    /// A camera that shows the game moved by `offset`, and nothing outside it.
    pub fn camera(&self, offset: Vec2) -> Camera2D {
        let below = self.window.y - self.corner.y - self.size.y;
        Camera2D {
            target: self.game / 2.0 - offset,
            zoom: 2.0 / self.game,
            viewport: Some((
                self.corner.x as i32,
                below as i32,
                self.size.x as i32,
                self.size.y as i32,
            )),
            ..Camera2D::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_opens_small_enough_and_never_enlarged() {
        assert_eq!(opening_size(vec2(440.0, 940.0)), vec2(318.0, 680.0));
        assert_eq!(opening_size(vec2(440.0, 640.0)), vec2(440.0, 640.0));
    }

    #[test]
    fn the_pointer_is_mapped_back_in_wide_and_tall_windows() {
        let wide = View::new(vec2(400.0, 600.0), vec2(2000.0, 1200.0));
        assert_eq!(wide.to_game(vec2(620.0, 40.0)), vec2(10.0, 20.0));
        let tall = View::new(vec2(400.0, 600.0), vec2(200.0, 1000.0));
        assert_eq!(tall.to_game(vec2(200.0, 650.0)), vec2(400.0, 600.0));
    }
}
