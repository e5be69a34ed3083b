//! Helpers for tests that run a command in a temporary folder. Marking's tests use them too.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use engine::repo::Repo;
use engine::step::Step;

/// The variable that names the folder where the tool notes the course's place.
pub const DATA_DIR: &str = "GRID_GAMES_DATA_DIR";

pub fn repo() -> Repo {
    Repo::find().unwrap()
}

pub fn step(name: &str) -> Step {
    Step::named(&repo(), name).unwrap()
}

/// A temporary folder, with a space and an accent in its name.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::TempDir::with_prefix("café ").unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        engine::folder::write(&self.path(path), bytes).unwrap();
    }

    pub fn edit(&self, path: &str, find: &str, becomes: &str) {
        let text = self.read(path);
        assert!(text.contains(find), "{path} has no `{find}`");
        self.write(path, text.replacen(find, becomes, 1));
    }
}

/// Unless the command has a data folder already, it gets one that is not the user's.
pub fn run(command: &mut Command, dir: &Path, status: i32) -> String {
    let data = tempfile::tempdir().unwrap();
    if !command.get_envs().any(|(name, _)| name == DATA_DIR) {
        command.env(DATA_DIR, data.path());
    }
    let output = command.current_dir(dir).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[track_caller]
pub fn has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}
