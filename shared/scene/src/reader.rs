//! Turns the lines of a scene into actions.

use std::fmt;
use std::path::Path;

use crate::commands::command;
use crate::lines::Lines;
use crate::{Actions, BOARD, Event, Fault, MAX_TICKS, Problem, Words};

/// The lines that people write, apart from `board` and the game's fields.
pub const COMMANDS: [&str; 11] = [
    "seed",
    "press",
    "hold",
    "click",
    "drag",
    "wait",
    "show",
    "type",
    "hover",
    "right_click",
    "wheel",
];
/// A game may have a field with one of these names, and the line is then the game's.
const OVERRIDABLE_COMMANDS: [&str; 5] = ["type", "hover", "right_click", "wheel", "welcome"];

const MAX_ROWS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Seed(u64),
    /// Shows the opening message or menu.
    Welcome,
    Set(Setting),
    Saved(String, u32),
    Send(Event),
    Ticks(u32),
    Show(Vec<String>),
}

/// As whole lines of a scene.
impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Action::Seed(seed) => writeln!(out, "seed {seed}"),
            Action::Welcome => writeln!(out, "welcome"),
            Action::Set(setting) => write!(out, "{setting}"),
            Action::Saved(name, number) => writeln!(
                out,
                "saved {number} {}",
                name.replace(char::is_control, " ")
            ),
            Action::Send(event) => writeln!(out, "{event}"),
            Action::Ticks(ticks) => writeln!(out, "ticks {ticks}"),
            Action::Show(names) => writeln!(out, "show {}", names.join(" ")),
        }
    }
}

/// A `FIELD VALUE` line, or a whole `board`.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub line: usize,
    pub name: String,
    pub value: String,
    /// A board's rows, each with its line number.
    pub rows: Vec<(usize, String)>,
}

impl Setting {
    /// One that comes from no file.
    pub fn new(name: &str, value: &str) -> Setting {
        Setting {
            line: 0,
            name: name.to_string(),
            value: value.to_string(),
            rows: Vec::new(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.name != BOARD {
            return writeln!(out, "{} {}", self.name, self.value);
        }
        writeln!(out, "board")?;
        self.rows
            .iter()
            .try_for_each(|row| writeln!(out, "{}", row.1))?;
        writeln!(out, "end")
    }
}

/// A scene, and how far it has been read. Lines are parsed as they are reached.
pub struct Reader {
    /// What the scene is called in an error.
    pub name: String,
    /// The names of the fields of the game that it is read for, where they are known.
    pub fields: Vec<&'static str>,
    lines: Lines,
    lines_read: usize,
    line: usize,
    /// The game time of the lines that have been read.
    ticks: u32,
}

impl Reader {
    pub fn new(name: &str, bytes: &[u8]) -> Result<Reader, String> {
        let text = files::decode_text(bytes).ok_or(format!(
            "{name} is not a text file; save the scene as plain UTF-8 text"
        ))?;
        Ok(Reader::of_lines(name.to_string(), Lines::of_text(text)))
    }

    pub fn of_text(text: String) -> Reader {
        Reader::of_lines("scene".to_string(), Lines::of_text(text))
    }

    /// A scene that stays in its file, so that ten hours of play need no more memory than one.
    /// `None` if the file is not one that can be read that way.
    pub fn stream(path: &Path) -> Option<Reader> {
        Lines::of_file(path).map(|lines| Reader::of_lines(path.display().to_string(), lines))
    }

    fn of_lines(name: String, lines: Lines) -> Reader {
        Reader {
            name,
            lines,
            fields: Vec::new(),
            lines_read: 0,
            line: 0,
            ticks: 0,
        }
    }

    pub fn rewind(&mut self) {
        self.lines.rewind();
        self.lines_read = 0;
        self.ticks = 0;
    }

    /// The line that the last actions came from, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The actions of the next line, or `None` at the end.
    pub fn actions(&mut self) -> Result<Option<Actions>, Problem> {
        let Some(text) = self.next_line() else {
            let Some(why) = self.lines.failure.take() else {
                return Ok(None);
            };
            return Err(Fault::Syntax.at(self.lines_read + 1, format!("cannot read it: {why}")));
        };
        self.line = self.lines_read;
        let line = self.line;
        let (name, rest) = name_and_rest(&text);
        let problem = |cause| Fault::Syntax.at(line, cause);

        let is_a_field =
            self.fields.contains(&name.as_str()) && OVERRIDABLE_COMMANDS.contains(&name.as_str());
        if !is_a_field && let Some(actions) = command(&name, rest).map_err(problem)? {
            let ticks = self.ticks.saturating_add(actions.ticks());
            if ticks > MAX_TICKS {
                let cause = "at this line the scene is over the limit of 24 hours of game time";
                return Err(problem(cause.to_string()));
            }
            self.ticks = ticks;
            return Ok(Some(actions));
        }
        let mut rows = Vec::new();
        if name == BOARD {
            Words::new(&name, rest).end().map_err(problem)?;
            rows = self.rows().map_err(problem)?;
        }
        let setting = Setting {
            line,
            name,
            value: rest.to_string(),
            rows,
        };
        Ok(Some(vec![Action::Set(setting)].into()))
    }

    /// The next line that is not a comment and not empty.
    fn next_line(&mut self) -> Option<String> {
        loop {
            let line = self.next_raw_line()?;
            if !is_ignored(line.trim_start()) {
                return Some(line.to_string());
            }
        }
    }

    fn next_raw_line(&mut self) -> Option<&str> {
        let line = self.lines.next()?;
        self.lines_read += 1;
        Some(line)
    }

    /// Rows are kept as written, even one of nothing but spaces, since in a map a space is floor.
    fn rows(&mut self) -> Result<Vec<(usize, String)>, String> {
        let mut rows = Vec::new();
        while rows.len() <= MAX_ROWS {
            let line = self.lines_read + 1;
            let row = self
                .next_raw_line()
                .ok_or("this `board` has no `end`; put one after its last row")?;
            if row.trim().eq_ignore_ascii_case("end") {
                return Ok(rows);
            } else if !row.is_empty() && !row.trim_start().starts_with("//") {
                rows.push((line, row.to_string()));
            }
        }
        Err(format!("this `board` has no `end` within {MAX_ROWS} rows"))
    }
}

/// A line's first word in lower case, and what follows it.
pub(crate) fn name_and_rest(line: &str) -> (String, &str) {
    let line = line.trim();
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (name.to_lowercase(), rest.trim_start())
}

fn is_ignored(line: &str) -> bool {
    line.is_empty() || line.starts_with("//")
}

#[test]
fn a_line_that_passes_the_limit_on_game_time_is_refused_before_it_is_expanded() {
    let typing = |letters| Reader::of_text(format!("type {}", "é".repeat(letters)));
    let mut longest = typing(2_592_000);
    for _ in 0..2 {
        assert_eq!(longest.actions().unwrap().unwrap().ticks(), MAX_TICKS);
        longest.rewind();
    }
    let problem = typing(2_592_001).actions().err().unwrap();
    assert!(problem.cause.contains("24 hours"), "{problem:?}");
}
