//! The help that a learner can ask for, in the order that it is given.

use anyhow::Result;
use checker::check::Check;
use checker::report::indent;
use serde::Serialize;

use super::Lesson;
use super::standing::Standing;
use crate::checkpoint::turn::Turn;
use crate::code::puzzle::Puzzle;
use crate::exercise::as_text;
use crate::repo::Repo;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Help {
    pub title: String,
    /// Any code in it is indented.
    pub text: String,
    /// If it is our answer to a turn: that turn's checkpoint.
    pub answer_to: Option<usize>,
}

impl Help {
    fn new(title: &str, text: &str) -> Help {
        Help {
            title: title.to_owned(),
            text: text.trim_end().to_owned(),
            answer_to: None,
        }
    }
}

impl Lesson {
    pub fn help(&self, repo: &Repo, standing: &Standing) -> Result<Vec<Help>> {
        let failing = standing.first_failure().map(|(check, _)| check);
        if let Some(open) = standing.open_turn() {
            let turn = &open.turn;
            let mut checks = standing.verdict.checks.iter();
            let own_rule = checks.find(|check| turn.rule() == Some(&check.name));
            let mut help = turn.hints(
                failing
                    .filter(|_| open.is_attempted && open.failure.is_some())
                    .or(own_rule),
            );
            help.extend(shuffled_lines(&turn.lines));
            help.push(Help {
                answer_to: Some(open.checkpoint),
                ..our_code(&turn.answer(), &turn.brief.why)
            });
            return Ok(help);
        }
        if let Some(exercise) = self.exercise() {
            let runs = exercise.changes(repo, &exercise.answer_text(repo)?)?;
            let mut help = self::hints(&exercise.hints[0], &exercise.hints[1]);
            help.extend(shuffled_lines(&runs));
            help.push(our_code(&as_text(&runs), &exercise.why));
            return Ok(help);
        }
        // The verdict has the failing rule's first hint, once the learner has tried something.
        let of_rule = failing.into_iter().flat_map(|check| {
            check
                .hints()
                .into_iter()
                .skip(usize::from(!standing.is_untouched))
        });
        let mut hints: Vec<String> = of_rule.map(str::to_owned).collect();
        if let Some(task) = self.task(repo)? {
            hints.extend(task.hints);
        }
        let help = |(number, text): (usize, &String)| {
            Help::new(&format!("Hint {number} of {}", hints.len()), text)
        };
        Ok((1..).zip(&hints).map(help).collect())
    }
}

impl Turn {
    /// Two hints: one that fits a rule, and then a closer one. With no rule, both are the turn's.
    pub fn hints(&self, rule: Option<&Check>) -> Vec<Help> {
        let mut hints: Vec<&str> = rule.map(Check::hints).unwrap_or_default();
        hints.truncate(1);
        hints.extend(self.brief.hints.iter().map(|hint| hint.trim()));
        let Some((first, closer)) = hints.split_first() else {
            return Vec::new();
        };
        self::hints(first, &closer.join(" "))
    }
}

pub fn hints(first: &str, closer: &str) -> Vec<Help> {
    vec![
        Help::new("A hint", first),
        Help::new("A closer hint", closer),
    ]
}

fn shuffled_lines(runs: &[Vec<String>]) -> Option<Help> {
    let shuffled = |puzzle: &Puzzle| -> String {
        let order = puzzle.shuffled().into_iter();
        order.map(|at| indent(&puzzle.pieces[at])).collect()
    };
    let texts: Vec<String> = Puzzle::all(runs).iter().map(shuffled).collect();
    let text = format!(
        "Put these in order, in your editor.\n\n{}",
        texts.join("\nAnd these:\n\n")
    );
    (!texts.is_empty()).then(|| Help::new("Our lines, shuffled", &text))
}

fn our_code(code: &str, why: &str) -> Help {
    Help::new("Our code", &format!("{}\n{}", indent(code), why.trim()))
}
