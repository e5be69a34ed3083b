//! The pictures, the lettering and the sounds, all built into the program.

use macroquad::audio::{Sound, load_sound_from_bytes, play_sound_once};
use macroquad::prelude::*;

use crate::board::Event;
use crate::settings::CELL;

/// The pictures in `sprites.png`, from left to right.
#[derive(Debug)]
pub enum Sprite {
    Duck,
    Duckling,
    Nest,
    Reeds,
}

#[derive(Debug)]
pub struct Assets {
    sprites: Texture2D,
    found: Sound,
    home: Sound,
    bump: Sound,
}

impl Assets {
    pub async fn load() -> Assets {
        let font = load_ttf_font_from_bytes(ttf_noto_sans::BOLD);
        set_default_font(font.expect("the font should be a TrueType file"));
        let sprites = include_bytes!("../assets/sprites.png");
        Assets {
            sprites: Texture2D::from_file_with_format(sprites, None),
            found: sound(include_bytes!("../assets/found.wav")).await,
            home: sound(include_bytes!("../assets/home.wav")).await,
            bump: sound(include_bytes!("../assets/bump.wav")).await,
        }
    }

    /// Draws a sprite with its middle at `at`, turned clockwise by `rotation` radians.
    pub fn draw(&self, sprite: Sprite, at: Vec2, rotation: f32) {
        let side = self.sprites.height();
        let size = CELL * 1.25;
        let how = DrawTextureParams {
            source: Some(Rect::new(sprite as u8 as f32 * side, 0.0, side, side)),
            dest_size: Some(vec2(size, size)),
            rotation,
            ..Default::default()
        };
        let corner = at - size / 2.0;
        draw_texture_ex(&self.sprites, corner.x, corner.y, WHITE, how);
    }

    pub fn play(&self, event: Event) {
        let sound = match event {
            Event::Swam => return,
            Event::Found => &self.found,
            Event::Home => &self.home,
            Event::Bumped => &self.bump,
        };
        // Without the feature, macroquad would print a warning for each sound.
        if cfg!(feature = "sound") {
            play_sound_once(sound);
        }
    }
}

async fn sound(bytes: &[u8]) -> Sound {
    let sound = load_sound_from_bytes(bytes).await;
    sound.expect("a sound should be a WAV or Ogg file")
}
