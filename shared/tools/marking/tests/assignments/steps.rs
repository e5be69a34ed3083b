//! Every step, as an assignment.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use checker::check::{Check, Wanted};
use checker::judge;
use engine::assignment::{Assignment, readme};
use engine::build::Program;
use engine::build::rustc::{Compiler, RustcBuilder};
use engine::scene::Script;
use engine::verdict::{Criteria, Options, Status, Verdict};
use grid_games_marking::mark::{self, Mark};

use crate::{has, repo};

#[test]
fn every_step_has_a_task_gaps_and_a_new_rule() {
    let repo = &repo();
    for step in repo.games().into_iter().flat_map(|game| game.steps()) {
        let assignment = Assignment::new(repo, step, None).unwrap();
        let gapped = assignment.starting_code(repo, true).unwrap();
        let gapped: String = gapped
            .values()
            .map(|bytes| String::from_utf8_lossy(bytes))
            .collect();
        assert_eq!(
            gapped.matches("// TODO:").count(),
            assignment
                .task
                .gaps
                .iter()
                .filter(|gap| !gap.only_in_chapter)
                .count()
        );

        let is_new = |check: &Check| check.first_step() == Some(step.number);
        let has_a_new_rule = assignment.checks.iter().any(is_new);
        assert_eq!(
            has_a_new_rule,
            !assignment.task.is_visual,
            "{}",
            step.name()
        );
        let text = readme::write(repo, &assignment, false).unwrap();
        for check in assignment.checks.iter().filter(|check| is_new(check)) {
            assert!(!check.hints().is_empty(), "{} has no hint", check.name);
            has(&text, check.hints()[0]);
        }
    }
}

#[test]
fn every_part_has_a_name_a_short_title_and_checks_of_its_own() {
    let repo = &repo();
    for step in repo.games().into_iter().flat_map(|game| game.steps()) {
        let Assignment { task, checks, .. } = Assignment::new(repo, step, None).unwrap();
        assert_eq!(task.parts.is_empty(), task.is_visual, "{}", step.name());
        let mut names = BTreeSet::new();
        let mut unused: BTreeSet<&String> = checks.iter().map(|check| &check.name).collect();
        for part in &task.parts {
            let place = format!("{}, part {}", step.name(), part.name);
            let is_word =
                |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase());
            assert!(part.name.splitn(2, '_').all(is_word), "{place}: bad name");
            assert!(names.insert(&part.name), "{place}: the name is taken");
            assert!(
                (1..=50).contains(&part.title.chars().count()),
                "{place}: the title needs 1 to 50 characters"
            );
            assert!(!part.checks.is_empty(), "{place}: no checks");
            for check in &part.checks {
                assert!(
                    unused.remove(check),
                    "{place}: {check} is unknown, or listed twice"
                );
            }
        }
    }
}

#[test]
#[ignore = "builds every step twice"]
fn every_step_fails_with_gaps_passes_without_and_has_its_new_rules_in_parts() {
    let repo = &repo();
    let mut faults = Vec::new();
    for game in repo.games() {
        let compiler = Compiler::new(repo, game).unwrap();
        let mut previous: Option<Program> = None;
        for step in game.steps() {
            let assignment = Assignment::new(repo, step, None).unwrap();
            let start = previous.unwrap_or_else(|| {
                let bare_window = assignment.starting_code(repo, false).unwrap();
                compiler
                    .build(&bare_window)
                    .unwrap()
                    .into_program()
                    .unwrap()
            });
            for fault in misplaced_checks(&assignment, &start) {
                faults.push(format!("{}: {fault}", step.name()));
            }
            let mut expect = |status, code, checks: &[Check]| {
                let criteria = Criteria {
                    checks: checks.into(),
                    ..Criteria::new(&assignment, None)
                };
                let builder = RustcBuilder {
                    compiler: &compiler,
                    work: &code,
                };
                let built = OnceCell::new();
                let options = Options {
                    on_built: &|program| _ = built.set(program.clone()),
                    ..Options::default()
                };
                let verdict = Verdict::of(&builder, &criteria, &options).unwrap();
                let mark = Mark::of(code, verdict);
                if mark.status() != mark::Status::Judged(status) {
                    faults.push(crate::complaint(&step.name(), &mark));
                }
                built.into_inner()
            };
            let gapped = assignment.starting_code(repo, true).unwrap();
            let status = if assignment.task.is_visual {
                Status::Passed
            } else {
                Status::Failed
            };
            expect(status, gapped, &assignment.checks);
            let answer = assignment.answer(repo).unwrap();
            previous = expect(
                Status::Passed,
                answer,
                &with_other_seeds(&assignment.checks),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// The parts must hold exactly the checks that the previous step's game, `start`, fails.
fn misplaced_checks(assignment: &Assignment, start: &Program) -> Vec<String> {
    let profile = assignment.subject.profile();
    let rulings = judge::all(start.path(), &assignment.checks, &profile).unwrap();
    let mut faults = Vec::new();
    for (Check { name, .. }, ruling) in assignment.checks.iter().zip(rulings) {
        let mut parts = assignment.task.parts.iter();
        match (parts.any(|part| part.checks.contains(name)), ruling.holds()) {
            (true, true) => faults.push(format!(
                "{name} is in a part, but the starting code passes it"
            )),
            (false, false) => faults.push(format!(
                "{name} is in no part, but the starting code fails it"
            )),
            _ => {}
        }
    }
    faults
}

/// A check that depends on the seed would fail an answer that draws its numbers in another order.
fn with_other_seeds(checks: &[Check]) -> Vec<Check> {
    let mut all = checks.to_vec();
    for check in checks
        .iter()
        .filter(|check| matches!(check.wanted, Wanted::Output(_)))
    {
        let scene = check.script.to_string();
        assert!(
            !scene.contains("\nseed "),
            "{} pins a seed, so it is `exact`",
            check.name
        );
        all.extend((2..5).map(|seed| Check {
            script: Script::parse(&format!("seed {seed}\n{scene}")),
            ..check.clone()
        }));
    }
    all
}
