//! A whole scene, for a tool that looks through it or rewrites it. Only a game plays one.

use std::fmt;

use crate::{Action, Actions, BOARD, Reader, Setting, TICKS_A_SECOND};

/// What a line is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A comment, an empty line, or a line inside a board.
    Inert,
    /// `seed` or `saved`.
    Start,
    /// A field, or a board's first line.
    Set(Setting),
    /// `wait` or `hold`, with its time in ticks.
    Lasting(u32),
    /// `press`, with its keys as written.
    Press(String),
    /// Any other line that points or lets time pass, and any line that is at fault.
    Other,
    Show(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub kind: Kind,
}

impl Line {
    /// A `wait` or a `hold` again, lasting this many ticks.
    pub fn lasting(&self, ticks: u32) -> String {
        let start = self
            .text
            .trim()
            .trim_end_matches(|c: char| !c.is_whitespace());
        let seconds = f64::from(ticks) / f64::from(TICKS_A_SECOND);
        format!("{start}{seconds:.4}")
    }
}

#[derive(Clone, Debug)]
pub struct Script {
    pub lines: Vec<Line>,
}

impl Script {
    /// Never fails: it is for the game that plays a scene to refuse it.
    pub fn parse(text: &str) -> Script {
        let text = text.trim_end().trim_start_matches('\u{feff}');
        let inert = |text: &str| Line {
            text: text.to_owned(),
            kind: Kind::Inert,
        };
        let mut lines: Vec<Line> = text.lines().map(inert).collect();
        let mut reader = Reader::of_text(text.to_owned());
        while let Some(actions) = reader.actions().transpose() {
            let line = &mut lines[reader.line() - 1];
            line.kind = actions.map_or(Kind::Other, |actions| kind(&line.text, actions));
        }
        Script { lines }
    }

    /// With the `show` that a scene gets at its end if it has none.
    pub fn with_a_show(mut self) -> Script {
        if self.shows().is_empty() {
            self.lines.extend(Script::parse("show").lines);
        }
        self
    }

    /// The opening comments, without their slashes.
    pub fn header(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter();
        lines.map_while(|line| Some(line.text.trim().strip_prefix("//")?.trim()))
    }

    /// All that follows the opening comments.
    pub fn body(&self) -> String {
        let lines = self.lines[self.header().count()..].iter();
        let lines: Vec<&str> = lines.map(|line| line.text.as_str()).collect();
        lines.join("\n").trim().to_owned()
    }

    /// The value of each opening comment `// key: value`.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.header()
            .filter_map(move |line| Some(line.strip_prefix(key)?.strip_prefix(':')?.trim()))
    }

    /// The numbers in the opening comment `// steps: 2,4-7`, if there is a valid one. They are in
    /// order, and each comes once.
    pub fn steps(&self) -> Option<Vec<u32>> {
        let mut spans = Vec::new();
        for span in self.values("steps").next()?.split(',') {
            let (first, last) = span.split_once('-').unwrap_or((span, span));
            let first: u16 = first.trim().parse().ok()?;
            let last: u16 = last.trim().parse().ok()?;
            spans.push((first, last));
        }
        spans.sort_unstable();
        let mut numbers = Vec::new();
        for (first, last) in spans {
            let unseen = numbers.last().map_or(0, |highest| highest + 1);
            numbers.extend(unseen.max(first.into())..=last.into());
        }
        Some(numbers)
    }

    /// The names after each `show`.
    pub fn shows(&self) -> Vec<Vec<String>> {
        let names = self.lines.iter().filter_map(|line| match &line.kind {
            Kind::Show(names) => Some(names.clone()),
            _ => None,
        });
        names.collect()
    }

    /// The lines before anything is done or shown.
    pub fn setting_up(&self) -> impl Iterator<Item = &Line> {
        let lines = self.lines.iter();
        lines.take_while(|line| matches!(line.kind, Kind::Inert | Kind::Start | Kind::Set(_)))
    }

    /// The rows of the first `board`, as written.
    pub fn first_board(&self) -> Option<Vec<String>> {
        self.lines.iter().find_map(|line| match &line.kind {
            Kind::Set(board) if board.name == BOARD => {
                Some(board.rows.iter().map(|row| row.1.clone()).collect())
            }
            _ => None,
        })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = self.lines.iter();
        lines.try_for_each(|line| writeln!(out, "{}", line.text))
    }
}

fn kind(text: &str, mut actions: Actions) -> Kind {
    let (name, rest) = crate::reader::name_and_rest(text);
    match (name.as_str(), actions.ticks(), actions.next()) {
        ("wait" | "hold", ticks, _) => Kind::Lasting(ticks),
        ("press", ..) => Kind::Press(rest.to_owned()),
        (.., Some(Action::Set(setting))) => Kind::Set(setting),
        (.., Some(Action::Show(names))) => Kind::Show(names),
        (.., Some(Action::Seed(_) | Action::Welcome | Action::Saved(..))) => Kind::Start,
        (.., Some(_)) => Kind::Other,
        (.., None) => Kind::Inert,
    }
}

#[test]
fn a_script_knows_its_parts() {
    let text = "// A rule.\n// steps: 2, 4-5\nboard\nshow\nend\nWAIT 0,5\npres up\nshow score";
    let script = Script::parse(text);
    assert_eq!(script.steps(), Some(vec![2, 4, 5]));
    assert_eq!(script.shows(), [["score"]]);
    assert_eq!(script.first_board().unwrap(), ["show"]);
    assert_eq!(script.setting_up().count(), 5);
    assert_eq!(script.lines[5].kind, Kind::Lasting(30));
    assert_eq!(script.lines[5].lasting(29), "WAIT 0.4833");
    assert_eq!(Script::parse("// steps: two").steps(), None);
    assert_eq!(Script::parse("board\n.").lines[0].kind, Kind::Other);
}

#[test]
fn a_step_that_is_named_many_times_is_listed_once() {
    let steps = |spans: &str| Script::parse(&format!("// steps: {spans}")).steps();
    assert_eq!(steps("7, 2-4, 3-5, 3"), Some(vec![2, 3, 4, 5, 7]));
    assert_eq!(steps(&["0-65535"; 100].join(",")).unwrap().len(), 65536);
}
