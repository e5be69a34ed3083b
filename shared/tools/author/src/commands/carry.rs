//! `cargo course carry`: a three-way merge of a change into the later steps.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};

use super::{indented, report};
use engine::folder::{self, Files};
use engine::repo::Repo;
use engine::step::Step;

const CONFLICT: &str = "<<<<<<< ";

#[derive(clap::Args)]
pub struct Args {
    /// The step that you have changed
    step: String,
}

/// The change goes from each step to the next, so each merge is between near neighbours.
pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let from = Step::named(repo, &args.step)?;
    let mut change = Change {
        from,
        base: committed(repo, from)?,
        changed: from.files(repo)?,
    };
    ensure!(
        change.base != change.changed,
        "{} has no uncommitted changes to carry",
        from.name()
    );
    let later = Step::of(repo, from.game).split_off(from.number as usize);
    for &step in [from].iter().chain(&later) {
        ensure_no_conflict(repo, step)?;
    }
    if later.is_empty() {
        let name = from.name();
        report(
            out,
            format!("{name} is the last step, so there is nowhere to carry to."),
        );
    }
    for step in later {
        let before = step.files(repo)?;
        let conflicts = change.apply(repo, step, &before, out)?;
        ensure!(
            conflicts.is_empty(),
            "the change conflicts with {0}:\n{1}\n\
             Later steps are untouched. Resolve it, then run `cargo course carry {0}`.",
            step.name(),
            indented(&conflicts.join("\n")),
        );
        change = Change {
            from: step,
            base: before,
            changed: step.files(repo)?,
        };
    }
    Ok(())
}

/// One step's files, before and after a change.
struct Change {
    from: Step,
    base: Files,
    changed: Files,
}

impl Change {
    /// Merges the change into a step that has these files. Returns a line about each conflict.
    fn apply(
        &self,
        repo: &Repo,
        step: Step,
        files: &Files,
        out: &mut dyn Write,
    ) -> Result<Vec<String>> {
        let mut conflicts = Vec::new();
        let paths: BTreeSet<&String> = self.base.keys().chain(self.changed.keys()).collect();
        for file in paths {
            let path = format!("{}/{file}", step.folder());
            let ours = files.get(file);
            let base = self.base.get(file);
            let theirs = self.changed.get(file);
            if base == theirs || ours == theirs {
                continue;
            }
            let merged = match (ours, theirs) {
                _ if ours == base => theirs.cloned(),
                (Some(ours), Some(theirs)) if str::from_utf8(ours).is_ok() => {
                    let base = base.map_or(&[][..], Vec::as_slice);
                    Some(merge([ours, base, theirs], step, self.from)?)
                }
                _ => {
                    conflicts.push(format!(
                        "{path}: left alone, as it cannot be merged with {}'s",
                        self.from.name()
                    ));
                    continue;
                }
            };
            if merged.as_ref() == ours {
                continue;
            }
            replace(&repo.path(&path), merged.as_deref())?;
            let lines = conflict_lines(merged.as_deref().unwrap_or_default());
            if lines.is_empty() {
                let verb = if merged.is_some() {
                    "changed"
                } else {
                    "removed"
                };
                report(out, format!("{verb} {path}"));
            }
            for line in lines {
                conflicts.push(format!(
                    "{path}:{line}: both versions are there, between markers"
                ));
            }
        }
        Ok(conflicts)
    }
}

fn ensure_no_conflict(repo: &Repo, step: Step) -> Result<()> {
    for (file, bytes) in step.files(repo)? {
        if let Some(line) = conflict_lines(&bytes).first() {
            let folder = step.folder();
            bail!("{folder}/{file}:{line}: resolve this conflict first");
        }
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
    let stderr = String::from_utf8_lossy(&listing.stderr);
    ensure!(
        listing.status.success(),
        "`carry` needs a git checkout with a commit: {}",
        stderr.trim()
    );
    let mut files = Files::new();
    for file in String::from_utf8(listing.stdout)?.split_terminator('\0') {
        let blob = git(&dir, &["cat-file", "blob", &format!("HEAD:./{file}")])?;
        ensure!(
            blob.status.success(),
            "git cannot read {}/{file}",
            step.folder()
        );
        engine::folder::add_file(&mut files, file, blob.stdout);
    }
    ensure!(
        !files.is_empty(),
        "{} has never been committed, so its changes are not known",
        step.name()
    );
    Ok(files)
}

/// Runs `git merge-file` on a file's versions: that in `step`, the base, and that in `from`.
fn merge(versions: [&[u8]; 3], step: Step, from: Step) -> Result<Vec<u8>> {
    // Not under `target`: Cargo cannot say where that is while a manifest is half changed.
    let dir = &std::env::temp_dir().join(format!("course-carry-{}", std::process::id()));
    std::fs::create_dir(dir)?;
    let labels = [step.name(), "before the change".to_owned(), from.name()];
    let mut args = vec!["merge-file", "--stdout"];
    for label in &labels {
        args.extend(["-L", label]);
    }
    for (file, bytes) in ["ours", "base", "theirs"].into_iter().zip(versions) {
        folder::write(&dir.join(file), bytes)?;
        args.push(file);
    }
    let merged = git(dir, &args);
    std::fs::remove_dir_all(dir)?;
    let merged = merged?;
    // Its status is the number of conflicts, up to 127.
    if !matches!(merged.status.code(), Some(0..=127)) {
        let stderr = String::from_utf8_lossy(&merged.stderr);
        bail!("git could not merge: {stderr}");
    }
    Ok(merged.stdout)
}

/// Writes or removes a file, keeping the line ends that it had.
fn replace(path: &Path, contents: Option<&[u8]>) -> Result<()> {
    let Some(contents) = contents else {
        return Ok(std::fs::remove_file(path)?);
    };
    let has_crlf = std::fs::read_to_string(path).is_ok_and(|text| text.contains("\r\n"));
    match str::from_utf8(contents) {
        Ok(text) if has_crlf => folder::save(path, text.replace('\n', "\r\n")),
        _ => folder::save(path, contents),
    }
}

fn conflict_lines(bytes: &[u8]) -> Vec<usize> {
    let lines = str::from_utf8(bytes).unwrap_or_default().lines().zip(1..);
    lines
        .filter(|(line, _)| line.starts_with(CONFLICT))
        .map(|(_, number)| number)
        .collect()
}
