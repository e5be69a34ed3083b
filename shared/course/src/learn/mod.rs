//! `cargo course learn`: on each save, build, say one thing, and resume the game.
//!
//! A [`lesson`] is the work in hand and all that can be done to it. [`watch`] notices a save,
//! [`verdict`] judges what was built, [`position`] finds the checkpoint that the code is at, and
//! [`advice`] finds the book's words on a compiler error. None of those prints. [`terminal`] is
//! their face in a terminal.

pub mod advice;
pub mod lesson;
pub mod position;
pub mod progress;
pub mod terminal;
pub mod verdict;
pub mod watch;
