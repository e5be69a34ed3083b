//! Assignments, on the real steps. The tests that compile games are `#[ignore]`d, and
//! `.ci/checks/assignments` runs them.

mod answers;
mod building;
mod changed_rules;
mod class;
mod fair;
mod file_names;
mod gradebook;
mod groups;
mod machine;
mod other_subjects;
mod realistic;
mod sealed;
mod steps;
mod submissions;
#[path = "../../../course/tests/commands/support.rs"]
mod support;
mod term;
mod uploads;
mod worksheets;

use std::process::Command;

use engine::folder::Files;
use grid_games_marking::mark::Mark;
use support::{Folder, has, repo, run, step};

impl Folder {
    fn write_all(&self, dir: &str, files: &Files) {
        engine::folder::write_all(&self.path(dir), files).unwrap();
    }

    /// Runs the tool here, and returns what it printed once its exit status is as expected.
    fn course(&self, status: i32, words: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course-marking"));
        run(command.args(words), self.root(), status)
    }

    /// Like [`Folder::course`], for one of the learner's commands.
    fn learner(&self, status: i32, words: &[&str]) -> String {
        let mut cargo = engine::cargo::command(&repo().root);
        cargo.args(["build", "--package", "grid_games_course"]);
        let build = engine::cargo::build(&mut cargo).unwrap();
        let mut command = Command::new(build.program().unwrap());
        run(command.args(words), self.root(), status)
    }
}

/// A mark that was not as expected, without the rules that hold.
fn complaint(name: &str, mark: &Mark) -> String {
    let feedback = mark.feedback(&Default::default());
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
