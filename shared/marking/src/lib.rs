//! The part of `cargo course` that a teacher marks with.
//!
//! [`submission`], [`compiler`] and [`mark`] take work in, and [`sheet`] and [`report`] give the
//! results. The judging itself is the `checker` crate's.

pub mod commands;
pub mod compiler;
mod libraries;
pub mod mark;
pub mod report;
mod results;
pub mod sheet;
pub mod submission;
