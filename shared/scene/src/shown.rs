//! [`Shown`], the state that a `show` line prints, and the parser that reads it back.

use std::fmt;

use crate::reader::name_and_rest;

pub const BOARD: &str = "board";
pub const MESSAGE: &str = "message";
pub const SOUNDS: &str = "sounds";

/// Names and values, in order. A board's value is its rows, one to a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub fields: Vec<(String, String)>,
}

impl Shown {
    /// Each `show` in what a scene printed. An empty line ends one, so one may be empty. Comments
    /// are passed over.
    pub fn parse_all(printed: &str) -> Vec<Shown> {
        let lines = printed.lines().map(str::trim_end);
        let lines: Vec<&str> = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        let blocks = lines.split_inclusive(|line| line.is_empty());
        blocks.map(Shown::of_lines).collect()
    }

    fn of_lines(lines: &[&str]) -> Shown {
        let mut fields = Vec::new();
        let mut lines = lines.iter().copied().filter(|line| !line.is_empty());
        while let Some(line) = lines.next() {
            let (name, value) = name_and_rest(line);
            let mut value = value.to_owned();
            if name == BOARD {
                let rows = lines.by_ref();
                let rows = rows.take_while(|row| !row.trim().eq_ignore_ascii_case("end"));
                value = rows.collect::<Vec<_>>().join("\n");
            }
            fields.push((name, value));
        }
        Shown { fields }
    }

    /// Empty for a name that was not printed, such as a message that is not up.
    pub fn get(&self, name: &str) -> &str {
        let field = self.fields.iter().find(|field| field.0 == name);
        field.map_or("", |field| &field.1)
    }

    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.0.clone()).collect()
    }

    /// The board's rows, as printed.
    pub fn board(&self) -> Option<Vec<String>> {
        let board = self.fields.iter().find(|field| field.0 == BOARD)?;
        Some(board.1.lines().map(str::to_owned).collect())
    }

    /// The other fields, as whole lines such as `score 30`.
    pub fn lines(&self) -> Vec<String> {
        let others = self.fields.iter().filter(|field| field.0 != BOARD);
        let lines = others.map(|(name, value)| format!("{name} {value}"));
        lines.collect()
    }
}

/// Whole lines, without the empty one that ends a `show`.
impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (name, value) in &self.fields {
            match name.as_str() {
                BOARD if value.is_empty() => writeln!(out, "board\nend")?,
                BOARD => writeln!(out, "board\n{value}\nend")?,
                _ => writeln!(out, "{name} {value}")?,
            }
        }
        Ok(())
    }
}

#[test]
fn what_is_printed_is_read_back() {
    let printed = "board\nA .\n B\nend\nscore 3\n\n\nshot -\n\n";
    let shows = Shown::parse_all(printed);
    assert_eq!(shows[0].board().unwrap(), ["A .", " B"]);
    assert_eq!((shows.len(), shows[2].get("shot")), (3, "-"));
    let again: String = shows.iter().map(|shown| format!("{shown}\n")).collect();
    assert_eq!(again, printed);
}
