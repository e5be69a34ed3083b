//! Reads Sokoban levels, and plays moves on them. Nothing here prints.

pub mod board;
pub mod error;
pub mod level;
pub mod moves;
