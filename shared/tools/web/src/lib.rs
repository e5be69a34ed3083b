//! The part of `cargo course` that builds for a browser.
//!
//! [`steps`] builds our steps for the book, [`publish`] makes a site of any game, and
//! [`playground`] serves the book with a learner's own game beside it. [`copy`] makes any game into
//! a package that [`wasm`] can build.

pub mod about;
pub mod copy;
mod font;
pub mod playground;
pub mod publish;
pub mod steps;
pub mod wasm;
