//! Marks a topic of exercises. Each exercise counts as one rule.

use anyhow::Result;
use checker::judge::{Outcome, Ruling};
use checker::report::indent;
use engine::build::add_escapes;
use engine::exercise::Topic;
use engine::folder::Files;
use engine::repo::Repo;
use engine::verdict::Verdict;

use crate::mark::Mark;

/// An exercise is found by its file's name, in whichever folder it is.
pub fn mark(repo: &Repo, topic: &Topic, work: &Files) -> Result<Mark> {
    let mut code = Files::new();
    let mut rulings = Vec::new();
    let mut escapes = Vec::new();
    let mut feedback = String::new();
    for exercise in &topic.exercises {
        let name = &exercise.name;
        let mut problem = "It was not handed in.".to_owned();
        if let Some((_, bytes)) = work
            .iter()
            .find(|(path, _)| path.ends_with(&format!("/{name}.rs")))
        {
            let attempt = exercise.judge_sealed(repo, &String::from_utf8_lossy(bytes))?;
            problem = attempt.describe();
            add_escapes(&mut escapes, &attempt.escapes);
            code.insert(format!("src/{name}.rs"), bytes.clone());
        }
        let outcome = if problem.is_empty() {
            feedback += &format!("{name}: passes.\n");
            Outcome::Holds
        } else {
            feedback += &format!("{name}: not yet.\n{}", indent(&problem));
            Outcome::Refuses(problem)
        };
        rulings.push(Ruling {
            outcome,
            printed: String::new(),
            seed: None,
        });
    }
    let verdict = Verdict {
        checks: topic.checks().into(),
        rulings,
        escapes,
        ..Verdict::default()
    };
    Ok(Mark {
        exercise_feedback: Some(feedback),
        ..Mark::of(code, verdict)
    })
}
