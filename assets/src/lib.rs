//! The games' pictures, sounds and levels. They become part of the program, so it runs from any
//! folder.
//!
//! Each file has its source beside it: an SVG, a `sounds.toml` or a `levels.txt`.
//! Change the source, then run `cargo remake-assets` in the workspace's top folder.

pub mod block_slide;
pub mod pop_drop;
pub mod sokoban;
pub mod tetris;
