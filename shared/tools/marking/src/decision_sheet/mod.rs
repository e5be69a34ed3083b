//! The teacher's marks, comments and scores, from `marks-decisions.csv`.
//!
//! A row of that sheet is about one piece of work. When the work changes, a row with anything typed
//! in it stays, and the new work gets a row of its own.

mod cells;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::class::Class;
use crate::decision::{Decision, Given};
use crate::names::printable;
use crate::row::Row;

pub use cells::Sheet;

/// Which rows of the marks a row of the sheet is about.
enum About {
    Work(Vec<usize>),
    EarlierWork(Vec<usize>),
    NoOne(&'static str),
}

impl Sheet {
    /// Gives each row of the marks the teacher's decision, and a row in this sheet.
    pub fn apply(&mut self, class: &mut Class, out_of: Option<f64>) -> Result<()> {
        let lines = &self.grid.rows;
        let about: Vec<About> = lines.iter().map(|it| self.about(it, &class.rows)).collect();
        for (line, about) in lines.iter().zip(&about) {
            let decision = self.decision(line)?;
            let mut query = |why: &str| {
                let name = printable(self.name(line));
                class.queries.push(format!("{name}: {why}"));
            };
            match about {
                About::Work(rows) => {
                    for &at in rows {
                        if !class.rows[at].decision.join(decision.clone()) {
                            class.rows[at].decision.mark = Some(Given::Hold);
                            query("Two rows of your decisions disagree");
                        }
                    }
                }
                About::NoOne(why) if decision != Decision::default() => query(why),
                _ => {}
            }
        }
        // Later work has a later row, unless the teacher has sorted them.
        let mut earlier = vec![Decision::default(); class.rows.len()];
        for (line, about) in lines.iter().zip(&about).rev() {
            if let About::EarlierWork(rows) = about {
                for &at in rows {
                    earlier[at].inherit(self.decision(line)?);
                }
            }
        }
        for (row, mut earlier) in class.rows.iter_mut().zip(earlier) {
            // To accept one mark is not to accept the next.
            earlier.mark.take_if(|mark| *mark == Given::Accept);
            row.decision.inherit(earlier);
        }
        self.list(&class.rows, &about, out_of);
        Ok(())
    }

    fn about(&self, line: &[String], rows: &[Row]) -> About {
        let find = |test: &dyn Fn(&Row) -> bool| -> Vec<usize> {
            (0..rows.len()).filter(|&at| test(&rows[at])).collect()
        };
        let name = self.name(line).to_lowercase();
        let named = find(&|row| row.name.to_lowercase() == name);
        let unknown = About::NoOne("Your decision is not used, since no one has this name");
        let Some(key) = self.key(line) else {
            return if named.is_empty() {
                unknown
            } else {
                About::Work(named)
            };
        };
        let mut theirs = find(&|row| row.key.person == key.person);
        if theirs.is_empty() {
            // The row was made before there was a class list.
            theirs = find(&|row| row.owner == key.person);
        }
        if theirs.is_empty() {
            // The class list gives them another ID. A namesake would have a row of their own.
            let lines = self.grid.rows.iter();
            let people = lines.filter_map(|line| Some(self.key(line)?.person));
            let people: Vec<u32> = people.collect();
            theirs = named.clone();
            theirs.retain(|&at| !people.contains(&rows[at].key.person));
        }
        let is_theirs = |&at: &usize| name.starts_with(&rows[at].name.to_lowercase());
        let is_named = |&at: &usize| rows[at].name.to_lowercase().starts_with(&name);
        if theirs.is_empty() {
            return unknown;
        } else if !named.is_empty() && !theirs.iter().any(|at| is_theirs(at) || is_named(at)) {
            return About::NoOne("Your decision is not used, since its key is someone else's");
        }
        let mut same = theirs.clone();
        same.retain(|&at| key.work.is_none() || rows[at].key.work == key.work);
        if same.is_empty() {
            About::EarlierWork(theirs)
        } else {
            About::Work(same)
        }
    }

    /// Brings marking's own cells up to date, and adds the rows that are lacking.
    fn list(&mut self, rows: &[Row], about: &[About], out_of: Option<f64>) {
        let mut is_listed = vec![false; rows.len()];
        let mut unused = Vec::new();
        for (line, about) in about.iter().enumerate() {
            let is_typed = self.is_typed(&self.grid.rows[line]);
            match about {
                About::Work(theirs) if theirs.len() == 1 => {
                    self.describe(line, &rows[theirs[0]], out_of);
                    is_listed[theirs[0]] = true;
                }
                About::EarlierWork(_) if is_typed => self.describe_as_earlier(line),
                _ if !is_typed && self.key(&self.grid.rows[line]).is_some() => unused.push(line),
                _ => {}
            }
        }
        for (at, row) in rows.iter().enumerate().filter(|(at, _)| !is_listed[*at]) {
            let was_theirs =
                |&line: &usize| matches!(&about[line], About::EarlierWork(it) if it.contains(&at));
            let line = match unused.iter().position(was_theirs) {
                Some(place) => unused.remove(place),
                None => self.add_line(),
            };
            self.describe(line, row, out_of);
        }
        for line in unused.into_iter().rev() {
            self.grid.rows.remove(line);
        }
    }
}
