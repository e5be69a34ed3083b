//! The commands of `cargo course` that a learner uses. They present what the engine returns.
//!
//! [`commands`] has a module for each command, and `terminal` is the screen of `learn`. Marking,
//! the web and making the book are crates of their own, so that a learner does not wait for them.

pub mod commands;
pub mod console;
mod terminal;
