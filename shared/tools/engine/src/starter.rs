//! The starter game, which `cargo course new` hands out.

use anyhow::Result;

use crate::folder::{self, Files};
use crate::repo::Repo;

pub const FOLDER: &str = "book/starter";
pub const PACKAGE: &str = "starter_game";
/// The folder also holds the book's worked example.
const HANDED_OUT: [&str; 4] = ["src/", "assets/", "checks/", "README.md"];

pub fn files(repo: &Repo) -> Result<Files> {
    let mut files = folder::read_program(&repo.path(FOLDER))?;
    // What the sounds are made from is of no use without the course.
    files.retain(|path, _| !path.ends_with(".toml"));
    files.retain(|path, _| HANDED_OUT.iter().any(|start| path.starts_with(start)));
    Ok(files)
}
