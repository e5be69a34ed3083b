//! The part of `cargo course` that a teacher marks with.
//!
//! [`download`] finds each student's work. A [`marker`] has the [`compiler`] build it, and judges
//! it by the checks and on [`unseen`] boards, which gives a [`mark`]. [`class`] sets those against
//! the [`gradebook`]'s list, and [`sheet`] and `report` write them out.

pub mod class;
pub mod commands;
pub mod compiler;
pub mod download;
pub mod gradebook;
pub mod jobs;
mod libraries;
mod likeness;
pub mod mark;
pub mod marker;
pub mod names;
mod report;
mod results;
mod score;
pub mod sheet;
mod spreadsheet;
pub mod unseen;
