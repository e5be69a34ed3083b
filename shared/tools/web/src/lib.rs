//! The part of `cargo course` that builds a game for other people, or for a browser.
//!
//! [`steps`] builds our steps for the book, [`publish`] makes a site of any game, [`pack`] makes a
//! zip of it as a program, and [`playground`] serves the book with a learner's own game beside it.
//! [`copy`] makes any game into a package that these can build.

pub mod about;
mod archive;
pub mod copy;
mod font;
mod hashed;
mod licences;
pub mod pack;
pub mod playground;
mod private_paths;
pub mod publish;
pub mod steps;
mod unsupported;
pub mod wasm;
