//! The workings of `cargo course`.
//!
//! [`commands`] has a module for each command, [`book`] turns a page's directives into HTML, and
//! [`code`] compares two versions of a program item by item. [`assignment`] hands a step out and
//! marks it. The rest are helpers for all four.

pub mod assignment;
pub mod bench;
pub mod book;
pub mod cargo;
pub mod code;
pub mod commands;
pub mod experiment;
pub mod names;
pub mod picture;
pub mod repo;
pub mod scene;
pub mod shot;
pub mod step;
pub mod trial;

pub use checker::process;
