//! Ducklings, stage 3: Rules and tests.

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
    let mut clock = Clock::default();
    let mut game = Game::new(clock::seed());
    loop {
        input::steer(&mut game);
        if game.is_over() && input::again() {
            game = Game::new(clock::seed());
        }

        clock.add(get_frame_time());
        while clock.take_tick() {
            game.tick();
        }

        set_camera(&view::camera());
        draw::pond();
        draw::birds(&game, clock.fraction());
        draw::score(&game);
        draw::message(game.message());
        clock::rest();
        next_frame().await;
    }
}
