//! The tool's tests, as one program so that they link once.

mod advice;
mod builds;
mod carry;
mod checkpoints;
mod commands;
mod diffs;
mod experiments;
mod fixture;
mod pages;
mod pdf;
mod pictures;
mod proofs;
mod reader;
mod rebuild;
mod recipes;
mod stages;
mod web;
