//! Proves a checkpoint's claim: that it is true now, and was not at the checkpoint before.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use checker::check::Check;
use checker::{judge, report};
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::claim::{Claim, Play, Sight};
use engine::checkpoint::record::Record;
use engine::repo::Repo;
use engine::scene::Scene;

use super::build::{self, Program, Programs};
use super::{find_rule, picture_path, window};
use crate::picture::Picture;
use crate::run;
use crate::shot::{self, Framing};
use engine::hash::{fnv1a, hash};

/// The most printed lines that a page shows.
const MAX_PRINTED_LINES: usize = 4;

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

    /// A stage of "On your own" takes no scenes, so it is run in a window, in real time.
    fn is_real_time(&self) -> bool {
        self.chapter.step.game.is_none()
    }

    /// The checkpoints whose programs it takes to prove this one.
    pub fn needs(&self, number: usize) -> [usize; 2] {
        match self.claim(number).sight {
            Sight::Compiles => [number, number],
            _ => [number - 1, number],
        }
    }

    /// A hash of all that this chapter puts into a checkpoint's proof.
    pub fn key(&self, number: usize) -> u64 {
        let claim = self.claim(number);
        let programs = self.needs(number).map(|it| build::files(self.chapter, it));
        let rules: Vec<_> = self.rules.iter().map(|rule| rule.files().ok()).collect();
        let is_last = number == self.chapter.checkpoints.len();
        hash((programs, claim, self.scene(claim).ok(), rules, is_last))
    }

    /// Deleting a picture that was taken in real time asks for another try at it.
    pub fn needs_new_picture(&self, number: usize) -> bool {
        let stored = self.repo.path(&picture_path(self.chapter.step, number));
        self.is_real_time()
            && matches!(self.claim(number).sight, Sight::Picture)
            && !stored.exists()
    }

    pub fn prove(&self, number: usize, programs: &Programs) -> Result<(Record, Option<Picture>)> {
        let now = programs[&number].as_ref().map_err(|why| anyhow!("{why}"))?;
        let before = programs[&self.needs(number)[0]].as_ref().ok();
        let before = before.context("it compiles, but cannot be compared with the one before")?;
        let claim = self.claim(number);
        let scene = self.scene(claim)?;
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
        if self.is_real_time() && matches!(claim.sight, Sight::Picture | Sight::Prints(_)) {
            let files = &self.chapter.checkpoints[number - 1].files;
            let claim = format!("{claim:?}");
            let bytes = files.values().flatten().copied().chain(claim.bytes());
            record.taken_from = Some(format!("{:016x}", fnv1a(bytes)));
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
        let rulings = self.judge(program, self.rules)?;
        let mut names = Vec::new();
        for (rule, ruling) in self.rules.iter().zip(rulings) {
            if ruling.holds() {
                names.push(rule.name.clone());
            } else if number == self.chapter.checkpoints.len() {
                bail!("it is the last, and the rule `{}` does not hold", rule.name);
            }
        }
        Ok(names)
    }

    fn rule(&self, name: &str, holding: &[String], before: &Program, now: &Program) -> Result<()> {
        let rule = find_rule(self.rules, name)?;
        let judge = |program: &Program| self.judge(program, std::slice::from_ref(rule));
        if !holding.iter().any(|held| held == name) {
            let why = report::failure(rule, &judge(now)?[0], &report::Style::default());
            let hint = self.new_rules(holding, before)?;
            bail!("`{name}` does not hold. {hint}\n{why}");
        }
        if judge(before)?[0].holds() {
            let hint = self.new_rules(holding, before)?;
            bail!("`{name}` held at the checkpoint before. {hint}");
        }
        Ok(())
    }

    /// Lists the rules that are new here, for a writer who has named the wrong one.
    fn new_rules(&self, holding: &[String], before: &Program) -> Result<String> {
        let rulings = self.rules.iter().zip(self.judge(before, self.rules)?);
        let new = rulings.filter(|(rule, ruling)| !ruling.holds() && holding.contains(&rule.name));
        let new: Vec<&str> = new.map(|(rule, _)| rule.name.as_str()).collect();
        if new.is_empty() {
            return Ok("No rule is new here.".into());
        }
        Ok(format!("New here: {}.", new.join(", ")))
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
        let old;
        let new;
        if self.is_real_time() {
            let capture = |program: &Program| -> Result<Option<Picture>> {
                let picture = window::run(&program.path, scene, claim.size.as_deref())?.picture;
                picture.map(|it| framing.cut(it)).transpose()
            };
            old = capture(before)?;
            new = capture(now)?.context("it opens no window")?;
        } else {
            new = shoot(now, scene)?;
            old = match shoot(before, scene) {
                Ok(old) => Some(old),
                // The scene may set a field that is new. The game as it starts must then differ.
                Err(_) if shoot(before, "")?.difference(&shoot(now, "")?).is_some() => None,
                Err(error) => bail!(
                    "the checkpoint before cannot play this scene, \
                     so there is nothing to compare with: {error:#}"
                ),
            };
        }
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
        let lines: Vec<String> = lines.take(MAX_PRINTED_LINES).map(str::to_owned).collect();
        ensure!(
            !lines.is_empty(),
            "it does not print `{text}`, but:\n{printed}"
        );
        if self
            .printed(before, scene)
            .is_ok_and(|it| it.contains(text))
        {
            bail!("the checkpoint before prints `{text}` too");
        }
        Ok(lines)
    }

    fn printed(&self, program: &Program, scene: &str) -> Result<String> {
        if self.is_real_time() {
            return Ok(window::run(&program.path, scene, None)?.printed);
        }
        let output = run::replay(&program.path, scene)?;
        Ok(output.stdout + &output.stderr)
    }
}
