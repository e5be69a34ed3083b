//! One row of the marks: what marking found, with what the teacher decided laid over it.

use crate::decision::{Decision, Given};
use crate::key::Key;
use crate::mark::Status;
use crate::record::{Handin, Project, Ruling};
use crate::score::figure;

pub struct Row<'a> {
    pub name: String,
    /// The student's place on the class list.
    pub student: Option<usize>,
    pub id: String,
    pub key: Key,
    /// The person that the key would name if there were no class list.
    pub owner: u32,
    pub source: Source<'a>,
    pub is_late: bool,
    pub decision: Decision,
    /// What the rest of the class shows about it, such as a copy. For the teacher alone.
    pub class_notes: Vec<String>,
}

pub enum Source<'a> {
    /// A group's rows have the same work.
    Work(&'a Handin, &'a Project),
    /// Someone on the class list handed nothing in.
    Missing,
    /// Some work may be this student's, or another's.
    Ambiguous,
}

/// "8 out of 10". With no maximum, a share is a percentage.
pub fn out_of_text(share: f64, out_of: Option<f64>) -> String {
    match out_of {
        Some(max) => format!("{} out of {}", figure(share * max), figure(max)),
        None => format!("{}%", figure(share * 100.0)),
    }
}

impl<'a> Row<'a> {
    pub fn project(&self) -> Option<&'a Project> {
        match self.source {
            Source::Work(_, project) => Some(project),
            _ => None,
        }
    }

    pub fn has_work(&self) -> bool {
        self.project().is_some()
    }

    pub fn is_right(&self) -> bool {
        self.project().is_some_and(|project| project.is_right)
    }

    pub fn ruling(&self, rule: &str) -> Option<&'a Ruling> {
        self.project()?.rules.get(rule)
    }

    pub fn status(&self) -> String {
        match self.source {
            Source::Work(_, project) => project.status.clone(),
            Source::Missing => Status::Missing.to_string(),
            Source::Ambiguous => Status::Ambiguous.to_string(),
        }
    }

    pub fn has_same_author(&self, other: &Row) -> bool {
        let is_same_submission = matches!(
            (&self.source, &other.source),
            (Source::Work(one, _), Source::Work(other, _)) if std::ptr::eq(*one, *other)
        );
        is_same_submission || (self.student.is_some() && self.student == other.student)
    }

    /// The share of the full mark that the checks give.
    pub fn automatic(&self) -> Option<f64> {
        self.project()?.share
    }

    /// The automatic share, with the teacher's scores in place of what they are worth.
    pub fn suggested(&self) -> Option<f64> {
        let scores = &self.decision.scores;
        let worth: f64 = scores.iter().map(|score| score.worth).sum();
        let earned: f64 = scores.iter().map(|score| score.earned).sum();
        Some(self.automatic()? * (1.0 - worth) + earned)
    }

    /// The share that the teacher gave in place of ours.
    pub fn given(&self) -> Option<f64> {
        match self.decision.mark {
            Some(Given::Share(share)) => Some(share),
            _ => None,
        }
    }

    fn doubts(&self) -> &[String] {
        self.project().map_or(&[], |project| &project.doubts)
    }

    /// Whether nothing is uploaded for it until the teacher decides.
    pub fn is_held(&self) -> bool {
        match self.decision.mark {
            None => !self.doubts().is_empty(),
            Some(given) => given == Given::Hold,
        }
    }

    /// The share of the full mark that counts, from 0 to 1.
    pub fn share(&self) -> Option<f64> {
        self.given()
            .or(self.suggested())
            .filter(|_| !self.is_held())
    }

    /// Its mark out of `max`, which is empty if it has none.
    pub fn mark_out_of(&self, max: f64) -> String {
        self.share()
            .map_or(String::new(), |share| figure(share * max))
    }

    /// Whether there is anything to tell the student.
    pub fn has_feedback(&self) -> bool {
        self.has_work() || self.share().is_some() || !self.decision.comment.is_empty()
    }

    /// Whether it was late, and whether it came after other work or after the first run.
    pub fn timing(&self, out_of: Option<f64>) -> Vec<String> {
        let mut notes = Vec::from_iter(self.is_late.then(|| "Late".to_owned()));
        if let Source::Work(handin, _) = self.source {
            let history = &handin.history;
            notes.extend(
                history
                    .was_added
                    .then(|| "Added after the first run".into()),
            );
            let earlier = history.earlier_share.map(|it| out_of_text(it, out_of));
            notes.extend(history.is_resubmission.then(|| match earlier {
                Some(mark) => format!("Resubmitted, after work that earned {mark}"),
                None => "Resubmitted".into(),
            }));
        }
        notes
    }

    /// For the teacher.
    pub fn notes(&self, out_of: Option<f64>) -> String {
        let mut notes = Vec::new();
        notes.extend(self.is_held().then(|| "Held back".to_owned()));
        notes.extend(self.given().map(|_| "Your mark".to_owned()));
        notes.extend_from_slice(self.doubts());
        notes.extend(self.project().iter().flat_map(|it| it.notes.clone()));
        notes.extend(self.timing(out_of));
        notes.extend_from_slice(&self.class_notes);
        notes.join(". ")
    }

    /// What marking found, in a line, for the teacher who is deciding on it.
    pub fn findings(&self, out_of: Option<f64>) -> String {
        let summary = self
            .project()
            .map_or(self.status(), |it| it.summary.clone());
        let mut findings = vec![summary];
        findings.extend(self.automatic().map(|share| out_of_text(share, out_of)));
        findings.extend(Some(self.notes(out_of)).filter(|notes| !notes.is_empty()));
        findings.join(". ")
    }

    /// What the teacher should look into.
    pub fn queries(&self, out_of: Option<f64>) -> Vec<String> {
        let mut queries = Vec::new();
        let doubts = self.doubts().iter();
        let doubts: String = doubts.map(|doubt| format!("{doubt}. ")).collect();
        let suggested = self.suggested().map(|share| out_of_text(share, out_of));
        if self.is_held() {
            let whose = self.decision.mark.map_or("", |_| " by you");
            let mark = suggested.map(|mark| format!(", at {mark}"));
            queries.push(format!(
                "{doubts}Held back{whose}{}",
                mark.unwrap_or_default()
            ));
        } else if self.decision.is_for_earlier_work {
            let automatic = self.automatic().map(|share| out_of_text(share, out_of));
            queries.push(format!(
                "{doubts}The work has changed since you marked it, and what you gave still counts. \
                 The new work earns {}, and has a row of its own for your decision",
                automatic.unwrap_or("no mark".into())
            ));
        }
        if self.share().is_none() && !self.is_held() {
            let unmarked = self.project().filter(|project| !project.was_marked);
            queries.extend(unmarked.iter().flat_map(|project| project.notes.clone()));
            if self.decision.mark.is_some() || !self.decision.scores.is_empty() {
                queries.push("There is no automatic mark to go on, so give a whole mark".into());
            }
        }
        queries
    }
}
