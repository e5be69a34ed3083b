//! Ducklings, stage 5: A best to keep.

// On Windows, a release build opens no terminal behind the game.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod assets;
mod best;
mod board;
mod clock;
mod draw;
mod game;
mod input;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use macroquad::prelude::*;

use assets::Assets;
use clock::Clock;
use game::Game;
use settings::{HEIGHT, WIDTH};

fn window() -> Conf {
    Conf {
        window_title: "Ducklings".to_string(),
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        high_dpi: true,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let assets = Assets::load().await;
    let mut best = best::load();
    let mut clock = Clock::default();
    let mut game = Game::new(clock::seed());
    loop {
        input::steer(&mut game);
        if game.is_over() && input::again() {
            game = Game::new(clock::seed());
        }

        clock.add(get_frame_time());
        while clock.take_tick() {
            if let Some(event) = game.tick() {
                assets.play(event);
            }
        }
        if game.board.score > best {
            best = game.board.score;
            best::save(best);
        }

        set_camera(&view::camera());
        draw::pond(game.dusk());
        draw::scenery(&assets);
        draw::birds(&assets, &game, clock.fraction());
        draw::score(&game);
        draw::best(best);
        draw::message(game.message());
        clock::rest();
        next_frame().await;
    }
}
