//! Verdicts on a game that is a shell script.

use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use anyhow::Result;
use checker::check::Check;
use checker::judge::Outcome;
use scene::Shown;
use scene::protocol::Report;

use crate::build::{Build, Builder, TempFolder, TestBuild};
use crate::diagnostic::Diagnostic;
use crate::folder;
use crate::verdict::{Criteria, Options, Status, Verdict};

/// A game that runs these commands, or one that does not compile.
struct Script(Option<String>);

impl Builder for Script {
    fn build(&self) -> Result<Build> {
        let Some(commands) = &self.0 else {
            return Ok(Build {
                diagnostics: vec![Diagnostic::error("expected `;`".into())],
                ..Build::default()
            });
        };
        let folder = TempFolder::new(&std::env::temp_dir())?;
        // `cp` writes the program, because a file that this process has just written may still be
        // open in another test's child, and then it cannot be run.
        folder::write(&folder.0.join("script"), format!("#!/bin/sh\n{commands}\n"))?;
        let path = folder.0.join("game");
        let mut copy = std::process::Command::new("cp");
        copy.arg(folder.0.join("script")).arg(&path).status()?;
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755))?;
        Ok(Build {
            program: Some(folder.into_program(path)),
            ..Build::default()
        })
    }

    fn build_tests(&self) -> Result<Option<TestBuild>> {
        Ok(None)
    }
}

/// Commands that report a scene which ends with this score.
fn scoring(score: u32) -> String {
    let shown = Shown::parse_all(&format!("score {score}")).remove(0);
    let lines = Report::Show(shown).to_line() + &Report::Ended(0).to_line();
    format!("printf '%s' '{lines}'")
}

fn judge(script: Option<String>, threads: usize) -> Verdict {
    let check = |number| Check::expecting(&format!("rule{number}"), "show score", "score 1");
    let checks: Result<Arc<[Check]>> = (1..=6).map(check).collect();
    let criteria = Criteria {
        checks: checks.unwrap(),
        profile: Default::default(),
        unseen: None,
        for_a_person: Vec::new(),
        is_only_visual: false,
    };
    let options = Options {
        threads,
        ..Options::default()
    };
    Verdict::of(&Script(script), &criteria, &options).unwrap()
}

#[test]
fn each_kind_of_work_gets_its_status() {
    let cases = [
        (Some(scoring(1)), Status::Passed, 6),
        (Some(scoring(2)), Status::Failed, 0),
        (Some("exit 0".into()), Status::Unwired, 0),
        (Some("exit 101".into()), Status::Panic, 0),
        (None, Status::CompileError, 0),
    ];
    for (script, status, held) in cases {
        let verdict = judge(script, 2);
        assert_eq!((verdict.status(), verdict.held()), (status, held));
    }
}

#[test]
fn three_runaways_stop_the_judging_on_any_number_of_threads() {
    for threads in [1, 4] {
        let verdict = judge(
            Some("exec yes a game that never stops printing its lines".into()),
            threads,
        );
        assert_eq!(verdict.status(), Status::TooMuchOutput);
        let rulings = verdict.rulings.iter();
        let was_run = rulings.map(|it| !matches!(it.outcome, Outcome::NotRun));
        let was_run: Vec<bool> = was_run.collect();
        assert_eq!(was_run, [true, true, true, false, false, false]);
    }
}
