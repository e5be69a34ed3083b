//! `cargo course web`

mod about;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, arg};
use serde_json::Value;

use super::report;
use crate::book::PLAY;
use course::game::Game;
use course::repo::Repo;
use course::step::Step;
use course::{cargo, names};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
const FLAGS: [&str; 3] = [
    // macroquad calls functions that only the page can supply.
    "-Clink-arg=--allow-undefined",
    // Leaves out the padding in every call.
    "-Clink-arg=--compress-relocations",
    // Lets any step be optimised as a whole, with no second build of what it depends on.
    "-Cembed-bitcode=yes",
];
/// Names a cargo to use in place of the usual one. Its `rustc` is the one beside it.
const OTHER_CARGO: &str = "GRID_GAMES_WASM_CARGO";
/// Files that every step needs in a browser, each from the very crate that the steps are built with.
const SHARED: [(&str, &str); 3] = [
    ("miniquad", "js/gl.js"),
    ("quad-snd", "js/audio.js"),
    ("ttf-noto-sans", "assets/NotoSans-Bold.ttf"),
];

pub fn command() -> clap::Command {
    clap::Command::new("web")
        .about("Build the steps for the browser, so that they play in the book")
        .arg(arg!([FILTER] "Only the steps with this in their name"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let mut steps = Step::all(repo);
    steps.retain(|step| step.game.is_some());
    let steps = names::filter("step", super::filter_in(args), steps, |step| step.name())?;
    let tools = Tools::find(repo);
    tools.check_target()?;
    let count = names::count(steps.len(), "step");
    report(out, format!("Building {count} for the browser."));
    let built = tools.build(&steps)?;

    let play = repo.path(&format!("book/src/{PLAY}"));
    for file in tools.shared_files()? {
        copy(&file, &play.join(file.file_name().unwrap_or_default()))?;
    }
    for (name, wasm) in built {
        let about = about::about(repo, Step::named(repo, &name)?)?.to_string();
        crate::save(&play.join(format!("{name}.json")), about)?;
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

/// Copies a file, and returns its length.
fn copy(file: &Path, to: &Path) -> Result<usize> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    crate::save(to, &bytes)?;
    Ok(bytes.len())
}

/// The Rust that builds for the browser.
struct Tools<'a> {
    repo: &'a Repo,
    other_cargo: Option<PathBuf>,
    rustc: PathBuf,
}

impl Tools<'_> {
    fn find(repo: &Repo) -> Tools<'_> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let other_cargo = variable(OTHER_CARGO).map(PathBuf::from);
        let rustc = match &other_cargo {
            Some(cargo) => cargo.with_file_name("rustc"),
            None => variable("RUSTC").unwrap_or("rustc".into()).into(),
        };
        Tools {
            repo,
            other_cargo,
            rustc,
        }
    }

    fn cargo(&self) -> Command {
        let Some(other) = &self.other_cargo else {
            return cargo::command(&self.repo.root);
        };
        let mut cargo = Command::new(other);
        cargo.current_dir(&self.repo.root).env("RUSTC", &self.rustc);
        cargo
    }

    fn check_target(&self) -> Result<()> {
        let rustc = self.rustc.display();
        let answer = Command::new(&self.rustc)
            .current_dir(&self.repo.root)
            .args(["--print", "target-libdir", "--target", TARGET])
            .output()
            .with_context(|| format!("cannot start {rustc}"))?;
        ensure!(
            Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir(),
            "{rustc} cannot build for the browser yet. To add that, type:\n\n    \
             rustup target add {TARGET}\n\nor set {OTHER_CARGO} to a cargo that can"
        );
        Ok(())
    }

    /// The finished games are the largest, so each is optimised as a whole, which is slow. The
    /// other steps are one build, which keeps every core busy. Cargo shows the progress.
    fn build(&self, steps: &[Step]) -> Result<Vec<(String, PathBuf)>> {
        let mut built = Vec::new();
        let (finished, others): (Vec<Step>, Vec<Step>) =
            steps.iter().partition(|&&step| is_last(step));
        if !others.is_empty() {
            built = self.compile("build", &others, &[])?;
        }
        for step in finished {
            built.extend(self.compile("rustc", &[step], &["--", "-Clto"])?);
        }
        Ok(built)
    }

    /// Returns each step's name and program.
    fn compile(&self, task: &str, steps: &[Step], more: &[&str]) -> Result<Vec<(String, PathBuf)>> {
        let mut cargo = self.cargo();
        cargo.args([task, "--profile", PROFILE, "--target", TARGET]);
        for step in steps {
            cargo.args(["--package", &step.name()]);
        }
        cargo
            .arg("--message-format=json-render-diagnostics")
            .args(more);
        // In place of any flags that are meant for desktop builds, such as another linker.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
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

    fn shared_files(&self) -> Result<Vec<PathBuf>> {
        let answer = self
            .cargo()
            .args([
                "metadata",
                "--format-version=1",
                "--filter-platform",
                TARGET,
            ])
            .output()
            .context("cannot start cargo")?;
        let complaint = String::from_utf8_lossy(&answer.stderr);
        ensure!(answer.status.success(), "cargo failed:\n{complaint}");
        let metadata: Value = serde_json::from_slice(&answer.stdout)?;
        let find = |&(name, file): &(&str, &str)| {
            let mut packages = metadata["packages"].as_array().into_iter().flatten();
            let manifest = packages
                .find(|package| package["name"] == name)
                .and_then(|package| package["manifest_path"].as_str())
                .with_context(|| format!("no step uses {name}, which has {file}"))?;
            Ok(Path::new(manifest).with_file_name(file))
        };
        SHARED.iter().map(find).collect()
    }
}
