//! Asks cargo-mutants for its changes to a step.

use std::collections::BTreeSet;

use anyhow::Result;
use engine::assignment::Assignment;
use engine::repo::Repo;
use serde::Deserialize;

use crate::trial::Mutant;

/// One item of `cargo mutants --list --json`.
#[derive(Deserialize)]
struct Listed {
    name: String,
    file: String,
    span: Span,
    replacement: String,
}

#[derive(Deserialize)]
struct Span {
    start: Position,
    end: Position,
}

/// Both count from 1, and the column is in characters.
#[derive(Deserialize)]
struct Position {
    line: usize,
    column: usize,
}

impl Position {
    fn byte_offset(&self, lines: &[&str]) -> usize {
        let above: usize = lines[..self.line - 1]
            .iter()
            .map(|line| line.len() + 1)
            .sum();
        let before = lines[self.line - 1].chars().take(self.column - 1);
        above + before.map(char::len_utf8).sum::<usize>()
    }
}

/// The part of `.cargo/mutants.toml` that is needed here.
#[derive(Deserialize)]
struct Config {
    exclude_globs: Vec<String>,
}

/// Each change to a line that the step brings in, in cargo-mutants' order.
pub fn mutants(repo: &Repo, assignment: &Assignment) -> Result<Vec<Mutant>> {
    let step = assignment.subject.step_for("mutants")?;
    let mut list = engine::cargo::command(&repo.root);
    list.arg("mutants");
    // What is no rule in a finished game is none in its earlier steps.
    let path = ".cargo/mutants.toml";
    let config: Config = engine::repo::parse_toml(path, &repo.read(path)?)?;
    for glob in config.exclude_globs {
        let game = format!("steps/{}_", step.game.unwrap().name());
        if glob.starts_with(&game) || glob.starts_with("steps/*/") {
            list.args(["--exclude", glob.rsplit('/').next().unwrap()]);
        }
    }
    let listed = list
        .args(["--no-config", "--list", "--json", "--package", &step.name()])
        .output()?;
    assert!(
        listed.status.success(),
        "this needs `cargo install cargo-mutants`: {listed:?}"
    );
    let old = assignment.starting_code(repo, false)?;
    let answer = assignment.answer(repo)?;
    let mut mutants = Vec::new();
    for mutant in serde_json::from_slice::<Vec<Listed>>(&listed.stdout)? {
        let path = &mutant.file[step.folder().len() + 1..];
        let text = str::from_utf8(&answer[path])?;
        let lines: Vec<&str> = text.lines().collect();
        let old = String::from_utf8_lossy(old.get(path).map_or(&[], Vec::as_slice));
        let old: BTreeSet<&str> = old.lines().map(str::trim).collect();
        let Span { start, end } = &mutant.span;
        let changed_lines = &lines[start.line - 1..end.line];
        if changed_lines.iter().all(|line| old.contains(line.trim())) {
            continue;
        }
        let mut text = text.to_owned();
        let span = start.byte_offset(&lines)..end.byte_offset(&lines);
        text.replace_range(span, &mutant.replacement);
        let mut code = answer.clone();
        code.insert(path.into(), text.into());
        let name = mutant.name.trim_start_matches("steps/").to_owned();
        mutants.push(Mutant { name, code });
    }
    Ok(mutants)
}
