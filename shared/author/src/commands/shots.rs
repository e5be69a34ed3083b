//! `cargo course shots`

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{indented, report};
use crate::shot::{self, Framing, PICTURES, SCENES};
use course::names;
use course::repo::Repo;
use course::scene::Scene;
use course::step::Step;

#[derive(clap::Args)]
pub struct Args {
    /// Only the pictures with this in their name, such as pop_drop
    filter: Option<String>,
    /// Change nothing, and fail if a picture is stale
    #[arg(long)]
    check: bool,
    /// Replace even the pictures that still look right
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let scenes = repo.names(SCENES, "scene");
        // A picture with no scene could never be found stale.
        let pictures = repo.names(PICTURES, "png").into_iter();
        let orphans = pictures.filter(|name| !name.starts_with("edits/") && !scenes.contains(name));
        let all = orphans.chain(scenes.clone()).collect();
        let names = names::filter("picture", self.filter.as_deref(), all, String::clone)?;

        let scratch = repo.scratch("shots")?;
        let mut failures = 0;
        for name in &names {
            match self.shoot(repo, name, &scratch.dir) {
                Ok(false) => report(out, format!("ok      {name}")),
                Ok(true) => report(out, format!("saved   {PICTURES}/{name}.png")),
                Err(error) => {
                    failures += 1;
                    report(
                        out,
                        format!("FAILED  {name}\n{}", indented(&format!("{error:#}"))),
                    );
                }
            }
        }
        let advice = if self.check {
            ". `cargo course shots` remakes stale ones"
        } else {
            ""
        };
        ensure!(
            failures == 0,
            "{failures} of {} failed{advice}",
            names::count(names.len(), "picture")
        );
        report(
            out,
            format!("{} up to date.", names::count(names.len(), "picture")),
        );
        Ok(())
    }

    /// Returns whether the picture was saved anew.
    fn shoot(&self, repo: &Repo, name: &str, dir: &Path) -> Result<bool> {
        let scene = Scene::load(repo, SCENES, name)?;
        let step = match scene.values("step").next() {
            Some(step) => Step::named(repo, step)?,
            None => Step::all(repo)
                .into_iter()
                .rfind(|step| name.starts_with(&step.name()))
                .with_context(|| {
                    format!("{} needs an opening comment `// step: NAME`", scene.path)
                })?,
        };
        let framing = Framing::parse(scene.values("size").next(), scene.values("crop").next())?;
        let fresh = framing.shoot(&step.build(repo)?, &scene.text, dir)?;
        let stored = repo.path(&format!("{PICTURES}/{name}.png"));
        if self.force {
            return fresh.save(&stored).map(|()| true);
        }
        shot::keep_fresh(&fresh, &stored, !self.check)
    }
}
