//! The JSON reports that a game prints for another program when it is started with `--protocol 1`.
//!
//! Each report is a record of a JSON text sequence (RFC 7464) on standard output: the byte 0x1E,
//! an object, and a line end. Whatever else is printed is the game's own.

mod heartbeat;

use std::collections::HashMap;
use std::fmt;

use tinyjson::JsonValue as Json;

use crate::board::{Layout, Shape};
use crate::{Fault, Problem, Shown};
pub use heartbeat::Heartbeat;

/// A new kind of report, or a new member, leaves this as it is: readers pass over those.
pub const VERSION: u32 = 1;
/// Asks a game for this version.
pub const FLAG: &str = "--protocol=1";
/// The first byte of each record.
pub const RECORD_SEPARATOR: u8 = 0x1e;
pub(crate) const OPENING: &str = "\u{1e}{\"protocol\":1,";

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// Before a scene is played: what `show` prints for a new game, and its board.
    Game {
        fields: Vec<String>,
        board: Option<Layout>,
    },
    Show(Shown),
    Refused(Problem),
    Panicked(Panic),
    /// The program is ending with this error.
    Failed(String),
    /// A scene has been played to its end, which is at this tick.
    Ended(u32),
    /// The window has shown its first frame, which is of this tick.
    Ready(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    pub message: String,
    pub file: String,
    pub line: u32,
    /// The tick being played or drawn, counting from 1. It is 0 before the first.
    pub tick: u32,
}

impl fmt::Display for Panic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\nat {}:{}, ", self.message, self.file, self.line)?;
        match self.tick {
            0 => write!(out, "before the first tick"),
            tick => write!(out, "in tick {tick}"),
        }
    }
}

/// One line of a game's output, with its line end: what the game itself printed, and any report.
pub fn split_line(line: &str) -> (&str, Option<Report>) {
    // A `print!` with no line end runs into the report that follows it.
    match line.rfind(OPENING) {
        Some(at) => (&line[..at], Report::from_json(&line[at + 1..])),
        None => (line, None),
    }
}

impl Report {
    /// The whole record.
    pub fn to_line(&self) -> String {
        let text = |text: &str| Json::from(text.to_owned());
        let number = |number: usize| Json::from(number as f64);
        let mut members = Vec::new();
        let mut add = |name: &'static str, value: Json| members.push((name, value));
        let kind = match self {
            Report::Game { fields, board } => {
                let names: Vec<Json> = fields.iter().map(|name| text(name)).collect();
                add("fields", names.into());
                if let Some(board) = board {
                    add("shape", text(board.shape.name()));
                    add("cols", number(board.cols));
                    add("rows", number(board.rows));
                }
                "game"
            }
            Report::Show(shown) => {
                let pair = |(name, value): &(String, String)| vec![text(name), text(value)].into();
                let pairs: Vec<Json> = shown.fields.iter().map(pair).collect();
                add("fields", pairs.into());
                "show"
            }
            Report::Refused(Problem { line, cause, fault }) => {
                add("line", number(*line));
                add("message", text(cause));
                add(
                    "fault",
                    text(match fault {
                        Fault::MissingField(_) => "missing_field",
                        Fault::Value(_) => "value",
                        Fault::Letter(_) => "letter",
                        Fault::RowLength { .. } => "row_length",
                        Fault::RowCount { .. } => "row_count",
                        Fault::Syntax => "syntax",
                    }),
                );
                match fault {
                    Fault::MissingField(name) | Fault::Value(name) | Fault::Letter(name) => {
                        add("name", text(name))
                    }
                    Fault::RowLength { given, wanted } | Fault::RowCount { given, wanted } => {
                        add("given", number(*given));
                        add("wanted", number(*wanted));
                    }
                    Fault::Syntax => {}
                }
                "refused"
            }
            Report::Panicked(panic) => {
                add("message", text(&panic.message));
                add("file", text(&panic.file));
                add("line", number(panic.line as usize));
                add("tick", number(panic.tick as usize));
                "panicked"
            }
            Report::Failed(message) => {
                add("message", text(message));
                "failed"
            }
            Report::Ended(tick) => {
                add("tick", number(*tick as usize));
                "ended"
            }
            Report::Ready(tick) => {
                add("tick", number(*tick as usize));
                "ready"
            }
        };
        let mut line = format!("{OPENING}\"kind\":\"{kind}\"");
        for (name, value) in members {
            line += &format!(",\"{name}\":{}", value.stringify().unwrap_or_default());
        }
        line + "}\n"
    }

