//! How long a learner waits after pressing Run, in `cargo course learn --browser`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use course::repo::{self, Repo};

use super::plan::Place;
use super::{BASELINE, Bench, Figure, builds, learning, percentile};

const RUNS: usize = 9;
const SCRIPT: &str = "book/checks/playground/time-a-run.js";

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    // The copy of the course has none of the script's libraries.
    let repo = Repo::find()?;
    ensure!(
        repo.path("book/checks/node_modules").is_dir(),
        "this needs Node, Chromium, and `npm ci` in book/checks"
    );
    let (step, place) = Place::named(&bench.copy, "rebuild")?;
    let (bare, project) = (
        builds::baseline_place(bench)?,
        builds::first_project(bench, step)?.1,
    );
    bench.cargo(&["build", "--package", BASELINE])?;

    let mut server = bench.cargo_command();
    server
        .args(["course", "learn", "--browser", "--no-open", "--port", "0"])
        .arg(project);
    let (_server, mut said) = start(&mut server)?;
    let address = said
        .find(|line| line.contains("?secret="))
        .context("the server printed no address")?;
    let mut node = Command::new("node");
    node.arg(repo.path(SCRIPT)).args([
        address.trim(),
        place.path.rsplit('/').next().unwrap_or_default(),
        &place.after,
    ]);
    let (mut browser, mut times) = start(node.arg(learning::five_minutes(bench, step)?))?;
    times.next().context("the page did not run")?;

    let (mut runs, mut baselines) = (Vec::new(), Vec::new());
    for count in 1..=RUNS {
        writeln!(browser.0.stdin.as_mut().expect("piped"), "{count}.0 + ")?;
        runs.push(times.next().context("the page did not run")?.parse()?);
        repo::write(&bench.copy.path(&bare.path), bare.with(&count.to_string()))?;
        baselines.push(bench.cargo(&["build", "--package", BASELINE])?);
    }
    browser.0.wait()?;
    let [run, baseline] = [runs, baselines].map(|times| percentile(times, 0.5));
    print(
        Figure::new(
            "from Run to the resumed picture, in the playground",
            "s",
            run,
            baseline * 4.0,
        )
        .beside(baseline),
    );
    repo::write(&bench.copy.path(&bare.path), &bare.text)
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn start(command: &mut Command) -> Result<(Running, impl Iterator<Item = String> + use<>)> {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child =
        child.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let lines = BufReader::new(child.stdout.take().expect("piped")).lines();
    Ok((Running(child), lines.map_while(Result::ok)))
}
