//! The part of `cargo course` that a teacher marks with.
//!
//! [`download`] finds each student's work. A [`marker`] gets the engine's verdict on it, which
//! gives a [`mark`]. The `record` keeps those from run to run, and `class` matches them to the
//! [`gradebook`]'s list. Every output is made from that, with the teacher's `decision` over it.

mod class;
pub mod commands;
mod csv_writer;
mod decision;
mod decision_sheet;
mod diff;
mod doubts;
pub mod download;
mod edits;
mod exercises;
mod feedback;
pub mod gradebook;
mod grid;
mod key;
mod ledger;
mod likeness;
pub mod mark;
pub mod marker;
mod marks_csv;
mod message;
pub mod names;
mod parts;
mod record;
mod released;
mod repair;
mod report;
mod results;
mod row;
pub mod score;
mod update;
