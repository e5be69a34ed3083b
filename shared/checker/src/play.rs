//! Playing one scene on a built game. All that is known of it comes through the protocol.

use std::cell::LazyCell;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use scene::board::Layout;
use scene::protocol::{self, Panic, Report};
use scene::{Problem, Reader, Shown, TICKS_A_SECOND};

use crate::process::{self, Ending, Limits};

/// For one scene. Where the time is real time, it must allow for a slow start.
pub const LIMITS: Limits = Limits {
    sleep_factor: 5,
    ..Limits::seconds(if cfg!(target_os = "linux") { 2 } else { 5 })
};

/// A game that is making progress gets the scene's game time as well, up to this.
const MAX_EXTRA_TIME: Duration = Duration::from_secs(120);

/// A built game, by its full path, and the levels that it is to play.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub program: &'a Path,
    pub levels: Option<&'a Path>,
    /// Once this is set, nobody wants the result, and a long scene gets no extra time.
    pub cancel: Option<&'a AtomicBool>,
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
        let allowed = LazyCell::new(|| extra_time_for(scene));
        let extra_time = || match self.cancel {
            Some(cancel) if cancel.load(Ordering::Relaxed) => Duration::ZERO,
            _ => *allowed,
        };
        let output = process::run_game(&mut command, scene, LIMITS, &extra_time)?;
        Ok(Played::read(&output.stdout, output.ending))
    }
}

fn extra_time_for(scene: &str) -> Duration {
    let mut reader = Reader::of_text(scene.to_owned());
    // A line at fault here may be one of the game's own fields, and takes no time.
    let lines = std::iter::from_fn(|| reader.actions().transpose()).flatten();
    let ticks: u32 = lines.map(|actions| actions.ticks()).sum();
    MAX_EXTRA_TIME.min(Duration::from_secs(ticks.into()) / TICKS_A_SECOND)
}

impl Played {
    fn read(output: &str, ending: Ending) -> Played {
        let mut played = Played {
            fields: Vec::new(),
            board: None,
            shows: Vec::new(),
            end: End::Played,
            printed: String::new(),
            printed_by: Vec::new(),
        };
        let mut end = None;
        for line in output.split_inclusive('\n') {
            let (own, report) = protocol::split_line(line);
            played.printed += own;
            match report {
                Some(Report::Game { fields, board }) => {
                    played.fields = fields;
                    played.board = board;
                }
                Some(Report::Show(shown)) => {
                    played.shows.push(shown);
                    played.printed_by.push(played.printed.len());
                }
                // A game may catch a panic of its own, and play on.
                Some(Report::Ended(_)) => end = Some(End::Played),
                Some(Report::Refused(problem)) => end = Some(End::Refused(problem)),
                Some(Report::Panicked(panic)) => end = end.or(Some(End::Panicked(panic))),
                Some(Report::Failed(why)) => end = end.or(Some(End::Failed(why))),
                _ => {}
            }
        }
        played.end = match (end, ending) {
            (Some(end), Ending::Exited(_)) => end,
            (_, ending) => End::Unreported(ending),
        };
        played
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
    const MAX_LINE_LENGTH: usize = 200;
    let lines: Vec<&str> = printed.trim_end().lines().collect();
    let runs: Vec<&[&str]> = lines.chunk_by(|a, b| a == b).collect();
    let write = |runs: &[&[&str]]| -> String {
        let line = |run: &&[&str]| {
            let visible = run[0].chars().filter(|c| !c.is_control() || *c == '\t');
            let mut line: String = visible.clone().take(MAX_LINE_LENGTH).collect();
            if visible.count() > MAX_LINE_LENGTH {
                line += "...";
            }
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
fn a_scenes_extra_time_is_its_game_time_up_to_two_minutes() {
    let seconds = |scene| extra_time_for(scene).as_secs_f64();
    assert_eq!(seconds("score 3\nshow"), 0.0);
    assert_eq!(seconds("wait 2\nwheel many\nhold up 0.5"), 2.5);
    assert_eq!(seconds("wait 480"), 120.0);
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
