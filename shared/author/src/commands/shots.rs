//! `cargo course shots`

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, arg};

use super::{indented, report};
use crate::shot::{self, Framing, PICTURES, SCENES};
use course::names;
use course::repo::Repo;
use course::scene::Scene;
use course::step::Step;

pub fn command() -> clap::Command {
    clap::Command::new("shots")
        .about("Remake the book's pictures from their scenes")
        .arg(arg!([FILTER] "Only the pictures with this in their name"))
        .arg(arg!(--check "Change nothing, and fail if a picture is stale"))
        .arg(
            arg!(--force "Replace even the pictures that still look right").conflicts_with("check"),
        )
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let scenes = repo.names(SCENES, "scene");
    // A picture with no scene could never be found stale.
    let pictures = repo.names(PICTURES, "png").into_iter();
    let orphans = pictures.filter(|name| !name.starts_with("edits/") && !scenes.contains(name));
    let all = orphans.chain(scenes.clone()).collect();
    let names = names::filter("picture", super::filter_in(args), all, String::clone)?;

    let scratch = repo.scratch("shots")?;
    let mut failures = 0;
    for name in &names {
        match shoot(args, repo, name, &scratch.dir) {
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
    let advice = if args.get_flag("check") {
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
fn shoot(args: &ArgMatches, repo: &Repo, name: &str, dir: &Path) -> Result<bool> {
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
    if args.get_flag("force") {
        return fresh.save(&stored).map(|()| true);
    }
    shot::keep_fresh(&fresh, &stored, !args.get_flag("check"))
}
