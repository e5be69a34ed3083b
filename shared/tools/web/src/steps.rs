//! `cargo course web`: our steps, built to play in the book.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use engine::cargo::Compilation;
use serde::Deserialize;

use crate::about::About;
use crate::{hashed, licences, private_paths, publish, wasm};
use course::commands::report;
use engine::folder::save;
use engine::game::Game;
use engine::page::PLAY;
use engine::repo::Repo;
use engine::step::Step;
use engine::{browser_tools, names};

const PROFILE: &str = "web";

#[derive(clap::Args)]
pub struct Args {
    /// Your project's folder. Or part of a step's name, to build only the steps that match
    #[arg(value_name = "DIR or FILTER")]
    filter: Option<String>,
    /// The folder for your game's site. Otherwise it is DIR/site
    #[arg(long, value_name = "SITE", requires = "filter")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    if let Some(name) = &args.filter {
        let dir = Path::new(name);
        let site = args.out.as_ref();
        if dir.join("Cargo.toml").is_file() {
            return publish::run(repo, dir, site, out);
        } else if let (Some(_), Ok(step)) = (site, Step::named(repo, name)) {
            return publish::run(repo, &repo.path(&step.folder()), site, out);
        }
        let is_path = site.is_some() || name.contains(['/', '\\', '.']);
        ensure!(
            !is_path,
            "there is no project in {name}: it has no Cargo.toml"
        );
    }
    let mut steps = Step::all(repo);
    steps.retain(|step| step.game.is_some());
    let all_names: Vec<String> = steps.iter().map(|step| step.name()).collect();
    let steps = names::filter("step", args.filter.as_deref(), steps, |step| step.name())?;
    browser_tools::check_target(&repo.root)?;
    let count = names::count(steps.len(), "step");
    report(out, format!("Building {count} for the browser."));
    let metadata = wasm::metadata(&repo.root)?;
    let flags = private_paths::flags(repo, &browser_tools::rustc(), &metadata)?;
    let built = build(repo, &steps, &flags)?;

    let play = repo.path(&format!("book/src/{PLAY}"));
    let notices = licences::text(repo, &metadata, &all_names)?;
    save(&play.join(licences::FILE), notices)?;
    // Their old versions stay, because a step that is not being built may still name them.
    let mut shared = BTreeMap::new();
    for (plain, path) in wasm::shared_files(&metadata)? {
        let name = copy(&path, &plain, &play)?;
        shared.insert(plain, name);
    }
    for (package, wasm) in built {
        let step = Step::named(repo, &package)?;
        let plain = format!("{package}.wasm");
        let name = copy(&wasm, &plain, &play)?;
        let mut about = About {
            title: Some(title(step)),
            instructions: web_table(repo, step)?
                .instructions
                .filter(|_| is_last(step)),
            files: shared.clone(),
            ..About::of(&step.files(repo)?)
        };
        about.files.insert(plain, name.clone());
        save(&play.join(format!("{package}.json")), about.to_json())?;
        hashed::delete_old_versions(&play, &[&name])?;
        let kilobytes = wasm.metadata()?.len() / 1000;
        report(out, format!("{kilobytes:>5} KB  book/src/{PLAY}/{name}"));
    }
    // `mdbook serve` does not watch what git ignores. If this fails, it only needs restarting.
    let summary = File::options()
        .write(true)
        .open(repo.path("book/src/SUMMARY.md"));
    let _ = summary.and_then(|file| file.set_modified(SystemTime::now()));
    report(out, "To play them: mdbook serve book --open");
    Ok(())
}

fn is_last(step: Step) -> bool {
    step.game.map(Game::last_step) == Some(step)
}

fn title(step: Step) -> String {
    let game = step.game.map(Game::title).unwrap_or_default();
    if is_last(step) {
        game.to_owned()
    } else {
        format!("{game}, step {}", step.number)
    }
}

/// Copies a file into a folder, and returns the hashed name that it has there.
fn copy(file: &Path, plain_name: &str, dir: &Path) -> Result<String> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let name = hashed::name(plain_name, &bytes);
    save(&dir.join(&name), &bytes)?;
    Ok(name)
}

/// The part of `GAME.toml` that this command reads.
#[derive(Deserialize)]
struct GameTables {
    #[serde(default)]
    web: WebTable,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WebTable {
    /// The first step that is large enough for link-time optimisation. By default, the last.
    lto_from: Option<u32>,
    /// What the finished game's Help says to a player.
    instructions: Option<String>,
}

fn web_table(repo: &Repo, step: Step) -> Result<WebTable> {
    match step.game {
        Some(game) => Ok(repo.game_tables::<GameTables>(game)?.web),
        None => Ok(WebTable::default()),
    }
}

fn needs_lto(repo: &Repo, step: Step) -> Result<bool> {
    let from = web_table(repo, step)?.lto_from;
    Ok(from.map_or(is_last(step), |from| step.number >= from))
}

/// The largest steps get link-time optimisation one at a time, which is slow. The other steps are
/// one build, which keeps every core busy. Cargo shows the progress.
fn build(repo: &Repo, steps: &[Step], flags: &[String]) -> Result<Vec<(String, PathBuf)>> {
    let mut built = Vec::new();
    let mut largest = Vec::new();
    let mut others = Vec::new();
    for &step in steps {
        if needs_lto(repo, step)? {
            largest.push(step);
        } else {
            others.push(step);
        }
    }
    if !others.is_empty() {
        built = compile(repo, "build", &others, flags, &[])?;
    }
    for step in largest {
        built.extend(compile(repo, "rustc", &[step], flags, &["--", "-Clto"])?);
    }
    Ok(built)
}

/// Returns each step's name and program.
fn compile(
    repo: &Repo,
    task: &str,
    steps: &[Step],
    flags: &[String],
    more: &[&str],
) -> Result<Vec<(String, PathBuf)>> {
    let mut cargo = browser_tools::command_with(&repo.root, task, PROFILE, flags);
    for step in steps {
        cargo.args(["--package", &step.name()]);
    }
    cargo
        .arg("--message-format=json-render-diagnostics")
        .args(more);
    let output = cargo
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "the build failed, as Cargo says above"
    );
    let artifacts = Compilation::read(&output)?.artifacts.into_iter();
    let programs = artifacts.filter_map(|it| Some((it.target.name, it.executable?)));
    Ok(programs.collect())
}
