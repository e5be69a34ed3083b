//! Notes where the course is, so that `cargo course` works inside the user's projects.

#[path = "../../../../templates/launcher/src/home.rs"]
mod launcher;

use std::io::{self, Write};

use anyhow::{Context, Result};
use engine::folder;
use engine::repo::Repo;

/// The command that was typed does not need the note, so a failure is only a warning.
pub fn remember(repo: &Repo) {
    if let Err(why) = write_note(repo) {
        let _ = writeln!(
            io::stderr(),
            "warning: `cargo course` may work only in the course's folder: {why:#}"
        );
    }
}

fn write_note(repo: &Repo) -> Result<()> {
    let note = launcher::note().context("set GRID_GAMES_DATA_DIR to a folder of your own")?;
    let text = format!("{}\n", repo.root.display());
    if std::fs::read_to_string(&note).is_ok_and(|old| old == text) {
        return Ok(());
    }
    folder::save(&note, text)
        .with_context(|| format!("cannot note its place in {}", note.display()))
}
