//! Assignments, on the real steps. The tests that compile games are `#[ignore]`d, and
//! `.ci/checks/assignments` runs them.

mod answers;
mod building;
mod class;
mod gradebook;
mod learner;
mod machine;
mod steps;
mod submissions;
mod worksheets;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use checker::check::Check;
use course::repo::Repo;
use course::step::{Files, Step};
use grid_games_marking::mark::Mark;

fn repo() -> Repo {
    Repo::find().unwrap()
}

fn step(name: &str) -> Step {
    Step::named(&repo(), name).unwrap()
}

/// A folder outside the checkout, with a space and an accent in its name.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Folder {
        let dir = std::env::temp_dir().join(format!("café {name} {}", std::process::id()));
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir_all(&dir).unwrap();
        Folder(dir)
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        course::repo::write(&self.path(path), bytes).unwrap();
    }

    fn write_all(&self, dir: &str, files: &Files) {
        course::assignment::project::write_all(&self.path(dir), files).unwrap();
    }

    fn edit(&self, path: &str, find: &str, becomes: &str) {
        let text = self.read(path);
        assert!(text.contains(find), "{path} has no `{find}`");
        self.write(path, text.replacen(find, becomes, 1));
    }

    /// Runs the tool here, and returns what it printed once its exit status is as expected.
    fn course(&self, status: i32, words: &[&str]) -> String {
        run(
            Command::new(env!("CARGO_BIN_EXE_course-marking")).args(words),
            &self.0,
            status,
        )
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn run(command: &mut Command, dir: &Path, status: i32) -> String {
    let output = command.current_dir(dir).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[track_caller]
fn has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}

/// A mark that was not as expected, without the rules that hold.
fn complaint(name: &str, mark: &Mark, checks: &[Check]) -> String {
    let feedback = mark.feedback(checks, &Default::default());
    let lines: Vec<&str> = feedback
        .lines()
        .filter(|line| !line.starts_with("  ok "))
        .collect();
    format!("{name}: {}\n{}", mark.status(), lines.join("\n"))
}

/// A zip of these names and contents.
fn zipped<N: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, B)>) -> Vec<u8> {
    use std::io::Write;
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A small zip whose files claim to unpack to a gibibyte each.
fn oversized_zip() -> Vec<u8> {
    let mut zip = zipped([("src/main.rs", "fn main() {}")]);
    let entry = zip
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    zip
}
