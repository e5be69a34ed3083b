//! Playing one scene on a built game. All that is known of it comes through the protocol.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use scene::board::Layout;
use scene::protocol::{self, Panic, Report};
use scene::{Problem, Shown};

use crate::process::{self, Ending, Limits};

/// For one scene. Where the time is real time, it must allow for a slow start.
pub const LIMITS: Limits = Limits {
    patience: 5,
    ..Limits::seconds(if cfg!(target_os = "linux") { 2 } else { 5 })
};

/// A built game, by its full path, and the levels that it is to play.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub program: &'a Path,
    pub levels: Option<&'a Path>,
}

/// What became of a scene.
pub enum End {
    Played,
    Refused(Problem),
    Panicked(Panic),
    /// The game ended with this error of its own.
    Failed(String),
    /// It ended, or was stopped, with no report of why.
    Unreported(Ending),
}

pub struct Played {
    /// What `show` prints for a new game.
    pub fields: Vec<String>,
    pub board: Option<Layout>,
    pub shows: Vec<Shown>,
    pub end: End,
    /// All that the game itself wrote to standard output and standard error, in order.
    pub printed: String,
    /// How much of that came before each show.
    printed_by: Vec<usize>,
}

impl Game<'_> {
    /// Plays a scene with no window, within the limits. It is an error only if the program cannot
    /// be started.
    pub fn play(self, scene: &str) -> Result<Played> {
        let mut command = Command::new(self.program);
        if let Some(levels) = self.levels {
            command.arg("--levels").arg(levels);
        }
        command.args([protocol::FLAG, "--replay", "-"]);
        command.env_remove("RUST_BACKTRACE");
        // Whatever a game writes goes beside it, and not into anyone's work.
        command.current_dir(self.program.parent().unwrap_or(Path::new(".")));
        let outcome = process::run_with_one_stream(&mut command, scene, LIMITS)?;
        Ok(Played::read(&outcome.stdout, outcome.ending))
    }
}

impl Played {
    fn read(output: &str, ending: Ending) -> Played {
        let (mut fields, mut board, mut end) = (Vec::new(), None, None);
        let (mut shows, mut printed, mut printed_by) = (Vec::new(), String::new(), Vec::new());
        for line in output.split_inclusive('\n') {
            let (own, report) = protocol::split_line(line);
            printed += own;
            match report {
                Some(Report::Game {
                    fields: names,
                    board: layout,
                }) => (fields, board) = (names, layout),
                Some(Report::Show(shown)) => {
                    shows.push(shown);
                    printed_by.push(printed.len());
                }
                // A game may catch a panic of its own, and play on.
                Some(Report::Ended(_)) => end = Some(End::Played),
                Some(Report::Refused(problem)) => end = Some(End::Refused(problem)),
                Some(Report::Panicked(panic)) => end = end.or(Some(End::Panicked(panic))),
                Some(Report::Failed(why)) => end = end.or(Some(End::Failed(why))),
                Some(Report::Ready(_)) | None => {}
            }
        }
        let end = end.filter(|_| matches!(ending, Ending::Exited(_)));
        let end = end.unwrap_or(End::Unreported(ending));
        Played {
            fields,
            board,
            shows,
            end,
            printed,
            printed_by,
        }
    }

    /// What the game had printed by one `show`, counting from 0.
    pub fn printed_by(&self, show: usize) -> &str {
        let length = self.printed_by.get(show).copied();
        &self.printed[..length.unwrap_or(self.printed.len())]
    }
}

/// As much of what a game printed as is worth reading: repeats counted, the middle left out, and
/// nothing that would command a terminal.
pub fn abridge(printed: &str) -> String {
    const FIRST: usize = 5;
    const LAST: usize = 15;
    const WIDEST: usize = 200;
    let lines: Vec<&str> = printed.trim_end().lines().collect();
    let runs: Vec<&[&str]> = lines.chunk_by(|a, b| a == b).collect();
    let write = |runs: &[&[&str]]| -> String {
        let line = |run: &&[&str]| {
            let visible = run[0].chars().filter(|c| !c.is_control() || *c == '\t');
            let mut line: String = visible.clone().take(WIDEST).collect();
            line += if visible.count() > WIDEST { "..." } else { "" };
            match run.len() {
                1 => line + "\n",
                times => format!("{line}   ({times} times)\n"),
            }
        };
        runs.iter().map(line).collect()
    };
    if runs.len() <= FIRST + 1 + LAST {
        return write(&runs);
    }
    let (first, rest) = runs.split_at(FIRST);
    let (middle, last) = rest.split_at(rest.len() - LAST);
    let left_out: usize = middle.iter().map(|run| run.len()).sum();
    format!(
        "{}... {left_out} more lines ...\n{}",
        write(first),
        write(last)
    )
}

#[test]
fn what_a_game_prints_is_never_taken_for_what_it_shows() {
    let show = Report::Show(Shown::parse_all("score 30").remove(0)).to_line();
    let output = format!("score 99\n\nno line end{show}later\n{show}");
    let played = Played::read(&output, Ending::OutOfTime);
    let scores: Vec<&str> = played.shows.iter().map(|show| show.get("score")).collect();
    assert_eq!(scores, ["30", "30"]);
    assert_eq!(played.printed_by(0), "score 99\n\nno line end");
}

#[test]
fn a_flood_is_cut_down_to_its_ends() {
    assert_eq!(abridge("a\na\n\u{1b}b\n\n"), "a   (2 times)\nb\n");
    let short = abridge(&String::from_iter((1..=100).map(|n| format!("{n}\n"))));
    assert!(
        short.contains("\n5\n... 80 more lines ...\n86\n"),
        "{short}"
    );
}
