//! Sokoban's level files, played by the real binary of step 9. The formats are tested with their
//! library, in `shared/levels`.

mod files;
mod menu;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use harness::{State, Step};

const ROOM: &str = "#####\n#@$.#\n#####\n";

/// A file of levels. Its name has no extension, since only its content may count.
struct Levels(PathBuf);

fn levels(content: impl AsRef<[u8]>) -> Levels {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    let path = harness::scratch(&format!("levels {number}")).join("levels");
    std::fs::write(&path, content).unwrap();
    Levels(path)
}

impl Levels {
    fn run(&self, scene: &str) -> (Option<i32>, String, String) {
        let step = Step::new("sokoban_step9", env!("CARGO_BIN_EXE_sokoban_step9"));
        let arguments = ["--levels", self.0.to_str().unwrap(), "--replay", "-"];
        let output = step.run(&arguments, scene.as_bytes());
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.code(),
            text(output.stdout),
            text(output.stderr),
        )
    }

    fn states(&self, scene: &str) -> Vec<State> {
        let (status, printed, said) = self.run(scene);
        assert_eq!((status, said.as_str()), (Some(0), ""));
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
        let (status, printed, said) = self.run("show");
        assert_eq!(
            (status, printed.as_str(), said.lines().count()),
            (Some(1), "", 1),
            "{said}"
        );
        assert!(said.contains(self.0.to_str().unwrap()), "{said}");
        assert!(said.contains(cause), "{said}");
    }
}
