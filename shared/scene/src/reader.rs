//! Turns the lines of a scene into actions.

use std::fmt;
use std::path::Path;

use crate::commands::command;
use crate::lines::Lines;
use crate::{BOARD, Event, Fault, Problem, Words};

/// The lines that people write, apart from `board` and the game's fields.
#[rustfmt::skip]
pub const COMMANDS: [&str; 11] = [
    "seed", "press", "hold", "click", "drag", "wait", "show", "type", "hover", "right_click", "wheel",
];
/// A game may have a field with one of these names, and the line is then the game's.
const YIELDING: [&str; 5] = ["type", "hover", "right_click", "wheel", "welcome"];

const MOST_ROWS: usize = 1000;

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
        }
    }

    pub fn rewind(&mut self) {
        self.lines.rewind();
        self.lines_read = 0;
    }

    /// The line that the last actions came from, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The actions of the next line, or `None` at the end.
    pub fn actions(&mut self) -> Result<Option<Vec<Action>>, Problem> {
        let Some(text) = self.next_line() else {
            let problem =
                |why| Fault::Syntax.at(self.lines_read + 1, format!("cannot read it: {why}"));
            return self.lines.failure.take().map(problem).map_or(Ok(None), Err);
        };
        self.line = self.lines_read;
        let (line, (name, rest)) = (self.line, name_and_rest(&text));
        let problem = |cause| Fault::Syntax.at(line, cause);

        let is_a_field = self.fields.contains(&name.as_str()) && YIELDING.contains(&name.as_str());
        if !is_a_field && let Some(actions) = command(&name, rest).map_err(problem)? {
            return Ok(Some(actions));
        }
        let mut rows = Vec::new();
        if name == BOARD {
            Words::new(&name, rest).end().map_err(problem)?;
            rows = self.rows().map_err(problem)?;
        }
        Ok(Some(vec![Action::Set(Setting {
            line,
            name,
            value: rest.to_string(),
            rows,
        })]))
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
        while rows.len() <= MOST_ROWS {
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
        Err(format!("this `board` has no `end` within {MOST_ROWS} rows"))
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
