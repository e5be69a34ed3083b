//! The part `learn`: how long a learner waits after a save, in `cargo course learn`.

use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use engine::folder;
use engine::step::Step;

use crate::builds;
use crate::figure::{Figure, Table};
use crate::plan::{EditPoint, Plan};
use crate::process::{self, OutputLines};
use crate::sandbox::{BASELINE, Sandbox};
use crate::statistics::median;

const SAVES: usize = 10;

// These limits are multiples of the baseline's rebuild.
const MAX_WINDOW: f64 = 3.0;
const MAX_VERDICT: f64 = 5.0;
const MAX_PRAISE: f64 = 10.0;

/// The seconds from a save until `learn` reports each of three things.
struct Latency {
    window: f64,
    verdict: f64,
    /// There is none if a rule fails.
    praise: Option<f64>,
}

pub fn measure(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    let (step, point) = EditPoint::rebuild(&sandbox.repo)?;
    builds::start_project(sandbox, step)?;
    sandbox.time_build(BASELINE)?;

    let mut command = sandbox.cargo();
    command
        .args(["course", "learn"])
        .arg(sandbox.project_dir())
        .arg("--scene")
        .arg(write_five_minute_scene(sandbox, step)?)
        .env("GRID_GAMES_DATA_DIR", sandbox.temp_path("no_saved_data"))
        .stdin(Stdio::piped());
    let (mut learn, mut lines) = process::spawn_with_lines(&mut command)?;
    let result = time_saves(sandbox, &point, &mut lines, table);
    // After an error, `learn` may have ended already.
    let _ = learn.stdin.take().expect("stdin is piped").write_all(b"q");
    learn.wait()?;
    result
}

/// Takes turns to save a change for `learn` to see, and to rebuild the baseline.
fn time_saves(
    sandbox: &Sandbox,
    point: &EditPoint,
    lines: &mut OutputLines,
    table: &mut Table,
) -> Result<()> {
    let baseline_point = EditPoint::baseline(&sandbox.repo)?;
    let file = sandbox.project_dir().join(&point.file);
    // The first report comes of starting, and not of a save.
    wait_for_report(lines, Instant::now())?;

    let mut windows = Vec::new();
    let mut verdicts = Vec::new();
    let mut praises = Vec::new();
    let mut baselines = Vec::new();
    for count in 1..=SAVES {
        // Every other save leaves the number as it was, so half of the verdicts are failures.
        let code = if count % 2 == 0 {
            format!("0.0 * {count}.0 + ")
        } else {
            format!("{count}0.0 + ")
        };
        let start = Instant::now();
        folder::write(&file, point.insert(&code))?;
        let latency = wait_for_report(lines, start)?;
        windows.push(latency.window);
        verdicts.push(latency.verdict);
        praises.extend(latency.praise);

        sandbox.edit(&baseline_point, &count.to_string())?;
        baselines.push(sandbox.time_build(BASELINE)?);
    }

    let baseline = median(baselines);
    let name = "from a save to the resumed window, after five minutes of play";
    table.add(Figure::relative_time(
        name,
        median(windows),
        baseline,
        MAX_WINDOW,
    ));
    let name = "from a save to the first verdict";
    table.add(Figure::relative_time(
        name,
        median(verdicts),
        baseline,
        MAX_VERDICT,
    ));
    ensure!(
        praises.len() == SAVES / 2,
        "half of the saves should be right"
    );
    let name = "from a save to \"Well done!\"";
    table.add(Figure::relative_time(
        name,
        median(praises),
        baseline,
        MAX_PRAISE,
    ));
    sandbox.restore(&baseline_point)
}

/// Reads what `learn` prints, since the figure is how soon the learner can read those words.
fn wait_for_report(lines: &mut OutputLines, start: Instant) -> Result<Latency> {
    let mut window = None;
    let mut verdict = None;
    let mut praise = None;
    let mut has_failed = false;
    loop {
        let line = lines.next().context("`learn` ended")??;
        ensure!(
            !line.starts_with("error") && !line.starts_with("The game "),
            "`learn` says: {line}"
        );
        if line.starts_with("The window is back at tick") {
            window = Some(start.elapsed().as_secs_f64());
        } else if line.starts_with("Rules that hold") {
            verdict = Some(start.elapsed().as_secs_f64());
        } else if line.starts_with("Well done") {
            praise = Some(start.elapsed().as_secs_f64());
        }
        has_failed |= line.starts_with("Not yet");
        if let (Some(window), Some(verdict)) = (window, verdict)
            && (has_failed || praise.is_some())
        {
            return Ok(Latency {
                window,
                verdict,
                praise,
            });
        }
    }
}

/// Writes five minutes of random play to a scene file, and returns its path.
pub fn write_five_minute_scene(sandbox: &Sandbox, step: Step) -> Result<PathBuf> {
    let game = step.game.context("a stage has no scenes")?;
    let plan = Plan::read(&sandbox.repo, game)?;
    sandbox.write_scene(&plan.random_play(5))
}
