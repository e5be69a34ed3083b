//! Sokoban's level files, played by the real binary of step 9. The formats are tested with their
//! library, in `shared/levels`.

mod files;
mod menu;

use std::path::PathBuf;

use harness::{State, Step};
use tempfile::TempDir;

const ROOM: &str = "#####\n#@$.#\n#####\n";

/// A file of levels. Its name has no extension, since only its content may count.
struct Levels {
    path: PathBuf,
    /// Holds the file, if the test wrote it.
    _temp_dir: Option<TempDir>,
}

fn levels(content: impl AsRef<[u8]>) -> Levels {
    let temp_dir = TempDir::new().unwrap();
    let path = temp_dir.path().join("levels");
    std::fs::write(&path, content).unwrap();
    Levels {
        path,
        _temp_dir: Some(temp_dir),
    }
}

impl Levels {
    fn at(path: PathBuf) -> Levels {
        Levels {
            path,
            _temp_dir: None,
        }
    }

    fn run(&self, scene: &str) -> (Option<i32>, String, String) {
        let step = Step::new("sokoban_step9", env!("CARGO_BIN_EXE_sokoban_step9"));
        let arguments = ["--levels", self.path.to_str().unwrap(), "--replay", "-"];
        let output = step.run(&arguments, scene.as_bytes());
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.code(),
            text(output.stdout),
            text(output.stderr),
        )
    }

    fn states(&self, scene: &str) -> Vec<State> {
        let (status, printed, stderr) = self.run(scene);
        assert_eq!((status, stderr.as_str()), (Some(0), ""));
        printed.split_terminator("\n\n").map(State::parse).collect()
    }

    /// The state on opening each level in turn.
    fn opened(&self) -> Vec<State> {
        let count = self.states("show")[0].number("levels");
        let scene: String = (1..=count).map(|n| format!("open {n}\nshow\n")).collect();
        self.states(&scene)
    }

    fn each(&self, field: &str) -> Vec<String> {
        self.opened()
            .iter()
            .map(|state| state.field(field).to_string())
            .collect()
    }

    /// Each level's rows, with `|` between them, or else why it cannot be played.
    fn boards(&self) -> Vec<String> {
        let board = |state: &State| match state.field("screen") {
            "play" => state.board.join("|"),
            _ => state.field("message").to_string(),
        };
        self.opened().iter().map(board).collect()
    }

    #[track_caller]
    fn is_refused(&self, cause: &str) {
        let (status, printed, stderr) = self.run("show");
        assert_eq!(
            (status, printed.as_str(), stderr.lines().count()),
            (Some(1), "", 1),
            "{stderr}"
        );
        assert!(stderr.contains(self.path.to_str().unwrap()), "{stderr}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}
