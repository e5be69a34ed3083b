//! Every step, as an assignment.

use std::fs::File;
use std::time::SystemTime;

use checker::check::{Check, Wanted};
use checker::judge::{self, Verdict};
use grid_games_course::assignment::compiler::Compiler;
use grid_games_course::assignment::mark::Mark;
use grid_games_course::assignment::{Assignment, checks, readme};
use grid_games_course::step::{Game, Step};
use grid_games_course::{cargo, repo::files_under};

use crate::{Folder, has, repo, run};

#[test]
fn every_step_has_a_task_gaps_and_a_new_rule() {
    let repo = &repo();
    for step in Game::ALL
        .into_iter()
        .flat_map(|game| Step::of(repo, Some(game)))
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

        let is_new = |check: &Check| checks::first_step(check) == Some(step.number);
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

/// The started project builds by itself and fails; so does the one with gaps; and ours passes.
fn prove(game: Game) {
    let repo = &repo();
    let compiler = Compiler::new(repo, game).unwrap();
    for step in Step::of(repo, Some(game)) {
        let (name, folder) = (&step.name(), Folder::new(game.name()));
        let assignment = Assignment::new(repo, step, None).unwrap();
        let cargo_test = |status| {
            let mut test = cargo::command(&folder.0);
            test.args(["test", "--locked", "--test", "checks"])
                .env("CARGO_INCREMENTAL", "0");
            run(
                test.env("CARGO_TARGET_DIR", repo.target().join("course/started")),
                &folder.path("moved"),
                status,
            )
        };
        folder.course(0, &["start", name, "new"]);
        std::fs::rename(folder.path("new"), folder.path("moved")).unwrap();
        // Every project has the same kit. Dated as the checkout's, it is built only once.
        for file in files_under(&folder.path("moved/course")) {
            let original = std::fs::metadata(repo.path("shared").join(&file));
            let time = original
                .and_then(|about| about.modified())
                .unwrap_or(SystemTime::UNIX_EPOCH);
            let copy = File::options()
                .write(true)
                .open(folder.path("moved/course").join(file));
            copy.unwrap().set_modified(time).unwrap();
        }
        let is_visual = assignment.task.is_visual;
        let printed = cargo_test(i32::from(!is_visual));
        has(&printed, if is_visual { "" } else { "Not yet: " });
        assert!(!printed.contains("warning"), "{printed}");

        let gapped = assignment.starting_code(repo, true).unwrap();
        let mark = Mark::new(name.clone(), Ok(gapped), &compiler, &assignment.checks).unwrap();
        let feedback = mark.feedback(&assignment.checks, &Default::default());
        assert_eq!(
            mark.status(),
            if is_visual { "passed" } else { "failed" },
            "{name}\n{feedback}"
        );

        folder.course(0, &["catch-up", "moved", "--answer"]);
        has(&cargo_test(0), "Well done");
        holds_with_any_seed(&assignment, &compiler);
    }
}

/// A check that depends on the seed would fail an answer that draws its numbers in another order.
fn holds_with_any_seed(assignment: &Assignment, compiler: &Compiler) {
    let built = compiler
        .build(&assignment.answer(&repo()).unwrap())
        .unwrap();
    let mut reseeded = Vec::new();
    for check in &assignment.checks {
        let scene = check.script.text();
        assert!(
            !scene.contains("\nseed "),
            "{} pins a seed, so it is `exact`",
            check.name
        );
        for seed in (2..6).filter(|_| matches!(check.wanted, Wanted::Output(_))) {
            let mut copy = check.clone();
            copy.script = checker::script::Script::parse(&format!("seed {seed}\n{scene}"));
            copy.slack = 0;
            reseeded.push(copy);
        }
    }
    let verdicts = judge::all(built.program.as_ref().unwrap(), &reseeded).unwrap();
    let failed = reseeded
        .iter()
        .zip(verdicts)
        .filter(|(_, verdict)| !Verdict::holds(verdict));
    let failed: Vec<&String> = failed.map(|(check, _)| &check.name).collect();
    assert!(
        failed.is_empty(),
        "in {}, {failed:?} depend on the seed",
        assignment.step.name()
    );
}

/// One after another, since they share a build folder.
#[test]
#[ignore = "builds every step four times"]
fn every_started_project_builds_and_fails_and_our_answer_passes() {
    Game::ALL.into_iter().for_each(prove);
}
