//! `cargo course carry`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgMatches, arg};

use super::report;
use course::repo::{self, Repo};
use course::step::{Files, Step};

const CONFLICT: &str = "<<<<<<< ";

pub fn command() -> clap::Command {
    clap::Command::new("carry")
        .about("Merge a step's uncommitted changes into the later steps of its game")
        .arg(arg!(<STEP> "The step that you have changed"))
}

/// The change goes from each step to the next, so each merge is between near neighbours.
pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let mut from = Step::named(repo, args.get_one::<String>("STEP").expect("required"))?;
    let (mut base, mut changed) = (committed(repo, from)?, from.files(repo)?);
    ensure!(
        base != changed,
        "{} has no uncommitted changes to carry",
        from.name()
    );
    let later = Step::of(repo, from.game).split_off(from.number as usize);
    for step in [from].iter().chain(&later) {
        for (file, bytes) in step.files(repo)? {
            if let Some(line) = conflict_lines(&bytes).first() {
                bail!(
                    "{}/{file}:{line}: settle this conflict first",
                    step.folder()
                );
            }
        }
    }
    if later.is_empty() {
        report(
            out,
            format!(
                "{} is the last step, so there is nowhere to carry to.",
                from.name()
            ),
        );
    }
    for step in later {
        let before = step.files(repo)?;
        let mut conflicts = Vec::new();
        for file in base.keys().chain(changed.keys()).collect::<BTreeSet<_>>() {
            let path = format!("{}/{file}", step.folder());
            let (ours, base, theirs) = (before.get(file), base.get(file), changed.get(file));
            if base == theirs || ours == theirs {
                continue;
            }
            let merged = match (ours, theirs) {
                _ if ours == base => theirs.cloned(),
                (Some(ours), Some(theirs)) if str::from_utf8(ours).is_ok() => {
                    let base = base.map_or(&[][..], Vec::as_slice);
                    Some(merge([ours, base, theirs], [step, from])?)
                }
                _ => {
                    conflicts.push(format!(
                        "{path}: left alone, as it cannot be merged with {}'s",
                        from.name()
                    ));
                    continue;
                }
            };
            if merged.as_ref() != ours {
                replace(&repo.path(&path), merged.as_deref())?;
                let lines = conflict_lines(merged.as_deref().unwrap_or_default());
                if lines.is_empty() {
                    report(
                        out,
                        format!(
                            "{} {path}",
                            if merged.is_some() {
                                "changed"
                            } else {
                                "removed"
                            }
                        ),
                    );
                }
                conflicts.extend(lines.iter().map(|line| {
                    format!("{path}:{line}: both versions are there, between markers")
                }));
            }
        }
        ensure!(
            conflicts.is_empty(),
            "the change conflicts with {0}:\n{1}\nLater steps are untouched. Settle it, then run `cargo course carry {0}`.",
            step.name(),
            super::indented(&conflicts.join("\n")),
        );
        (from, base, changed) = (step, before, step.files(repo)?);
    }
    Ok(())
}

fn git(dir: &Path, args: &[&str]) -> Result<Output> {
    Command::new("git")
        .current_dir(dir)
        .args(args)
        .output()
        .context("`carry` needs git")
}

/// The step as it was last committed.
fn committed(repo: &Repo, step: Step) -> Result<Files> {
    let dir = repo.path(&step.folder());
    let listing = git(&dir, &["ls-tree", "-r", "-z", "--name-only", "HEAD"])?;
    let complaint = String::from_utf8_lossy(&listing.stderr);
    ensure!(
        listing.status.success(),
        "`carry` needs a git checkout with a commit: {}",
        complaint.trim()
    );
    let mut files = Files::new();
    for file in String::from_utf8(listing.stdout)?.split_terminator('\0') {
        let blob = git(&dir, &["cat-file", "blob", &format!("HEAD:./{file}")])?;
        ensure!(
            blob.status.success(),
            "git cannot read {}/{file}",
            step.folder()
        );
        course::step::add_file(&mut files, file, blob.stdout);
    }
    ensure!(
        !files.is_empty(),
        "{} has never been committed, so its changes are not known",
        step.name()
    );
    Ok(files)
}

fn merge(versions: [&[u8]; 3], [step, from]: [Step; 2]) -> Result<Vec<u8>> {
    // Not under `target`: Cargo cannot say where that is while a manifest is half changed.
    let dir = &std::env::temp_dir().join(format!("course-carry-{}", std::process::id()));
    std::fs::create_dir(dir)?;
    let files = ["ours", "base", "theirs"];
    for (file, bytes) in files.iter().zip(versions) {
        repo::write(&dir.join(file), bytes)?;
    }
    let labels = [
        "-L",
        &step.name(),
        "-L",
        "before the change",
        "-L",
        &from.name(),
    ];
    let merged = git(
        dir,
        &[&["merge-file", "--stdout"], &labels[..], &files].concat(),
    );
    std::fs::remove_dir_all(dir)?;
    let merged = merged?;
    // Its status is the number of conflicts, up to 127.
    let worked = merged
        .status
        .code()
        .is_some_and(|code| (0..=127).contains(&code));
    ensure!(
        worked,
        "git could not merge: {}",
        String::from_utf8_lossy(&merged.stderr)
    );
    Ok(merged.stdout)
}

/// Writes or removes a file, keeping the line ends that it had.
fn replace(path: &Path, contents: Option<&[u8]>) -> Result<()> {
    let Some(contents) = contents else {
        return Ok(std::fs::remove_file(path)?);
    };
    let has_crlf = std::fs::read_to_string(path).is_ok_and(|text| text.contains("\r\n"));
    match str::from_utf8(contents) {
        Ok(text) if has_crlf => crate::save(path, text.replace('\n', "\r\n")),
        _ => crate::save(path, contents),
    }
}

fn conflict_lines(bytes: &[u8]) -> Vec<usize> {
    let lines = str::from_utf8(bytes).unwrap_or_default().lines().zip(1..);
    lines
        .filter(|(line, _)| line.starts_with(CONFLICT))
        .map(|(_, number)| number)
        .collect()
}
