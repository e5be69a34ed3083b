//! The part of `cargo course` that a learner needs, and that the other tools build on.
//!
//! [`commands`] has a module for each command, [`code`] compares two versions of a program item by
//! item, and [`assignment`] hands a step out. Marking and making the book are crates of their own,
//! so that a learner does not wait for them to build.

pub mod assignment;
pub mod browser_tools;
pub mod cargo;
pub mod checkpoint;
pub mod code;
pub mod commands;
pub mod console;
pub mod data;
pub mod game;
pub mod html;
pub mod learn;
pub mod names;
pub mod page;
pub mod repo;
pub mod scene;
pub mod step;
pub mod system;
