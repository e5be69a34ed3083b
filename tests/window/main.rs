//! Steps in real windows. These need Xvfb and xdotool: `cargo test --test window -- --ignored`.

mod block_slide;
mod displays;
mod heartbeat;
mod input;
mod pop_drop;
mod sokoban;
mod tetris;
mod time_travel;
