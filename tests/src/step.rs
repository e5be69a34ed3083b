//! Running a step's binary, and reading what it prints.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use scene::{BOARD, Shown, board};
use serde_json::Value;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// What cargo prints, as one value for each line.
fn cargo(arguments: &[&str]) -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).current_dir(root());
    let output = cargo.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "cargo {arguments:?} failed");
    let lines = output.stdout.lines();
    lines
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect()
}

#[derive(Clone)]
pub struct Step {
    pub package: String,
    pub binary: PathBuf,
}

impl Step {
    pub fn new(package: &str, binary: &str) -> Step {
        Step {
            package: package.to_string(),
            binary: binary.into(),
        }
    }

    /// Builds a step, for a test that is not in its package.
    pub fn build(package: &str) -> Step {
        let format = "--message-format=json-render-diagnostics";
        let messages = cargo(&["build", "--quiet", format, "--package", package]);
        let binary = messages.iter().find_map(|one| one["executable"].as_str());
        Step::new(package, binary.expect("a step is a program"))
    }

    /// `("pop_drop", 4)` for `pop_drop_step4`.
    pub fn game_and_number(&self) -> (&str, u32) {
        let (game, number) = self.package.rsplit_once("_step").unwrap();
        (game, number.parse().unwrap())
    }

    /// Runs the step with no display.
    pub fn run(&self, arguments: &[&str], input: &[u8]) -> Output {
        let mut child = Command::new(&self.binary)
            .args(arguments)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("GRID_GAMES_DATA_DIR", self.binary.with_extension("no-data"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A step that refuses its input stops reading it.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// What a scene prints. Panics unless it runs cleanly.
    pub fn replay(&self, scene: &str) -> String {
        let output = self.run(&["--replay", "-"], scene.as_bytes());
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && errors.is_empty(),
            "{} failed: {errors}",
            self.package
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// The state at each `show` of a scene.
    pub fn states(&self, scene: &str) -> Vec<State> {
        let shows = Shown::parse_all(&self.replay(scene));
        shows.into_iter().map(State::of).collect()
    }

    /// The error that a scene is refused with. Panics unless it is refused before any play.
    pub fn refusal(&self, scene: &str) -> String {
        let output = self.run(&["--replay", "-"], scene.as_bytes());
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(1), 0),
            "not refused: {scene:.200}"
        );
        String::from_utf8(output.stderr).unwrap()
    }
}

/// What one `show` printed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The rows, without spaces.
    pub board: Vec<String>,
    pub fields: BTreeMap<String, String>,
}

impl State {
    pub fn parse(text: &str) -> State {
        let mut shows = Shown::parse_all(text.trim_start()).into_iter();
        State::of(shows.next().unwrap_or_default())
    }

    fn of(shown: Shown) -> State {
        let fields = shown.fields.iter().filter(|field| field.0 != BOARD);
        State {
            board: board::rows(shown.get(BOARD)),
            fields: fields.cloned().collect(),
        }
    }

    /// The state that a game wrote at the end of its recording.
    pub fn at_end_of(recording: &str) -> State {
        let ending = recording.split_once("// It ended like this:").unwrap().1;
        State::parse(&ending.replace("// ", ""))
    }

    /// A field's value, or `""` if it was not printed.
    pub fn field(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    pub fn number(&self, name: &str) -> i64 {
        self.field(name)
            .parse()
            .unwrap_or_else(|_| panic!("no number `{name}` in {self:?}"))
    }

    /// How many squares of the board are one of these letters.
    pub fn count(&self, letters: &str) -> usize {
        self.board
            .concat()
            .matches(|letter| letters.contains(letter))
            .count()
    }
}
