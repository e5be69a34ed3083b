//! Backward compatibility: what was written for a release keeps working, and what was stored with
//! it still opens. `tests/fixtures/freeze` packs each release's files.
//!
//! These tests build programs, so `.ci/checks/release` runs them. Recordings and saved data are
//! quick to try, and every `cargo test` does.

mod archive;
mod checks;
mod learn;
mod projects;
mod steps;
