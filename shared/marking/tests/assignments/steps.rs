//! Every step, as an assignment.

use std::fs::File;
use std::path::Path;

use checker::check::{Check, Wanted};
use course::assignment::{Assignment, readme};
use course::game::Game;
use course::scene::Script;
use course::{cargo, repo::files_under};
use grid_games_marking::compiler::Compiler;
use grid_games_marking::mark::Mark;

use crate::{Folder, has, repo, run};

#[test]
fn every_step_has_a_task_gaps_and_a_new_rule() {
    let repo = &repo();
    for step in crate::repo()
        .games()
        .into_iter()
        .flat_map(|game| game.steps())
    {
        let assignment = Assignment::new(repo, step, None).unwrap();
        let gapped = assignment.starting_code(repo, true).unwrap();
        let gapped: String = gapped
            .values()
            .map(|bytes| String::from_utf8_lossy(bytes))
            .collect();
        assert_eq!(
            gapped.matches("// TODO:").count(),
            assignment.task.gaps.len()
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

fn assignments(game: Game) -> Vec<Assignment> {
    let steps = game.steps().into_iter();
    steps
        .map(|step| Assignment::new(&repo(), step, None).unwrap())
        .collect()
}

/// Runs a started project's own `cargo test`.
fn cargo_test(dir: &Path, status: i32) -> String {
    // Every project has the same kit. Dated as the checkout's, it is built only once.
    for file in files_under(&dir.join("course")) {
        if let Ok(original) = std::fs::metadata(repo().path("shared").join(&file)) {
            let copy = File::options()
                .write(true)
                .open(dir.join("course").join(file));
            copy.unwrap()
                .set_modified(original.modified().unwrap())
                .unwrap();
        }
    }
    let mut test = cargo::command(dir);
    test.args(["test", "--locked", "--test", "checks"]);
    test.env(
        "CARGO_TARGET_DIR",
        repo().target().unwrap().join("course/started"),
    );
    run(test.env("CARGO_INCREMENTAL", "0"), dir, status)
}

#[test]
#[ignore = "builds every step with Cargo"]
fn every_started_project_builds_by_itself_and_fails_its_checks() {
    for game in crate::repo().games() {
        let assignments = assignments(game);
        for Assignment { step, task, .. } in &assignments {
            let folder = Folder::new(game.name());
            folder.course(0, &["start", &step.name(), "new"]);
            let moved = folder.path("moved");
            std::fs::rename(folder.path("new"), &moved).unwrap();
            let printed = cargo_test(&moved, i32::from(!task.is_visual));
            assert_eq!(printed.contains("Not yet: "), !task.is_visual, "{printed}");
            assert!(!printed.contains("warning"), "{printed}");
            if step.number as usize == assignments.len() {
                folder.course(0, &["catch-up", "moved", "--answer"]);
                has(&cargo_test(&moved, 0), "Well done");
            }
        }
    }
}

#[test]
#[ignore = "builds every step twice"]
fn every_step_fails_with_gaps_and_passes_without() {
    let repo = &repo();
    let mut faults = Vec::new();
    for game in crate::repo().games() {
        let compiler = Compiler::new(repo, game).unwrap();
        for assignment in assignments(game) {
            let mut expect = |status, code, checks: &[Check]| {
                let mark = Mark::new(code, &compiler, checks, None).unwrap();
                if mark.status() != status {
                    faults.push(crate::complaint(&assignment.step.name(), &mark, checks));
                }
            };
            let gapped = assignment.starting_code(repo, true).unwrap();
            let status = if assignment.task.is_visual {
                "passed"
            } else {
                "failed"
            };
            expect(status, gapped, &assignment.checks);
            let answer = assignment.answer(repo).unwrap();
            expect("passed", answer, &with_other_seeds(&assignment.checks));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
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
