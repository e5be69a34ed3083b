//! The part `frames`: start-up time, work per frame and frame rate, in a debug build's window.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::figure::{Figure, Table};
use crate::plan::Plan;
use crate::process;
use crate::sandbox::{BASELINE, Sandbox};
use crate::statistics::{interleaved_medians, percentile};

const FRAMES: usize = 1000;
/// How much later than the baseline's a game's first frame may be.
const MAX_EXTRA_STARTUP_SECONDS: f64 = 0.25;
const MAX_WORK_MILLISECONDS: f64 = 4.0;
const MAX_FPS: f64 = 150.0;

pub fn measure(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    let baseline_program = sandbox.build(BASELINE, "dev")?;
    let baseline = time_frames(sandbox, &baseline_program, &[], FRAMES)?;
    let mut highest_fps: f64 = 0.0;
    for game in sandbox.repo.games() {
        let program = sandbox.build_game(game, "dev")?;
        let title = game.title();

        let programs = [&program, &baseline_program];
        let [startup, baseline_startup] = interleaved_medians(5, programs, |program| {
            Ok(time_frames(sandbox, program, &[], 1)?.startup_seconds)
        })?;
        let name = format!("start to first frame, {title}");
        let limit = baseline_startup + MAX_EXTRA_STARTUP_SECONDS;
        table.add(Figure::new(name, "s", startup, limit).with_baseline(baseline_startup));

        let plan = Plan::read(&sandbox.repo, game)?;
        let scene = sandbox.write_scene(&plan.fullest_board(&sandbox.repo)?)?;
        let args = ["--scene", &scene.to_string_lossy()];
        let work = time_frames(sandbox, &program, &args, FRAMES)?.work_milliseconds;
        let name = format!("work in a frame, 99th percentile, {title}");
        let figure = Figure::new(name, "ms", work, MAX_WORK_MILLISECONDS);
        table.add(figure.with_baseline(baseline.work_milliseconds));

        // A tiny window is quick to draw, so only the kit's own limit holds the rate down.
        let tiny = time_frames(sandbox, &program, &["--size", "50x50"], 300)?;
        highest_fps = highest_fps.max(tiny.fps);
    }
    let name = "frames a second, the most of any game";
    table.add(Figure::new(name, "fps", highest_fps, MAX_FPS).with_baseline(baseline.fps));
    Ok(())
}

struct Timings {
    /// From starting the program until its first frame was on the screen.
    startup_seconds: f64,
    /// The work in a frame, at the 99th percentile.
    work_milliseconds: f64,
    fps: f64,
}

/// Runs a program for `count` frames. With `--timings`, it prints each frame's microseconds.
fn time_frames(sandbox: &Sandbox, program: &Path, args: &[&str], count: usize) -> Result<Timings> {
    let mut command = Command::new(program);
    command
        .args(["--timings", "--mute"])
        .args(args)
        .env("GRID_GAMES_DATA_DIR", sandbox.temp_path("data"))
        // These turn vsync off, for Mesa and for NVIDIA.
        .env("vblank_mode", "0")
        .env("__GL_SYNC_TO_VBLANK", "0")
        // Mesa prints a notice about that on every start.
        .stderr(Stdio::piped());

    let start = Instant::now();
    let (mut child, mut lines) = process::spawn_with_lines(&mut command)?;
    let mut frame_ends = Vec::new();
    let mut work = Vec::new();
    while work.len() < count
        && let Some(Ok(line)) = lines.next()
    {
        if let Ok(microseconds) = line.parse::<f64>() {
            frame_ends.push(start.elapsed().as_secs_f64());
            work.push(microseconds / 1000.0);
        }
    }
    child.kill()?;
    let stderr = child.wait_with_output()?.stderr;
    ensure!(
        work.len() == count,
        "{} stopped after {} frames:\n{}",
        program.display(),
        work.len(),
        String::from_utf8_lossy(&stderr)
    );

    let first = frame_ends[0];
    let last = frame_ends[count - 1];
    Ok(Timings {
        startup_seconds: first,
        work_milliseconds: percentile(work, 0.99),
        fps: (count - 1) as f64 / (last - first),
    })
}
