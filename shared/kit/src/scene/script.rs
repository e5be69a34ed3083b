//! Turns the lines of a scene into actions.

use std::fmt;
use std::path::Path;

use macroquad::math::{Vec2, vec2};

use super::lines::Lines;
use super::words::Words;
use super::{MOST_SECONDS, MOST_TICKS, Problem, decode_text};
use crate::input::Event;
use crate::time::TICKS_A_SECOND;

/// The lines that people write, apart from `board` and the game's fields.
pub(super) const COMMANDS: [&str; 7] = ["seed", "press", "hold", "click", "drag", "wait", "show"];

const MOST_ROWS: usize = 1000;
const FURTHEST_POINTER: f64 = 100_000.0;
const MOST_FINGERS: i128 = 20;
const DRAG_TICKS: u32 = 6;

pub(super) enum Action {
    Seed(u64),
    Set(Setting),
    Saved(String, u32),
    Send(Event),
    Ticks(u32),
    Show(Vec<String>),
}

/// A `FIELD VALUE` line, or a whole `board`.
pub(crate) struct Setting {
    pub line: usize,
    pub name: String,
    pub value: String,
    /// A board's rows, each with its line number.
    pub rows: Vec<(usize, String)>,
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.name != "board" {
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
pub(crate) struct Script {
    name: String,
    lines: Lines,
    pub(super) line: usize,
}

impl Script {
    pub fn new(name: &str, bytes: &[u8]) -> Result<Script, String> {
        let text = decode_text(bytes).ok_or(format!(
            "{name} is not a text file; save the scene as plain UTF-8 text"
        ))?;
        Ok(Script {
            name: name.to_string(),
            lines: Lines::of_text(text),
            line: 0,
        })
    }

    /// A scene that stays in its file, so that ten hours of play need no more memory than one.
    /// `None` if the file is not one that can be read that way.
    pub fn stream(path: &Path) -> Option<Script> {
        Some(Script {
            name: path.display().to_string(),
            lines: Lines::of_file(path)?,
            line: 0,
        })
    }

    pub(super) fn rewind(&mut self) {
        self.lines.rewind();
        self.line = 0;
    }

    pub(super) fn explain(&self, problem: Problem) -> String {
        format!("{}, line {}: {}", self.name, problem.line, problem.cause)
    }

    /// The actions of the next line, or `None` at the end.
    pub(super) fn next(&mut self) -> Result<Option<Vec<Action>>, Problem> {
        let Some(text) = self.next_line() else {
            let problem = |why| Problem {
                line: self.line + 1,
                cause: format!("cannot read it: {why}"),
            };
            return self.lines.failure.take().map(problem).map_or(Ok(None), Err);
        };
        let (line, text) = (self.line, text.trim());
        let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (name, rest) = (name.to_lowercase(), rest.trim_start());
        let problem = |cause| Problem { line, cause };

        if let Some(actions) = command(&name, rest).map_err(problem)? {
            return Ok(Some(actions));
        }
        let mut rows = Vec::new();
        if name == "board" {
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
        self.line += 1;
        Some(line)
    }

    /// Rows are kept as written, even one of nothing but spaces, since in a map a space is floor.
    fn rows(&mut self) -> Result<Vec<(usize, String)>, String> {
        let mut rows = Vec::new();
        while rows.len() <= MOST_ROWS {
            let line = self.line + 1;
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

fn is_ignored(line: &str) -> bool {
    line.is_empty() || line.starts_with("//")
}

/// `None` if the line is not one of the kit's own, and so is for the game.
fn command(name: &str, rest: &str) -> Result<Option<Vec<Action>>, String> {
    use Action::{Send, Ticks};
    let words = &mut Words::new(name, rest);
    let keys = |keys: &[crate::Key], event: fn(crate::Key) -> Event| {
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

fn drag(from: Vec2, to: Vec2) -> Vec<Action> {
    let mut actions = vec![Action::Send(Event::PointerDown(0, from)), Action::Ticks(1)];
    for tick in 1..=DRAG_TICKS {
        let at = if tick == DRAG_TICKS {
            to
        } else {
            from.lerp(to, tick as f32 / DRAG_TICKS as f32)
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

fn point(words: &mut Words) -> Result<Vec2, String> {
    let mut next = || words.decimal(-FURTHEST_POINTER..=FURTHEST_POINTER);
    Ok(vec2(next()? as f32, next()? as f32))
}

fn finger(words: &mut Words) -> Result<u32, String> {
    if words.is_empty() {
        Ok(0)
    } else {
        Ok(words.whole(0..=MOST_FINGERS)? as u32)
    }
}
