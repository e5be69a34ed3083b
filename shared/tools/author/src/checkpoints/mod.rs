//! Builds a chapter's checkpoints, and verifies what the page says of each.
//!
//! [`build`] makes the programs, [`prove`] runs them, and [`cache`] keeps the findings for as long
//! as their inputs are unchanged. [`window`] is for programs that take no scenes.

mod build;
pub mod cache;
mod prove;
pub mod window;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail};
use checker::check::Check;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::record::{self, Record};
use engine::folder;
use engine::names;
use engine::repo::Repo;
use engine::step::Step;
use engine::task::checks;

use crate::picture::Picture;
use crate::shot;
use crate::workbench::Workbench;
use cache::Cache;
use prove::Prover;

pub const PICTURES: &str = "book/src/checkpoints";

pub fn picture_path(step: Step, number: usize) -> String {
    format!("{PICTURES}/{}-{number}.png", step.name())
}

pub fn find_rule<'a>(rules: &'a [Check], name: &str) -> Result<&'a Check> {
    let rule = rules.iter().find(|rule| rule.name == name);
    rule.ok_or_else(|| names::unknown("rule", name, rules.iter().map(|rule| &rule.name)))
}

/// What a checkpoint was seen to do, once its claim was proved.
pub struct Findings {
    pub record: Record,
    pub picture: Option<PathBuf>,
}

pub struct Verifier<'a> {
    pub repo: &'a Repo,
    /// Cargo builds one thing at a time, so one step is proved while another is built.
    pub bench: Mutex<Workbench<'a>>,
    pub cache: Cache,
    /// Whether to store what is found, or only to check what is stored.
    pub write: bool,
}

impl Verifier<'_> {
    /// For each checkpoint, whether anything was stored anew, or why it fails.
    pub fn verify(&self, chapter: &Chapter) -> Result<Vec<Result<bool>>> {
        let step = chapter.step;
        let stored = match record::load(self.repo, step) {
            Err(_) if self.write => Vec::new(),
            stored => stored?,
        };
        let picture = |number| self.repo.path(&picture_path(step, number));
        let mut results = Vec::new();
        let mut records = Vec::new();
        for (index, findings) in self.findings(chapter)?.into_iter().enumerate() {
            let mut record = stored.get(index).cloned();
            let picture = picture(index + 1);
            results.push(findings.and_then(|it| self.check_or_update(it, &mut record, &picture)));
            records.push(record.unwrap_or_default());
        }
        let path = record::path(step);
        if self.write && records != stored {
            let unused = (records.len() + 1..=stored.len()).map(picture);
            for picture in unused.filter(|picture| picture.exists()) {
                std::fs::remove_file(picture)?;
            }
            folder::write(&self.repo.path(&path), record::to_toml(&records))?;
        } else if stored.len() > records.len() {
            let fault = anyhow!("{path} has more checkpoints than the chapter");
            match results.last_mut() {
                Some(last @ Ok(_)) => *last = Err(fault),
                Some(Err(_)) => {}
                None => return Err(fault),
            }
        }
        Ok(results)
    }

    fn findings(&self, chapter: &Chapter) -> Result<Vec<Result<Findings>>> {
        let rules = match chapter.step.game {
            Some(_) => checks::of_chapter(self.repo, chapter.step)?,
            None => Vec::new(),
        };
        let prover = Prover {
            repo: self.repo,
            chapter,
            rules: &rules,
            dir: &self.cache.work_folder(chapter.step),
            shots: Default::default(),
        };
        let mut lookups = Vec::new();
        let mut to_build = BTreeSet::new();
        for number in 1..=chapter.checkpoints.len() {
            let key = prover.key(number);
            let cached = if prover.needs_new_picture(number) {
                None
            } else {
                self.cache.get(key)
            };
            if cached.is_none() {
                to_build.extend(prover.needs(number));
            }
            lookups.push((number, key, cached));
        }
        let mut programs = build::Programs::new();
        if !to_build.is_empty() {
            let bench = self.bench.lock().expect("no panic while held");
            programs = build::all(&bench, chapter, &to_build, prover.dir);
        }
        let findings = lookups
            .into_iter()
            .map(|(number, key, cached)| match cached {
                Some(findings) => Ok(findings),
                None => {
                    let (record, picture) = prover.prove(number, &programs)?;
                    self.cache.put(key, record, picture)
                }
            });
        let findings = findings.collect();
        if prover.dir.exists() {
            std::fs::remove_dir_all(prover.dir)?;
        }
        Ok(findings)
    }

    /// Fails if what is stored is stale, unless `write` is set. Returns whether it was replaced.
    fn check_or_update(
        &self,
        found: Findings,
        stored: &mut Option<Record>,
        picture: &Path,
    ) -> Result<bool> {
        let mut fresh = found.record;
        let taken_from = stored.as_ref().and_then(|it| it.taken_from.as_ref());
        // A run by the clock is never the same twice, so it is kept while its code is the same.
        let is_same_run = taken_from.is_some() && taken_from == fresh.taken_from.as_ref();
        let mut is_new = match &found.picture {
            Some(_) if is_same_run && picture.is_file() => false,
            Some(path) if std::fs::read(path).ok() == std::fs::read(picture).ok() => false,
            Some(path) => shot::check_or_update(&Picture::load(path)?, picture, self.write)?,
            None if !picture.exists() => false,
            None if self.write => {
                std::fs::remove_file(picture)?;
                true
            }
            None => bail!("it has a stored picture, and claims none"),
        };
        if is_same_run && let Some(old) = stored {
            fresh.printed = old.printed.clone();
        }
        if self.write {
            is_new |= stored.as_ref() != Some(&fresh);
            *stored = Some(fresh);
        } else {
            let stored = stored.as_ref().context("nothing is stored for it")?;
            if let Some(what) = stale_part(stored, &fresh) {
                let toml = fresh.to_toml();
                bail!("what is stored of {what} is stale. It is now:\n{toml}");
            }
        }
        Ok(is_new)
    }
}

/// Warnings are compared by lint and file, since another compiler may word or group them otherwise.
fn stale_part(stored: &Record, fresh: &Record) -> Option<&'static str> {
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
