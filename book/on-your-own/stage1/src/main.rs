//! Ducklings, stage 1: A window.

mod draw;
mod settings;
mod view;

use macroquad::prelude::*;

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
    loop {
        set_camera(&view::camera());
        draw::pond();
        draw::message("A quiet pond.");
        next_frame().await;
    }
}
