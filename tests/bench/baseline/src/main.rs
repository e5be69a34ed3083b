//! A window and a circle. It prints each frame's work in microseconds, like a step's `--timings`.

use std::time::Instant;

use macroquad::prelude::*;

const RADIUS: f32 = 50.0;

#[macroquad::main("Baseline")]
async fn main() {
    loop {
        let start = Instant::now();
        clear_background(BLACK);
        draw_circle(200.0, 200.0, RADIUS, YELLOW);
        let work = start.elapsed();
        next_frame().await;
        println!("{}", work.as_micros());
    }
}
