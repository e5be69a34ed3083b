//! Wrong answers, right answers written another way, and the teachers' variants.

use std::collections::BTreeMap;

use checker::check::Check;
use checker::judge::{self, Ruling};
use engine::assignment::Assignment;
use engine::build::Program;
use engine::build::rustc::Compiler;
use engine::code::replacement::{self, Replacement};
use engine::folder::{Files, only_src};
use engine::game::Game;
use engine::task::DATA;
use engine::unseen::Unseen;
use engine::verdict::{self, Criteria};
use grid_games_marking::mark::{Mark, Status};
use serde::Deserialize;

use crate::{repo, step};

/// In place of a rule's name: the answer passes every rule, and fails an unseen board.
const UNSEEN: &str = "unseen";

/// The format of an answer's TOML file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    step: String,
    /// The rule that it fails, or [`UNSEEN`].
    fails: Option<String>,
    /// The rules that it passes: "ours" or "variant".
    passes: Option<String>,
    /// These are made as in the book's stored edits.
    edit: Vec<Replacement>,
    /// Words to replace after the edits, as `{ OLD = "NEW" }`.
    #[serde(default)]
    rename: BTreeMap<String, String>,
}

impl Answer {
    pub fn load(game: Game, name: &str) -> Answer {
        let path = format!("{DATA}/{}/answers/{name}.toml", game.name());
        repo().read_toml(&path).unwrap()
    }

    pub fn code(&self) -> Files {
        let step = step(&self.step);
        let ours = step.files(&repo()).unwrap();
        let mut files = only_src(replacement::apply(ours, &self.edit).unwrap());
        for (old, new) in &self.rename {
            for bytes in files.values_mut() {
                let is_break = |c: char| !c.is_alphanumeric() && c != '_';
                let words = str::from_utf8(bytes).unwrap().split_inclusive(is_break);
                let renamed = words.map(|word| {
                    if word.trim_end_matches(is_break) == old {
                        word.replacen(old, new, 1)
                    } else {
                        word.to_owned()
                    }
                });
                *bytes = renamed.collect::<String>().into();
            }
        }
        files
    }
}

fn answers(game: Game) -> Vec<(String, Answer)> {
    let names = repo().names(&format!("{DATA}/{}/answers", game.name()), "toml");
    names
        .into_iter()
        .map(|name| (name.clone(), Answer::load(game, &name)))
        .collect()
}

#[test]
fn every_game_has_answers_that_still_apply() {
    for game in repo().games() {
        let answers = answers(game);
        let passing = |rules| {
            let passes = answers.iter().map(|(_, answer)| answer.passes.as_deref());
            passes.filter(|&passes| passes == Some(rules)).count()
        };
        let failing = answers.iter().filter(|(_, answer)| answer.fails.is_some());
        assert!(failing.count() >= 3);
        assert!(passing("ours") >= 1);
        assert_eq!(passing("variant"), 1);
        for (name, answer) in &answers {
            assert!(answer.code().contains_key("src/main.rs"), "{name}");
        }
    }
}

/// Whether a wrong answer fails as its file says. This plays only what it must, and shrinks no
/// scene, because there are many wrong answers.
fn fails(program: &Program, rule: &str, assignment: &Assignment, unseen: Option<&Unseen>) -> bool {
    let all_hold = |checks: &[Check]| {
        let rulings = judge::all(program.path(), checks, &assignment.subject.profile());
        rulings.unwrap().iter().all(Ruling::holds)
    };
    if rule == UNSEEN {
        let failure = unseen.unwrap().first_failure(program.path()).unwrap();
        return failure.is_some() && all_hold(&assignment.checks);
    }
    let check = assignment.checks.iter().find(|check| check.name == rule);
    !all_hold(std::slice::from_ref(check.expect(rule)))
}

/// A complaint about each of a game's answers that is not judged as its file says.
fn misjudged(game: Game) -> Vec<String> {
    let repo = &repo();
    let mut faults = Vec::new();
    let compiler = Compiler::unsealed(repo, game).unwrap();
    let mut answers = answers(game);
    let task = |answer: &Answer| {
        let is_variant = answer.passes.as_deref() == Some("variant");
        (answer.step.clone(), is_variant)
    };
    answers.sort_by_key(|(_, answer)| task(answer));
    for answers in answers.chunk_by(|a, b| task(&a.1) == task(&b.1)) {
        let (name, is_variant) = task(&answers[0].1);
        let variant = repo.path(&format!("{DATA}/{}/variant", game.name()));
        let assignment =
            Assignment::new(repo, step(&name), is_variant.then_some(&variant)).unwrap();
        let fails_a_rule =
            |(_, answer): &(_, Answer)| answer.fails.as_ref().is_some_and(|rule| rule != UNSEEN);
        let ours = assignment.answer(repo).unwrap();
        let build = |code: &Files| compiler.build(code).unwrap().into_program().unwrap();
        let unseen = (!is_variant && !answers.iter().all(fails_a_rule))
            .then(|| Unseen::lazy(repo, &assignment, build(&ours)).unwrap());
        let criteria = Criteria::new(&assignment, unseen.as_ref());
        let mark = |code| Mark::new(code, &compiler, &criteria).unwrap();
        for (name, answer) in answers {
            let is_right = match &answer.fails {
                Some(rule) => fails(&build(&answer.code()), rule, &assignment, unseen.as_ref()),
                None => {
                    let marked = mark(answer.code());
                    marked.is_right() && (is_variant || marked.passed_unseen().is_some())
                }
            };
            if !is_right {
                let marked = mark(answer.code());
                faults.push(crate::complaint(&format!("{game:?} {name}"), &marked));
            }
        }
        if is_variant {
            assert_eq!(mark(ours).status(), Status::Judged(verdict::Status::Failed));
        }
    }
    faults
}

#[test]
#[ignore = "builds every answer"]
fn wrong_answers_fail_on_their_rule_and_right_ones_pass() {
    let faults: Vec<String> = std::thread::scope(|scope| {
        let spawn = |game| scope.spawn(move || misjudged(game));
        let threads: Vec<_> = repo().games().into_iter().map(spawn).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
