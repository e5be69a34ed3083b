//! The part of `cargo course` that makes and checks the book.
//!
//! [`commands`] has a module for each command, and [`book`] turns a page's directives into HTML.

pub mod book;
pub mod checkpoints;
pub mod commands;
pub mod contents;
pub mod experiment;
pub mod highlight;
pub mod page_cache;
pub mod picture;
mod run;
pub mod shot;
mod turns;
pub mod workbench;
