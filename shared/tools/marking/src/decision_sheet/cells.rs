//! The cells of `marks-decisions.csv`, and what they mean.

use anyhow::{Context, Result, bail, ensure};

use crate::csv_writer::as_text;
use crate::decision::{Decision, Given, TeachersScore};
use crate::grid::{Grid, number, text};
use crate::key::Key;
use crate::names::printable;
use crate::row::Row;

const NAME: &str = "name";
const ID: &str = "id";
const FOUND: &str = "what grade found";
const COMMENT: &str = "comment";
/// These three headings go on with a number or a name.
const MARK: &str = "mark out of ";
const SCORE: &str = "out of ";
const KEY: &str = "key for ";

const ACCEPT: &str = "ok";
const HOLD: &str = "hold";
/// What a new sheet's marks are out of, if the run has no maximum.
const DEFAULT_OUT_OF: f64 = 10.0;
/// The share of the full mark that each thing to judge is worth in a new sheet.
const DEFAULT_WORTH: f64 = 0.1;
/// Room for the error in adding up decimal fractions.
const TOLERANCE: f64 = 1e-9;

/// The teacher's sheet. Marking writes only the name, the ID, its findings and the key.
pub struct Sheet {
    pub(super) grid: Grid,
    /// What the sheet's own numbers are out of, whatever a later run's are.
    pub out_of: f64,
    mark: usize,
    key: usize,
    scores: Vec<ScoreColumn>,
}

struct ScoreColumn {
    at: usize,
    worth: f64,
    what: String,
}

/// A number that loses nothing on the way to a mark with two decimal places.
fn exact(number: f64) -> String {
    ((number * 1e8).round() / 1e8).to_string()
}

/// What follows some words at the start of a heading.
fn after<'a>(heading: &'a str, start: &str) -> Option<&'a str> {
    let (words, rest) = heading.trim().split_at_checked(start.len())?;
    words.eq_ignore_ascii_case(start).then_some(rest.trim())
}

impl Sheet {
    /// An empty sheet, with a column for each thing that only a person can judge.
    pub fn new(subject: &str, out_of: Option<f64>, to_judge: &[String]) -> Result<Sheet> {
        let out_of = out_of.unwrap_or(DEFAULT_OUT_OF);
        let worth = exact(out_of * DEFAULT_WORTH);
        let mut headings = Vec::from([NAME, ID, FOUND].map(str::to_owned));
        headings.extend([format!("{MARK}{}", exact(out_of)), COMMENT.into()]);
        let heading = |what: &String| format!("{SCORE}{worth}: {}", what.replace('`', ""));
        headings.extend(to_judge.iter().map(heading));
        headings.push(format!("{KEY}{subject}"));
        Sheet::of(Grid::new(headings), subject)
    }

    pub fn parse(bytes: &[u8], subject: &str) -> Result<Sheet> {
        let sheet = Sheet::of(Grid::parse(bytes, &[NAME, COMMENT])?, subject)?;
        for line in &sheet.grid.rows {
            let name = printable(sheet.name(line));
            let decision = sheet.check_cells(line).and_then(|()| sheet.decision(line));
            decision.with_context(|| format!("the row for `{name}`"))?;
        }
        Ok(sheet)
    }

