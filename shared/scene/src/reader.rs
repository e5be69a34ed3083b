//! Turns the lines of a scene into actions.

use std::fmt;
use std::path::Path;

use crate::lines::Lines;
use crate::{
    BOARD, Event, Fault, Key, MOST_SECONDS, MOST_TICKS, Point, Problem, TICKS_A_SECOND, Words,
};

/// The lines that people write, apart from `board` and the game's fields.
pub const COMMANDS: [&str; 7] = ["seed", "press", "hold", "click", "drag", "wait", "show"];

const MOST_ROWS: usize = 1000;
const FURTHEST_POINTER: f64 = 100_000.0;
const MOST_FINGERS: i128 = 20;
const DRAG_TICKS: u32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Seed(u64),
    Set(Setting),
    Saved(String, u32),
    Send(Event),
    Ticks(u32),
    Show(Vec<String>),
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

        if let Some(actions) = command(&name, rest).map_err(problem)? {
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

/// `None` if the line is not one of the format's own, and so is for the game.
fn command(name: &str, rest: &str) -> Result<Option<Vec<Action>>, String> {
    use Action::{Send, Ticks};
    let words = &mut Words::new(name, rest);
    let keys = |keys: &[Key], event: fn(Key) -> Event| {
        keys.iter().map(|&key| Send(event(key))).collect::<Vec<_>>()
    };
    let actions = match name {
        "seed" => vec![Action::Seed(words.whole(0..=u64::MAX.into())? as u64)],
        "wait" => vec![Ticks(seconds(words)?)],
        "press" | "hold" => {
            let held = words.keys()?;
            let (down, up) = if name == "press" {
                (1, 1)
            } else {
                (seconds(words)?, 0)
            };
            let mut actions = Vec::new();
            if down > 0 {
                actions = keys(&held, Event::KeyDown);
                actions.push(Ticks(down));
                actions.extend(keys(&held, Event::KeyUp));
                actions.push(Ticks(up));
            }
            actions
        }
        "click" => vec![
            Send(Event::PointerDown(0, point(words)?)),
            Ticks(1),
            Send(Event::PointerUp(0)),
            Ticks(1),
        ],
        "drag" => drag(point(words)?, point(words)?),
        "show" => {
            return Ok(Some(vec![Action::Show(
                rest.split_whitespace()
                    .take(100)
                    .map(str::to_lowercase)
                    .collect(),
            )]));
        }
        "end" => return Err("this `end` has no `board` before it".to_string()),
        // `show` prints these two, and what it prints can be read back.
        "message" | "sounds" => return Ok(Some(Vec::new())),

        // The lines that a recording is made of.
        "ticks" => vec![Ticks(words.whole(0..=MOST_TICKS.into())? as u32)],
        "key_down" => keys(&words.keys()?, Event::KeyDown),
        "key_up" => keys(&words.keys()?, Event::KeyUp),
        "pointer_down" => vec![Send(
            point(words).and_then(|at| Ok(Event::PointerDown(finger(words)?, at)))?,
        )],
        "pointer_move" => vec![Send(
            point(words).and_then(|at| Ok(Event::PointerMove(finger(words)?, at)))?,
        )],
        "pointer_up" => vec![Send(Event::PointerUp(finger(words)?))],
        "saved" => {
            let number = words.whole(0..=u32::MAX.into())? as u32;
            words.take(|| "a name".to_string(), Some)?;
            let name = rest
                .trim_start_matches(|c: char| !c.is_whitespace())
                .trim_start();
            return Ok(Some(vec![Action::Saved(name.to_string(), number)]));
        }
        _ => return Ok(None),
    };
    words.end()?;
    Ok(Some(actions))
}

fn drag(from: Point, to: Point) -> Vec<Action> {
    let mut actions = vec![Action::Send(Event::PointerDown(0, from)), Action::Ticks(1)];
    for tick in 1..=DRAG_TICKS {
        let at = if tick == DRAG_TICKS {
            to
        } else {
            let share = tick as f32 / DRAG_TICKS as f32;
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
        };
        actions.extend([Action::Send(Event::PointerMove(0, at)), Action::Ticks(1)]);
    }
    actions.extend([
        Action::Ticks(1),
        Action::Send(Event::PointerUp(0)),
        Action::Ticks(1),
    ]);
    actions
}

/// The nearest whole number of ticks, and at least one for any time at all.
fn seconds(words: &mut Words) -> Result<u32, String> {
    let seconds = words.decimal(0.0..=MOST_SECONDS.into())?;
    let ticks = (seconds * f64::from(TICKS_A_SECOND)).round() as u32;
    Ok(ticks.max(u32::from(seconds > 0.0)))
}

fn point(words: &mut Words) -> Result<Point, String> {
    let mut next = || words.decimal(-FURTHEST_POINTER..=FURTHEST_POINTER);
    Ok([next()? as f32, next()? as f32])
}

fn finger(words: &mut Words) -> Result<u32, String> {
    if words.is_empty() {
        Ok(0)
    } else {
        Ok(words.whole(0..=MOST_FINGERS)? as u32)
    }
}
