//! A tiny course to test on, in a folder with a space in its name.

use std::process::Command;

use engine::folder;
use engine::repo::Repo;
use grid_games_author::book::{self, Rendered};
use tempfile::TempDir;

pub const BOARD_1: &str = "\
//! The board.

pub const ROWS: usize = 12;

pub struct Board {
    pub score: u32,
}

impl Board {
    pub fn new() -> Board {
        Board { score: 0 }
    }

    pub fn old(&self) {}
}
";

pub const BOARD_2: &str = "\
//! The board.

pub const ROWS: usize = 12;

pub struct Board {
    pub score: u32,
}

impl Board {
    pub fn new() -> Board {
        Board { score: 0 }
    }

    /// Pops <three> & more.
    pub fn pop(&mut self) {
        self.score += 30;
    }
}
";

const MAIN: &str = "\
#![allow(dead_code)]
mod board;

fn main() {
    let board = board::Board::new();
    println!(\"score {}\", board.score);
}
";

pub struct Fixture {
    pub repo: Repo,
    /// It holds the course, and any project that a test starts beside it.
    pub dir: TempDir,
}

/// The result of running a command.
pub struct Run {
    pub code: Option<i32>,
    /// Both streams.
    pub text: String,
}

impl Fixture {
    /// Three steps, of which the second and third are the same, and a scene with its snapshot.
    pub fn new() -> Fixture {
        let dir = temp_dir();
        let root = dir.path().join("the course");
        let game = "title = 'Pop Drop'\norder = 1\nsteps = ['Title 1', 'Title 2', 'Title 3']\n";
        let ours = Repo::find().unwrap();
        for real in ours.games() {
            // Each keeps its board, and only Pop Drop has steps.
            let path = format!("book/games/{}.toml", real.name());
            let text = ours.read(&path).unwrap();
            let top = match real.name() {
                "pop_drop" => game.to_owned(),
                _ => format!("title = '{}'\norder = 2\nsteps = []\n", real.title()),
            };
            folder::write(
                &root.join(path),
                top + &text[text.find("[board]").unwrap()..],
            )
            .unwrap();
        }
        let fixture = Fixture {
            repo: Repo::at(root).unwrap(),
            dir,
        };
        fixture.write(
            "Cargo.toml",
            "[workspace]\nresolver = \"3\"\nmembers = [\"steps/*\"]\n",
        );
        fixture.write("book/book.toml", "");
        fixture.write("shared/templates/bare_window/src/main.rs", "fn main() {}\n");
        for (number, board) in [(1, BOARD_1), (2, BOARD_2), (3, BOARD_2)] {
            let name = format!("pop_drop_step{number}");
            let manifest = format!(
                "[package]\nname = \"{name}\"\n\
                 description = \"Pop Drop, step {number}: Title {number}\"\n\
                 edition = \"2024\"\n"
            );
            fixture.write(&format!("steps/{name}/Cargo.toml"), &manifest);
            fixture.write(&format!("steps/{name}/src/main.rs"), MAIN);
            fixture.write(&format!("steps/{name}/src/board.rs"), board);
        }
        fixture.write(
            "tests/scenes/pop_drop/three_pop.scene",
            "// Three pop.\n// steps: 2\nboard\nA A . . . . . B\nend\npress space\n",
        );
        fixture.write(
            "tests/snapshots/pop_drop_step2/three_pop.snap",
            "---\nsource: x\n---\nboard\n. . . . . . . B\n . . . . . . .\nend\nscore 30\n",
        );
        fixture
    }

    pub fn write(&self, path: &str, text: &str) {
        folder::write(&self.repo.path(path), text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.repo.path(path)).unwrap()
    }

    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no {from}");
        self.write(path, &text.replace(from, to));
    }

    /// Renders text as a page that is no step's chapter, so that it need show nothing.
    pub fn page(&self, text: &str) -> Rendered {
        book::render(&self.repo, "pop_drop/index.md", text)
    }

    /// The faults in text as the second step's chapter, one to a line.
    pub fn faults(&self, text: &str) -> String {
        faults_in_diffs(&book::render(&self.repo, "pop_drop/step2.md", text))
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course-author"));
        command.args(words.split(' ')).current_dir(&self.repo.root);
        command
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("CARGO_BUILD_TARGET_DIR")
            .env_remove("COURSE_DRAFT");
        command
    }

    pub fn run(&self, words: &str) -> Run {
        let output = self.command(words).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run {
            code: output.status.code(),
            text,
        }
    }
}

/// A folder under `target`, where the checkout's toolchain and Cargo settings apply.
pub fn temp_dir() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn faults(page: &Rendered) -> String {
    page.faults
        .iter()
        .map(|fault| format!("{fault}\n"))
        .collect()
}

/// The faults of a chapter that is only diffs, less those of having no heading and no checkpoint.
pub fn faults_in_diffs(page: &Rendered) -> String {
    let is_of_shape =
        |fault: &&str| fault.contains("its heading") || fault.contains("no checkpoint");
    faults(page)
        .split_inclusive('\n')
        .filter(|fault| !is_of_shape(fault))
        .collect()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}
