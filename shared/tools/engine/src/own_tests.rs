//! Runs the `#[test]` functions that the work has, and reads which of them failed.

use std::process::Command;

use anyhow::Result;
use checker::play::abridge;
use checker::process::{self, Limits, Output};
use checker::report::indent;

use crate::build::TestBuild;
use crate::cargo::SNAPSHOT_ROOT;
use crate::diagnostic::{self, Diagnostic};

const LIMITS: Limits = Limits::seconds(10);

#[derive(Clone, Default)]
pub enum OwnTests {
    /// There are none, or they have not been run yet.
    #[default]
    NotRun,
    Passed,
    CompileError(Diagnostic),
    Failed(Vec<TestFailure>),
}

#[derive(Clone)]
pub struct TestFailure {
    pub name: String,
    /// What it printed, which ends with its panic's place and message.
    pub output: String,
}

impl OwnTests {
    pub fn run(build: &TestBuild) -> Result<OwnTests> {
        if let Some(error) = diagnostic::first_error(&build.diagnostics) {
            return Ok(OwnTests::CompileError(error.clone()));
        }
        let mut failures = Vec::new();
        for program in &build.programs {
            let mut command = Command::new(program.path());
            // On one thread, a test's name is printed before it runs, so one that never ends is
            // known.
            command.args(["--test-threads=1", "--color=never"]);
            command.current_dir(&build.dir).env_remove("RUST_BACKTRACE");
            // `cargo course` has set these two for the course, and not for this work.
            command
                .env("CARGO_MANIFEST_DIR", &build.dir)
                .env_remove(SNAPSHOT_ROOT);
            failures.extend(read_failures(&process::run(&mut command, "", LIMITS)?));
        }
        if failures.is_empty() {
            return Ok(OwnTests::Passed);
        }
        Ok(OwnTests::Failed(failures))
    }

    /// What is wrong, in a line, and then the evidence.
    pub fn describe(&self) -> Option<(String, String)> {
        match self {
            OwnTests::NotRun | OwnTests::Passed => None,
            OwnTests::CompileError(error) => {
                Some(("Your own tests do not compile.".into(), indent(&error.text)))
            }
            OwnTests::Failed(failures) => {
                let names: Vec<&str> = failures.iter().map(|it| it.name.as_str()).collect();
                let subject = if names.len() == 1 {
                    "test fails"
                } else {
                    "tests fail"
                };
                let headline = format!("Your own {subject}: {}", names.join(", "));
                Some((headline, indent(&failures[0].output)))
            }
        }
    }
}

/// libtest has no stable format for other programs, so this reads what it prints for people.
fn read_failures(output: &Output) -> Vec<TestFailure> {
    // A test that calls `exit(0)` ends the program without a result.
    if output.succeeded() && output.stdout.contains("\ntest result: ok.") {
        return Vec::new();
    }
    let (results, _) = output
        .stdout
        .rsplit_once("\nfailures:\n")
        .unwrap_or_default();
    let mut failures = Vec::new();
    for section in results.split("\n---- ").skip(1) {
        let (name, printed) = section
            .split_once(" stdout ----\n")
            .unwrap_or((section, ""));
        let printed = printed.split("note: run with `RUST_BACKTRACE").next();
        failures.push(TestFailure {
            name: name.to_owned(),
            output: abridge(printed.unwrap_or_default().trim()),
        });
    }
    if failures.is_empty() {
        // The program was stopped or crashed, in the last test that it began.
        let mut lines = output.stdout.lines().rev();
        let last = lines.find_map(|line| line.strip_prefix("test ")?.split_once(" ... "));
        failures.push(TestFailure {
            name: last.map_or("(unknown)", |(name, _)| name).to_owned(),
            output: abridge(&output.describe_failure()),
        });
    }
    failures
}