    fn from_json(json: &str) -> Option<Report> {
        let members: HashMap<String, Json> = json.parse::<Json>().ok()?.try_into().ok()?;
        let string = |value: &Json| value.get::<String>().cloned();
        let text = |name: &str| string(members.get(name)?);
        let number = |name: &str| Some(*members.get(name)?.get::<f64>()? as usize);
        let fields = || Some(members.get("fields")?.get::<Vec<Json>>()?.iter());
        let pair = |pair: &Json| match pair.get::<Vec<Json>>()?.as_slice() {
            [name, value] => string(name).zip(string(value)),
            _ => None,
        };
        let board = || {
            let shape = Shape::from_name(&text("shape")?)?;
            let cols = number("cols")?;
            let rows = number("rows")?;
            Some(Layout { shape, cols, rows })
        };
        let fault = || {
            let sizes = number("given").zip(number("wanted"));
            Some(match (text("fault")?.as_str(), sizes) {
                ("missing_field", _) => Fault::MissingField(text("name")?),
                ("value", _) => Fault::Value(text("name")?),
                ("letter", _) => Fault::Letter(text("name")?),
                ("row_length", Some((given, wanted))) => Fault::RowLength { given, wanted },
                ("row_count", Some((given, wanted))) => Fault::RowCount { given, wanted },
                _ => Fault::Syntax,
            })
        };
        Some(match text("kind")?.as_str() {
            "game" => Report::Game {
                fields: fields()?.map(string).collect::<Option<_>>()?,
                board: board(),
            },
            "show" => Report::Show(Shown {
                fields: fields()?.map(pair).collect::<Option<_>>()?,
            }),
            "refused" => Report::Refused(fault()?.at(number("line")?, text("message")?)),
            "panicked" => Report::Panicked(Panic {
                message: text("message")?,
                file: text("file")?,
                line: number("line")? as u32,
                tick: number("tick")? as u32,
            }),
            "failed" => Report::Failed(text("message")?),
            "ended" => Report::Ended(number("tick")? as u32),
            "ready" => Report::Ready(number("tick")? as u32),
            _ => return None,
        })
    }
}

#[test]
fn every_report_is_read_back_apart_from_what_the_game_printed() {
    let odd = || "a \"b\"\n\u{1e}\\ é 😀".to_owned();
    let given = 8;
    let wanted = 10;
    let faults = [
        Fault::MissingField(odd()),
        Fault::Value(odd()),
        Fault::Letter(odd()),
        Fault::RowLength { given, wanted },
        Fault::RowCount { given, wanted },
        Fault::Syntax,
    ];
    let board = Some(Layout {
        shape: Shape::Runs,
        cols: 8,
        rows: 10,
    });
    let others = [
        Report::Game {
            fields: vec![odd()],
            board,
        },
        Report::Show(Shown {
            fields: vec![(odd(), odd())],
        }),
        Report::Panicked(Panic {
            message: odd(),
            file: odd(),
            line: 3,
            tick: 4,
        }),
        Report::Failed(odd()),
        Report::Ended(5),
        Report::Ready(6),
    ];
    let refusals = faults.map(|fault| Report::Refused(fault.at(2, odd())));
    for report in others.into_iter().chain(refusals) {
        let line = format!("score 99{}", report.to_line());
        assert_eq!(line.lines().count(), 1);
        assert_eq!(split_line(&line), ("score 99", Some(report)));
    }
    assert_eq!(
        Report::Ended(5).to_line(),
        "\u{1e}{\"protocol\":1,\"kind\":\"ended\",\"tick\":5}\n"
    );
    assert_eq!(split_line("\u{1e}{}\n"), ("\u{1e}{}\n", None));
}
