//! A release's archive, unpacked in a temporary folder, and the commands that the tests run on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use harness::root;
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Release {
    pub commit: &'static str,
    /// How many steps and snapshots its archive holds, so that none is skipped unnoticed.
    pub steps: usize,
    pub snapshots: usize,
}

/// Its projects have no launcher, and its Sokoban 9 has level readers of its own.
pub const A039339: Release = Release {
    commit: "a039339",
    steps: 29,
    snapshots: 893,
};

pub const LATEST: Release = Release {
    commit: "2d91a73",
    steps: 33,
    snapshots: 1267,
};

pub const RELEASES: [Release; 2] = [A039339, LATEST];

/// A release's files, outside the checkout.
pub struct Archive {
    pub release: Release,
    dir: TempDir,
}

impl Archive {
    pub fn unpack(release: Release) -> Archive {
        let dir = TempDir::with_prefix(format!("release {} ", release.commit)).unwrap();
        let file = root().join(format!("tests/fixtures/release-{}.tar.gz", release.commit));
        let mut tar = Command::new("tar");
        run(tar.arg("-xmzf").arg(file).current_dir(&dir), 0);
        Archive { release, dir }
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.dir().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.path(path), text).expect(path);
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).expect(folder);
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Runs `cargo course` in the checkout. A word that begins `./` is a path in the archive.
    #[track_caller]
    pub fn course(&self, status: i32, words: &str) -> String {
        let arguments = words.split(' ').map(|word| match word.strip_prefix("./") {
            Some(path) => self.path(path),
            None => word.into(),
        });
        run(self.cargo(root()).arg("course").args(arguments), status)
    }

    /// What the tools remember stays in the archive's folder, and is not the user's.
    pub fn cargo(&self, dir: &Path) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.current_dir(dir);
        command.env("GRID_GAMES_DATA_DIR", self.path("data"));
        command.env(engine::repo::RECORDS_VAR, self.dir());
        command
    }
}

/// Checks the command's exit status, and returns its standard output and standard error.
#[track_caller]
pub fn run(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// `pop_drop` for `pop_drop_step4`.
pub fn game_of(step: &str) -> &str {
    step.rsplit_once("_step").unwrap().0
}
