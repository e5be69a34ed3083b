//! `cargo course shots`: takes the book's screenshots.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{report, report_failure};
use crate::shot::{self, Framing, PICTURES, SCENES};
use engine::names;
use engine::repo::Repo;
use engine::scene::Scene;
use engine::step::Step;

#[derive(clap::Args)]
pub struct Args {
    /// Only the pictures with this in their name
    filter: Option<String>,
    /// Change nothing, and fail if a picture is stale
    #[arg(long)]
    check: bool,
    /// Replace even the pictures that still look right
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let scenes = repo.names(SCENES, "scene");
    // A picture with no scene could never be found stale.
    let pictures = repo.names(PICTURES, "png").into_iter();
    // Those in folders belong to stored edits and challenges, which have commands of their own.
    let orphans = pictures.filter(|name| !name.contains('/') && !scenes.contains(name));
    let all = orphans.chain(scenes.clone()).collect();
    let names = names::filter("picture", args.filter.as_deref(), all, String::clone)?;

    let scratch = repo.scratch("shots")?;
    let mut failures = 0;
    for name in &names {
        match shoot(args, repo, name, &scratch.dir) {
            Ok(false) => report(out, format!("ok      {name}")),
            Ok(true) => report(out, format!("saved   {PICTURES}/{name}.png")),
            Err(error) => {
                failures += 1;
                report_failure(out, name, &error);
            }
        }
    }
    let advice = if args.check {
        ". `cargo course shots` remakes stale ones"
    } else {
        ""
    };
    let count = names::count(names.len(), "picture");
    ensure!(failures == 0, "{failures} of {count} failed{advice}");
    report(out, format!("{count} up to date."));
    Ok(())
}

/// Returns whether the picture was saved anew.
fn shoot(args: &Args, repo: &Repo, name: &str, dir: &Path) -> Result<bool> {
    let scene = Scene::load(repo, SCENES, name)?;
    let step = match scene.values("step").next() {
        Some(step) => Step::named(repo, step)?,
        None => Step::all(repo)
            .into_iter()
            .find(|step| format!("{name}_").starts_with(&format!("{}_", step.name())))
            .with_context(|| format!("{} needs an opening comment `// step: NAME`", scene.path))?,
    };
    let framing = Framing::of(&scene)?;
    let fresh = framing.shoot(&step.build(repo)?, &scene.text, dir)?;
    let stored = repo.path(&format!("{PICTURES}/{name}.png"));
    if args.force {
        fresh.save(&stored)?;
        return Ok(true);
    }
    shot::check_or_update(&fresh, &stored, !args.check)
}
