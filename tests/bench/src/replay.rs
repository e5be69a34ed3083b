//! The part `replay`: hours of play, and large level files, through `--replay` in a release build.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use engine::folder;

use crate::figure::{Figure, Table};
use crate::plan::{Levels, Plan};
use crate::process::{self, Usage};
use crate::sandbox::Sandbox;
use crate::statistics::{interleaved_medians, median_of};

const MAX_SECONDS_PER_HOUR: f64 = 1.0;
/// Address-space randomisation changes a program's size by up to about this much.
const MEMORY_NOISE_MEGABYTES: f64 = 0.25;
/// The limit for opening 10,000 levels.
const MAX_OPEN_MILLISECONDS: f64 = 1000.0;
/// How many times as long it may take to open ten times as many levels.
const MAX_OPEN_GROWTH: f64 = 15.0;

pub fn measure(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    for game in sandbox.repo.games() {
        let program = sandbox.build_game(game, "release")?;
        let plan = Plan::read(&sandbox.repo, game)?;
        let title = game.title();
        let play = |hours: usize| replay(sandbox, &program, plan.random_play(hours * 60));

        let seconds = median_of(3, || Ok(play(1)?.seconds))?;
        let name = format!("an hour of play, {title}");
        table.add(Figure::new(name, "s", seconds, MAX_SECONDS_PER_HOUR));

        if cfg!(target_os = "linux") {
            let [ten_hours, one_hour] =
                interleaved_medians(3, [10, 1], |hours| Ok(play(hours)?.peak_megabytes))?;
            let name = format!("memory for ten hours (baseline: one), {title}");
            let limit = one_hour + MEMORY_NOISE_MEGABYTES;
            table.add(Figure::new(name, "MB", ten_hours, limit).with_baseline(one_hour));
        } else {
            eprintln!("note: memory is measured only on Linux");
        }

        if let Some(levels) = &plan.levels {
            measure_levels(sandbox, &program, levels, table)?;
        }
    }
    Ok(())
}

fn measure_levels(
    sandbox: &Sandbox,
    program: &Path,
    levels: &Levels,
    table: &mut Table,
) -> Result<()> {
    let scene = sandbox.write_scene(&format!("show {}", levels.field))?;
    let file = sandbox.temp_path("levels.txt");
    let [few, many] = interleaved_medians(5, [10_000, 100_000], |count| {
        folder::write(&file, levels.one.repeat(count))?;
        let start = Instant::now();
        let output = Command::new(program)
            .arg(&levels.flag)
            .arg(&file)
            .arg("--replay")
            .arg(&scene)
            .output()?;
        let expected = format!("{} {count}\n", levels.field);
        ensure!(
            output.stdout.starts_with(expected.as_bytes()),
            "the levels did not open"
        );
        Ok(start.elapsed().as_secs_f64() * 1000.0)
    })?;
    let name = "opening 10,000 levels";
    table.add(Figure::new(name, "ms", few, MAX_OPEN_MILLISECONDS));
    let name = "opening 100,000 levels (baseline: 10,000)";
    table.add(Figure::new(name, "ms", many, few * MAX_OPEN_GROWTH).with_baseline(few));
    Ok(())
}

/// Replays a scene that prints nothing.
fn replay(sandbox: &Sandbox, program: &Path, play: String) -> Result<Usage> {
    // The first byte of output marks the end of the play. These lines print more than a pipe
    // holds, so the program is still there when its memory is read.
    let scene = sandbox.write_scene(&(play + &"show\n".repeat(5000)))?;
    let start = Instant::now();
    let mut child = Command::new(program)
        .arg("--replay")
        .arg(scene)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut stdout = child.stdout.take().expect("stdout is piped");
    let bytes_read = stdout.read(&mut [0])?;
    let usage = Usage {
        seconds: start.elapsed().as_secs_f64(),
        peak_megabytes: process::peak_megabytes(child.id()).unwrap_or(f64::NAN),
    };
    drop(stdout);
    ensure!(
        child.wait()?.success() && bytes_read > 0,
        "{} could not replay its scene",
        program.display()
    );
    Ok(usage)
}
