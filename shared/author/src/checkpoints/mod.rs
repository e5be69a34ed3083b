//! Builds a chapter's checkpoints, and holds each to what the page says of it.
//!
//! [`build`] makes the programs, [`prove`] runs them, and [`cache`] keeps the findings for as long
//! as nothing that they rest on has changed. [`window`] is for programs that take no scenes.

mod build;
pub mod cache;
mod prove;
pub mod window;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail};
use course::assignment::checks;
use course::checkpoint::chapter::Chapter;
use course::checkpoint::record::{self, Record};
use course::repo::{self, Repo};
use course::step::Step;

use crate::picture::Picture;
use crate::shot;
use crate::workbench::Workbench;
use cache::Cache;
use prove::Prover;

pub const PICTURES: &str = "book/src/checkpoints";

pub fn picture_path(step: Step, number: usize) -> String {
    format!("{PICTURES}/{}-{number}.png", step.name())
}

/// What a checkpoint that keeps its word was seen to do.
pub struct Findings {
    pub record: Record,
    pub picture: Option<PathBuf>,
}

pub struct Examiner<'a> {
    pub repo: &'a Repo,
    /// Cargo builds one thing at a time, so one step is proved while another is built.
    pub bench: Mutex<Workbench<'a>>,
    pub cache: Cache,
    /// Whether to store what is found, or only to check what is stored.
    pub write: bool,
}

impl Examiner<'_> {
    /// For each checkpoint, whether anything was stored anew, or why it fails.
    pub fn examine(&self, chapter: &Chapter) -> Result<Vec<Result<bool>>> {
        let (repo, step) = (self.repo, chapter.step);
        let stored = match record::load(repo, step) {
            Err(_) if self.write => Vec::new(),
            stored => stored?,
        };
        let (mut verdicts, mut records) = (Vec::new(), Vec::new());
        for (index, findings) in self.findings(chapter)?.into_iter().enumerate() {
            let mut record = stored.get(index).cloned();
            let picture = repo.path(&picture_path(step, index + 1));
            verdicts.push(findings.and_then(|found| self.keep_fresh(found, &mut record, &picture)));
            records.push(record.unwrap_or_default());
        }
        let spare = (records.len() + 1..=stored.len()).map(|number| picture_path(step, number));
        if !self.write {
            if stored.len() > records.len() {
                let fault = anyhow!(
                    "{} has more checkpoints than the chapter",
                    record::path(step)
                );
                match verdicts.last_mut() {
                    Some(last @ Ok(_)) => *last = Err(fault),
                    Some(Err(_)) => {}
                    None => return Err(fault),
                }
            }
        } else if records != stored {
            for path in spare
                .map(|path| repo.path(&path))
                .filter(|path| path.exists())
            {
                std::fs::remove_file(path)?;
            }
            repo::write(&repo.path(&record::path(step)), record::to_toml(&records))?;
        }
        Ok(verdicts)
    }

    fn findings(&self, chapter: &Chapter) -> Result<Vec<Result<Findings>>> {
        let rules = match chapter.step.game {
            Some(_) => checks::ours(self.repo, chapter.step)?,
            None => Vec::new(),
        };
        let prover = Prover {
            repo: self.repo,
            chapter,
            rules: &rules,
            dir: &self.cache.work_folder(chapter.step),
            shots: Default::default(),
        };
        let numbers = 1..=chapter.checkpoints.len();
        let keys: Vec<u64> = numbers.clone().map(|number| prover.key(number)).collect();
        let mut known: Vec<_> = keys.iter().map(|&key| self.cache.get(key)).collect();
        for number in numbers
            .clone()
            .filter(|&number| prover.wants_retaking(number))
        {
            known[number - 1] = None;
        }
        let unknown = numbers.clone().filter(|number| known[number - 1].is_none());
        let wanted: BTreeSet<usize> = unknown.flat_map(|number| prover.needs(number)).collect();
        let programs = match wanted.is_empty() {
            true => build::Programs::new(),
            false => {
                let bench = self.bench.lock().expect("no panic while held");
                build::all(&bench, chapter, &wanted, prover.dir)
            }
        };
        let findings = numbers.zip(known).map(|(number, known)| match known {
            Some(findings) => Ok(findings),
            None => {
                let (record, picture) = prover.prove(number, &programs)?;
                self.cache.put(keys[number - 1], record, picture)
            }
        });
        let findings = findings.collect();
        if prover.dir.exists() {
            std::fs::remove_dir_all(prover.dir)?;
        }
        Ok(findings)
    }

    /// Holds what is stored to what was found. If it is stale, `write` replaces it, and returns true.
    fn keep_fresh(
        &self,
        found: Findings,
        stored: &mut Option<Record>,
        picture: &Path,
    ) -> Result<bool> {
        let fresh = found.record;
        let taken_from = stored.as_ref().and_then(|it| it.taken_from.as_ref());
        // A run by the clock is never the same twice, so it stands for as long as its code does.
        let stands = taken_from.is_some() && taken_from == fresh.taken_from.as_ref();
        let mut is_new = match &found.picture {
            Some(_) if stands && picture.is_file() => false,
            Some(path) if std::fs::read(path).ok() == std::fs::read(picture).ok() => false,
            Some(path) => shot::keep_fresh(&Picture::load(path)?, picture, self.write)?,
            None if !picture.exists() => false,
            None if self.write => std::fs::remove_file(picture).map(|()| true)?,
            None => bail!("it has a stored picture, and claims none"),
        };
        let fresh = match stored.as_ref().filter(|_| stands) {
            Some(old) => Record {
                printed: old.printed.clone(),
                ..fresh
            },
            None => fresh,
        };
        if self.write {
            is_new |= stored.as_ref() != Some(&fresh);
            *stored = Some(fresh);
        } else if let Some(what) =
            staleness(stored.as_ref().context("nothing is stored for it")?, &fresh)
        {
            bail!("what is stored of {what} is stale. It is now:{}", {
                let toml = record::to_toml(&[fresh]);
                toml.split_once("# 1")
                    .map_or(String::new(), |(_, rest)| rest.to_owned())
            });
        }
        Ok(is_new)
    }
}

/// Another compiler may word its warnings differently, or group them differently.
fn staleness(stored: &Record, fresh: &Record) -> Option<&'static str> {
    let kinds = |record: &Record| -> BTreeSet<(String, String)> {
        let warnings = record.warnings.iter().cloned();
        warnings
            .map(|warning| (warning.lint, warning.file))
            .collect()
    };
    let faults = [
        (kinds(stored) != kinds(fresh), "its warnings"),
        (stored.rules != fresh.rules, "its rules"),
        (stored.printed != fresh.printed, "what it prints"),
        (stored.taken_from != fresh.taken_from, "its run"),
    ];
    faults
        .into_iter()
        .find_map(|(is_stale, what)| is_stale.then_some(what))
}