    fn of(grid: Grid, subject: &str) -> Result<Sheet> {
        let find = |start: &'static str| {
            let headings = grid.headings.iter().enumerate();
            headings.filter_map(move |(at, heading)| Some((at, after(heading, start)?)))
        };
        let above_zero = |text: &str| number(text).filter(|number| *number > 0.0);
        let (key, stated) = find(KEY).next().with_context(|| {
            format!("it needs the heading `{KEY}{subject}`, in a cell of its own")
        })?;
        ensure!(
            stated.eq_ignore_ascii_case(subject),
            "it has the heading `{KEY}{stated}`, and you are marking {subject}. \
             Give each assignment its own --csv"
        );
        let mark = find(MARK).find_map(|(at, max)| Some((at, above_zero(max)?)));
        let (mark, out_of) = mark.context(format!("it needs a heading such as `{MARK}10`"))?;
        let mut scores = Vec::new();
        for (at, rest) in find(SCORE) {
            let parts = rest.split_once(':');
            let parts = parts.and_then(|(worth, what)| Some((above_zero(worth)?, what.trim())));
            let (worth, what) = parts.with_context(|| {
                format!("write the heading `{SCORE}{rest}` like this: `{SCORE}2: Tidy code`")
            })?;
            let what = what.to_owned();
            scores.push(ScoreColumn { at, worth, what });
        }
        ensure!(
            scores.iter().map(|score| score.worth).sum::<f64>() <= out_of + TOLERANCE,
            "the columns of scores are worth more than the whole mark of {out_of}"
        );
        Ok(Sheet {
            grid,
            out_of,
            mark,
            key,
            scores,
        })
    }

    /// Refuses a row in which something that was typed would be overlooked or misread.
    fn check_cells(&self, line: &[String]) -> Result<()> {
        let has_a_key = |cell: &str| {
            cell.split([',', ';', '\t', '\n'])
                .any(|it| Key::parse(it).is_some())
        };
        let mut others = line.iter().enumerate().filter(|(at, _)| *at != self.key);
        let is_key_whole = text(&line[self.key]).is_empty() || self.key(line).is_some();
        ensure!(
            is_key_whole && !others.any(|(_, cell)| has_a_key(cell)),
            "its key is changed or out of place. In a text editor, put \"quotes\" round a cell \
             that has a comma in it"
        );
        ensure!(
            number(self.grid.cell(line, FOUND)).is_none(),
            "there is a number under `{FOUND}`. Move it to `{MARK}{}`",
            self.out_of
        );
        Ok(())
    }

    /// What the teacher typed in one row.
    pub(super) fn decision(&self, line: &[String]) -> Result<Decision> {
        let share = |cell: &str, max: f64| {
            let number = number(cell).filter(|it| (0.0..=max + TOLERANCE).contains(it));
            let why = || format!("`{}` is not a number from 0 to {max}", printable(cell));
            number.map(|it| it.abs() / self.out_of).with_context(why)
        };
        let mark = match text(&line[self.mark]).to_lowercase().as_str() {
            "" => None,
            ACCEPT => Some(Given::Accept),
            HOLD => Some(Given::Hold),
            cell => match share(cell, self.out_of) {
                Ok(share) => Some(Given::Share(share)),
                Err(why) => bail!("{why}, `{ACCEPT}` or `{HOLD}`"),
            },
        };
        let mut scores = Vec::new();
        for column in &self.scores {
            let cell = text(&line[column.at]);
            if !cell.is_empty() {
                scores.push(TeachersScore {
                    what: column.what.clone(),
                    worth: column.worth / self.out_of,
                    earned: share(cell, column.worth).context(column.what.clone())?,
                });
            }
        }
        Ok(Decision {
            mark,
            comment: self.grid.cell(line, COMMENT).to_owned(),
            scores,
            ..Decision::default()
        })
    }

    pub(super) fn name<'a>(&self, line: &'a [String]) -> &'a str {
        self.grid.cell(line, NAME)
    }

    pub(super) fn key(&self, line: &[String]) -> Option<Key> {
        Key::parse(&line[self.key])
    }

    /// Whether the teacher has typed anything in a row, even in a column of their own.
    pub(super) fn is_typed(&self, line: &[String]) -> bool {
        let ours = [NAME, ID, FOUND].map(|heading| self.grid.column(heading));
        let mut cells = line.iter().enumerate();
        cells
            .any(|(at, cell)| at != self.key && !ours.contains(&Some(at)) && !text(cell).is_empty())
    }

    pub fn is_empty(&self) -> bool {
        !self.grid.rows.iter().any(|line| self.is_typed(line))
    }

    /// Whether the teacher has typed a mark or a score.
    pub fn has_numbers(&self) -> bool {
        let columns = || self.scores.iter().map(|score| score.at).chain([self.mark]);
        let has_one = |line: &Vec<String>| columns().any(|at| number(&line[at]).is_some());
        self.grid.rows.iter().any(has_one)
    }

    /// Until a number is typed, the headings follow what the marks are out of.
    pub fn follow(&mut self, out_of: f64) {
        if out_of == self.out_of || self.has_numbers() {
            return;
        }
        for score in &mut self.scores {
            score.worth *= out_of / self.out_of;
            let heading = format!("{SCORE}{}: {}", exact(score.worth), score.what);
            self.grid.headings[score.at] = heading;
        }
        self.grid.headings[self.mark] = format!("{MARK}{}", exact(out_of));
        self.out_of = out_of;
    }

    /// Fills in marking's own cells of a row.
    pub(super) fn describe(&mut self, at: usize, row: &Row, out_of: Option<f64>) {
        self.set(at, NAME, &row.name);
        self.set(at, ID, &row.id);
        self.set(at, FOUND, &row.findings(out_of));
        self.grid.rows[at][self.key] = row.key.to_string();
    }

    pub(super) fn describe_as_earlier(&mut self, at: usize) {
        self.set(at, FOUND, "This row is for earlier work");
    }

    fn set(&mut self, at: usize, heading: &str, cell: &str) {
        if let Some(column) = self.grid.column(heading) {
            self.grid.rows[at][column] = as_text(cell);
        }
    }

    /// Adds an empty row, and returns its place.
    pub(super) fn add_line(&mut self) -> usize {
        let width = self.grid.headings.len();
        self.grid.rows.push(vec![String::new(); width]);
        self.grid.rows.len() - 1
    }

    /// Copies in a mark or a comment that the teacher typed into another file. Nothing is replaced.
    pub fn enter(&mut self, key: Option<Key>, name: &str, typed: &Decision) -> Result<()> {
        let mut lines = self.grid.rows.iter();
        let at = lines
            .position(|line| self.key(line) == key && (key.is_some() || self.name(line) == name));
        let at = at.unwrap_or_else(|| self.add_line());
        self.set(at, NAME, name);
        self.grid.rows[at][self.key] = key.map_or(String::new(), |key| key.to_string());
        let old = self.decision(&self.grid.rows[at])?;
        let cell = |given| match given {
            Given::Share(share) => exact(share * self.out_of),
            Given::Accept => ACCEPT.to_owned(),
            Given::Hold => HOLD.to_owned(),
        };
        match (old.mark.map(cell), typed.mark.map(cell)) {
            (None, Some(new)) => self.grid.rows[at][self.mark] = new,
            (Some(old), Some(new)) if old != new => bail!(
                "you have given both `{old}` and `{new}`, out of {}. Make the files agree",
                self.out_of
            ),
            _ => {}
        }
        if !old.comment.contains(&typed.comment) {
            let both = format!("{} {}", old.comment, typed.comment);
            self.set(at, COMMENT, both.trim());
        }
        self.decision(&self.grid.rows[at]).map(drop)
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.grid.bytes()
    }
}
