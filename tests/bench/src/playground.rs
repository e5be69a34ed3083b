//! The part `browser`: how long a learner waits after Run, in `cargo course learn --browser`.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use engine::repo::Repo;

use crate::figure::{Figure, Table};
use crate::plan::EditPoint;
use crate::sandbox::{BASELINE, Sandbox};
use crate::statistics::median;
use crate::{builds, learn, process};

const RUNS: usize = 9;
/// This limit is a multiple of the baseline's rebuild.
const MAX_RUN: f64 = 4.0;
/// The script that drives the page. For each line of code that it reads, it prints a time.
const SCRIPT: &str = "book/checks/playground/time-a-run.js";

/// The script runs in the `original` checkout, since the sandbox has none of its libraries.
pub fn measure(original: &Repo, sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    ensure!(
        original.path("book/checks/node_modules").is_dir(),
        "this needs Node, Chromium, and `npm ci` in book/checks"
    );
    let (step, point) = EditPoint::rebuild(&sandbox.repo)?;
    let baseline_point = EditPoint::baseline(&sandbox.repo)?;
    builds::start_project(sandbox, step)?;
    sandbox.time_build(BASELINE)?;

    let mut server = sandbox.cargo();
    server
        .args(["course", "learn", "--browser", "--no-open", "--port", "0"])
        .arg(sandbox.project_dir());
    let (_server, mut server_lines) = spawn(&mut server)?;
    let url = server_lines
        .find(|line| line.contains("?secret="))
        .context("the server printed no address")?;

    let file_name = point.file.rsplit('/').next().unwrap_or_default();
    let mut node = Command::new("node");
    node.arg(original.path(SCRIPT))
        .args([url.trim(), file_name, &point.after])
        .arg(learn::write_five_minute_scene(sandbox, step)?);
    let (mut script, mut script_lines) = spawn(&mut node)?;
    script_lines.next().context("the page did not run")?;

    let mut runs = Vec::new();
    let mut baselines = Vec::new();
    for count in 1..=RUNS {
        let stdin = script.0.stdin.as_mut().expect("stdin is piped");
        writeln!(stdin, "{count}.0 + ")?;
        let seconds = script_lines.next().context("the page did not run")?;
        runs.push(seconds.parse()?);

        sandbox.edit(&baseline_point, &count.to_string())?;
        baselines.push(sandbox.time_build(BASELINE)?);
    }
    script.0.wait()?;
    let name = "from Run to the resumed picture, in the playground";
    table.add(Figure::relative_time(
        name,
        median(runs),
        median(baselines),
        MAX_RUN,
    ));
    sandbox.restore(&baseline_point)
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn spawn(command: &mut Command) -> Result<(KillOnDrop, impl Iterator<Item = String> + use<>)> {
    let (child, lines) = process::spawn_with_lines(command.stdin(Stdio::piped()))?;
    Ok((KillOnDrop(child), lines.map_while(Result::ok)))
}
