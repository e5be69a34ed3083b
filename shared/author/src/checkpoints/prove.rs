//! Proves a checkpoint's claim: that it is true now, and was not at the checkpoint before.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};
use checker::check::Check;
use checker::process::{self, Limits};
use checker::{judge, report};
use course::checkpoint::chapter::Chapter;
use course::checkpoint::claim::{Claim, Play, Sight};
use course::checkpoint::record::Record;
use course::names;
use course::repo::Repo;
use course::scene::Scene;

use super::build::{self, Program, Programs};
use super::cache::hash;
use super::{picture_path, window};
use crate::picture::Picture;
use crate::shot::{self, Framing};

/// The most printed lines that a page shows.
const PRINTED: usize = 4;

pub struct Prover<'a> {
    pub repo: &'a Repo,
    pub chapter: &'a Chapter,
    pub rules: &'a [Check],
    /// For programs, and the files that running them takes.
    pub dir: &'a Path,
    pub shots: RefCell<HashMap<u64, Picture>>,
}

impl Prover<'_> {
    fn claim(&self, number: usize) -> &Claim {
        &self.chapter.checkpoints[number - 1].claim
    }

    /// A stage of "On your own" takes no scenes, so it is run in a window, by the clock.
    fn is_by_the_clock(&self) -> bool {
        self.chapter.step.game.is_none()
    }

    /// The checkpoints whose programs it takes to prove this one.
    pub fn needs(&self, number: usize) -> [usize; 2] {
        let is_compared = !matches!(self.claim(number).sight, Sight::Compiles);
        [number - usize::from(is_compared), number]
    }

    /// A hash of all that this chapter puts into a checkpoint's proof.
    pub fn key(&self, number: usize) -> u64 {
        let claim = self.claim(number);
        let programs = self.needs(number).map(|it| build::files(self.chapter, it));
        let rules: Vec<_> = self.rules.iter().map(|rule| rule.files().ok()).collect();
        let is_last = number == self.chapter.checkpoints.len();
        hash((programs, claim, self.scene(claim).ok(), rules, is_last))
    }

    /// Deleting a picture that was taken by the clock asks for another try at it.
    pub fn wants_retaking(&self, number: usize) -> bool {
        let stored = self.repo.path(&picture_path(self.chapter.step, number));
        self.is_by_the_clock()
            && matches!(self.claim(number).sight, Sight::Picture)
            && !stored.exists()
    }

    pub fn prove(&self, number: usize, programs: &Programs) -> Result<(Record, Option<Picture>)> {
        let now = programs[&number].as_ref().map_err(|why| anyhow!("{why}"))?;
        let before = programs[&self.needs(number)[0]].as_ref().ok();
        let before = before.context("it compiles, but cannot be compared with the one before")?;
        let (claim, scene) = (self.claim(number), self.scene(self.claim(number))?);
        let mut record = Record {
            warnings: now.warnings.clone(),
            rules: self.rules_that_hold(number, now)?,
            ..Record::default()
        };
        let mut picture = None;
        match &claim.sight {
            Sight::Compiles => {}
            Sight::Picture => picture = Some(self.picture(claim, &scene, before, now)?),
            Sight::Prints(text) => record.printed = self.prints(text, &scene, before, now)?,
            Sight::Rule(name) => self.rule(name, &record.rules, before, now)?,
            Sight::Test(name) => {
                if let Some(why) = &now.tests[name] {
                    bail!("{why}");
                }
                ensure!(
                    before.tests[name].is_some(),
                    "`{name}` passed at the checkpoint before"
                );
            }
        }
        if self.is_by_the_clock() && matches!(claim.sight, Sight::Picture | Sight::Prints(_)) {
            let files = &self.chapter.checkpoints[number - 1].files;
            record.taken_from = Some(window::fingerprint(files, &format!("{claim:?}")));
        }
        Ok((record, picture))
    }

    fn scene(&self, claim: &Claim) -> Result<String> {
        match (&claim.play, self.chapter.step.game) {
            (Play::Nothing, _) => Ok(String::new()),
            (Play::Written(text), _) => Ok(text.clone()),
            (Play::Named(name), Some(game)) => {
                let shot = Scene::load(self.repo, shot::SCENES, name);
                let text = shot.or_else(|_| Scene::test(self.repo, game, name))?.text;
                // A test's `show` may name a field that the reader does not have yet.
                let lines = text.split_inclusive('\n');
                Ok(lines
                    .map(|line| if line.starts_with("show") { "\n" } else { line })
                    .collect())
            }
            (Play::Named(_), None) => {
                bail!("a stage has no named scenes; write its keys in a `scene` fence")
            }
        }
    }

    fn judge(&self, program: &Program, rules: &[Check]) -> Result<Vec<judge::Ruling>> {
        let profile = self.chapter.step.game.map(|game| game.profile());
        judge::all(&program.path, rules, &profile.unwrap_or_default())
    }

    fn rules_that_hold(&self, number: usize, program: &Program) -> Result<Vec<String>> {
        let verdicts = self.judge(program, self.rules)?;
        let mut names = Vec::new();
        for (rule, verdict) in self.rules.iter().zip(verdicts) {
            if verdict.holds() {
                names.push(rule.name.clone());
            } else if number == self.chapter.checkpoints.len() {
                bail!("it is the last, and the rule `{}` does not hold", rule.name);
            }
        }
        Ok(names)
    }

    fn rule(&self, name: &str, holding: &[String], before: &Program, now: &Program) -> Result<()> {
        let rule = self.rules.iter().find(|rule| rule.name == name);
        let known = self.rules.iter().map(|rule| &rule.name);
        let rule = rule.ok_or_else(|| names::unknown("rule", name, known))?;
        let judge = |program: &Program| self.judge(program, std::slice::from_ref(rule));
        if !holding.iter().any(|held| held == name) {
            let why = report::failure(rule, &judge(now)?[0], &report::Style::default());
            bail!(
                "`{name}` does not hold. {}\n{why}",
                self.new_rules(holding, before)?
            );
        }
        if judge(before)?[0].holds() {
            bail!(
                "`{name}` held at the checkpoint before. {}",
                self.new_rules(holding, before)?
            );
        }
        Ok(())
    }

    /// For a writer who has named the wrong rule.
    fn new_rules(&self, holding: &[String], before: &Program) -> Result<String> {
        let verdicts = self.rules.iter().zip(self.judge(before, self.rules)?);
        let new =
            verdicts.filter(|(rule, verdict)| !verdict.holds() && holding.contains(&rule.name));
        let new: Vec<&str> = new.map(|(rule, _)| rule.name.as_str()).collect();
        Ok(match new.is_empty() {
            true => "No rule is new here.".into(),
            false => format!("New here: {}.", new.join(", ")),
        })
    }

    fn picture(
        &self,
        claim: &Claim,
        scene: &str,
        before: &Program,
        now: &Program,
    ) -> Result<Picture> {
        let framing = Framing::parse(claim.size.as_deref(), claim.crop.as_deref())?;
        let shoot = |program, scene| framing.cut(self.shoot(program, scene, claim)?);
        let (old, new) = if self.is_by_the_clock() {
            let shoot = |program: &Program| -> Result<Option<Picture>> {
                let picture = window::run(&program.path, scene, claim.size.as_deref())?.picture;
                picture.map(|it| framing.cut(it)).transpose()
            };
            (shoot(before)?, shoot(now)?.context("it opens no window")?)
        } else {
            let new = shoot(now, scene)?;
            let old = shoot(before, scene).context(
                "the checkpoint before cannot play this scene, so there is nothing to compare with",
            );
            match old {
                Ok(old) => (Some(old), new),
                // The scene may set a field that is new. The game as it starts must then differ.
                Err(_) if shoot(before, "")?.difference(&shoot(now, "")?).is_some() => (None, new),
                Err(error) => return Err(error),
            }
        };
        ensure!(
            old.is_none_or(|old| old.difference(&new).is_some()),
            "it looks just like the checkpoint before"
        );
        Ok(new)
    }

    /// One checkpoint's picture is often the one that the next is compared with, so each is kept.
    fn shoot(&self, program: &Program, scene: &str, claim: &Claim) -> Result<Picture> {
        let key = hash((&program.path, scene, &claim.size));
        if let Some(picture) = self.shots.borrow().get(&key) {
            return Ok(picture.clone());
        }
        let whole = Framing::parse(claim.size.as_deref(), None)?;
        let picture = whole.shoot(&program.path, scene, self.dir)?;
        self.shots.borrow_mut().insert(key, picture.clone());
        Ok(picture)
    }

    fn prints(
        &self,
        text: &str,
        scene: &str,
        before: &Program,
        now: &Program,
    ) -> Result<Vec<String>> {
        let printed = self.printed(now, scene)?;
        let lines = printed.lines().filter(|line| line.contains(text));
        let lines: Vec<String> = lines.take(PRINTED).map(str::to_owned).collect();
        ensure!(
            !lines.is_empty(),
            "it does not print `{text}`, but:\n{printed}"
        );
        ensure!(
            !self
                .printed(before, scene)
                .is_ok_and(|old| old.contains(text)),
            "the checkpoint before prints `{text}` too"
        );
        Ok(lines)
    }

    fn printed(&self, program: &Program, scene: &str) -> Result<String> {
        if self.is_by_the_clock() {
            return Ok(window::run(&program.path, scene, None)?.printed);
        }
        let mut command = Command::new(&program.path);
        let outcome = process::run(command.args(["--replay", "-"]), scene, Limits::seconds(20))?;
        ensure!(
            outcome.succeeded(),
            "the scene failed: {}",
            outcome.complaint()
        );
        Ok(outcome.stdout + &outcome.stderr)
    }
}
