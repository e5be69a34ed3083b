//! `cargo course web`: our steps, built to play in the book.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, arg};
use serde_json::Value;

use crate::{about, publish, wasm};
use course::commands::report;
use course::game::Game;
use course::page::PLAY;
use course::repo::{Repo, save};
use course::step::Step;
use course::{browser_tools, names};

const PROFILE: &str = "web";

pub fn command() -> clap::Command {
    clap::Command::new("web")
        .about("Make a web page of your game, or build our steps to play in the book")
        .arg(arg!([FILTER] "Your project's folder. Or, for only some of our steps, a part of their names").value_name("DIR or FILTER"))
        .arg(arg!(--out <SITE> "The folder for your game's site. Otherwise it is DIR/site").value_parser(clap::value_parser!(PathBuf)).requires("FILTER"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    if let Some(name) = args.get_one::<String>("FILTER") {
        let (dir, site) = (Path::new(name), args.get_one::<PathBuf>("out"));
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
    let steps = names::filter(
        "step",
        args.get_one::<String>("FILTER").map(String::as_str),
        steps,
        |step| step.name(),
    )?;
    browser_tools::check_target(&repo.root)?;
    let count = names::count(steps.len(), "step");
    report(out, format!("Building {count} for the browser."));
    let built = build(repo, &steps)?;

    let play = repo.path(&format!("book/src/{PLAY}"));
    for file in wasm::shared_files(&repo.root)? {
        copy(&file, &play.join(file.file_name().unwrap_or_default()))?;
    }
    for (name, wasm) in built {
        let step = Step::named(repo, &name)?;
        let about = about::about(&title(step), &step.files(repo)?).to_string();
        save(&play.join(format!("{name}.json")), about)?;
        let kilobytes = copy(&wasm, &play.join(format!("{name}.wasm")))? / 1000;
        report(
            out,
            format!("{kilobytes:>5} KB  book/src/{PLAY}/{name}.wasm"),
        );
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
    match is_last(step) {
        true => game.to_owned(),
        false => format!("{game}, step {}", step.number),
    }
}

/// Copies a file, and returns its length.
fn copy(file: &Path, to: &Path) -> Result<usize> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    save(to, &bytes)?;
    Ok(bytes.len())
}

/// The steps with sound are the largest, so each is optimised as a whole, which is slow. The
/// other steps are one build, which keeps every core busy. Cargo shows the progress.
fn build(repo: &Repo, steps: &[Step]) -> Result<Vec<(String, PathBuf)>> {
    let mut built = Vec::new();
    let (mut largest, mut others) = (Vec::new(), Vec::new());
    for &step in steps {
        let plays = |file: &Vec<u8>| String::from_utf8_lossy(file).contains("kit.play(");
        match step.files(repo)?.values().any(plays) {
            true => largest.push(step),
            false => others.push(step),
        }
    }
    if !others.is_empty() {
        built = compile(repo, "build", &others, &[])?;
    }
    for step in largest {
        built.extend(compile(repo, "rustc", &[step], &["--", "-Clto"])?);
    }
    Ok(built)
}

/// Returns each step's name and program.
fn compile(
    repo: &Repo,
    task: &str,
    steps: &[Step],
    more: &[&str],
) -> Result<Vec<(String, PathBuf)>> {
    let mut cargo = wasm::command(&repo.root, task, PROFILE);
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
    let program = |line| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some((
            message["target"]["name"].as_str()?.into(),
            message["executable"].as_str()?.into(),
        ))
    };
    Ok(str::from_utf8(&output.stdout)?
        .lines()
        .filter_map(program)
        .collect())
}
