//! The part of `cargo course` that a teacher marks with.
//!
//! [`submission`], [`compiler`] and [`mark`] take work in, and [`sheet`] and [`report`] give the
//! results. The judging itself is the `checker` crate's.

pub mod commands;
pub mod compiler;
pub mod mark;
pub mod report;
pub mod sheet;
pub mod submission;
