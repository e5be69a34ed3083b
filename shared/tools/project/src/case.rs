//! Runs the program on a stage's cases.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use checker::process::{self, Limits};
use checker::report::{quoted, wrap};
use engine::folder;

use crate::compare;
use crate::stage::{Case, Run, Stage};

const LIMITS: Limits = Limits {
    output: 1 << 20,
    ..Limits::seconds(3)
};

/// The report on the first case that fails. That case's files are left in `dir`.
pub fn first_failure(stage: &Stage, program: &Path, dir: &Path) -> Result<Option<String>> {
    for case in &stage.cases {
        fs::remove_dir_all(dir)?;
        fs::create_dir(dir)?;
        for (name, text) in stage.files.iter().chain(&case.files) {
            folder::write(&dir.join(name), text)?;
        }
        if let Some(evidence) = try_case(case, program, dir)? {
            let mut report = format!("{}\n{evidence}", wrap(&format!("Rule: {}", case.rule)));
            if !stage.files.is_empty() || !case.files.is_empty() {
                let here = std::env::current_dir()?;
                let dir = dir.strip_prefix(here).unwrap_or(dir);
                report += &format!("The files of this test are in {}\n", dir.display());
            }
            return Ok(Some(report));
        }
    }
    Ok(None)
}

/// If the case fails: the commands that were run, and what is wrong after the last of them.
fn try_case(case: &Case, program: &Path, dir: &Path) -> Result<Option<String>> {
    let mut commands = String::new();
    for run in &case.runs {
        commands += &command_line(program, run);
        let mut command = Command::new(program);
        command.args(&run.args).current_dir(dir);
        command.env_remove("RUST_BACKTRACE");
        let output = process::run(&mut command, &run.stdin, LIMITS)?;
        if let Some(finding) = compare::run(run, &output) {
            return Ok(Some(format!("{commands}\n{finding}")));
        }
    }
    let finding = case.after.iter().find_map(|(name, expected)| {
        let Ok(bytes) = fs::read(dir.join(name)) else {
            return Some(format!("Afterwards, there is no file {name}.\n"));
        };
        compare::file(name, expected, &String::from_utf8_lossy(&bytes))
    });
    Ok(finding.map(|finding| format!("{commands}\n{finding}")))
}

fn command_line(program: &Path, run: &Run) -> String {
    let mut line = format!("    {}", program.file_stem().unwrap_or_default().display());
    for arg in &run.args {
        line += &format!(" {}", quoted(arg));
    }
    if !run.stdin.is_empty() {
        line += &format!("    (input: {:?})", run.stdin);
    }
    line + "\n"
}
