//! Hours of play through `--replay`, in a release build.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::{Bench, Figure, medians, plan};
use course::data::Data;

/// Where the system puts a program's pieces changes its size by up to about this many megabytes.
const MEMORY_NOISE: f64 = 0.25;

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    for (game, package) in bench.finished_games() {
        let (step, title) = (bench.program(&package, "release")?, game.title());
        let play = |hours| {
            replay(
                &step,
                &bench.write_scene(&plan::hours_of_play(game, hours)?)?,
            )
        };
        let [seconds, _] = medians(3, |_| Ok(play(1)?.0))?;
        print(Figure::new(
            format!("an hour of play, {title}"),
            "s",
            seconds,
            1.0,
        ));
        if cfg!(target_os = "linux") {
            let [ten, one] = medians(3, |which| Ok(play([10, 1][which])?.1))?;
            let name = format!("memory for ten hours (baseline: one), {title}");
            print(Figure::new(name, "MB", ten, one + MEMORY_NOISE).beside(one));
        } else {
            eprintln!("note: memory is measured only on Linux");
        }
        if let Some(levels) = plan::table(game)?.optional("levels", Data::table)? {
            measure_collections(bench, &step, &levels, print)?;
        }
    }
    Ok(())
}

fn measure_collections(
    bench: &Bench,
    program: &Path,
    levels: &Data,
    print: &mut dyn FnMut(Figure),
) -> Result<()> {
    let (flag, field, level) = (
        levels.text("flag")?,
        levels.text("field")?,
        levels.text("one")?,
    );
    let (scene, file) = (
        bench.write_scene(&format!("show {field}"))?,
        bench.scratch.dir.join("levels.txt"),
    );
    let [few, many] = medians(5, |which| {
        let count = [10_000, 100_000][which];
        course::repo::write(&file, level.repeat(count))?;
        let start = Instant::now();
        let output = Command::new(program)
            .arg(&flag)
            .arg(&file)
            .arg("--replay")
            .arg(&scene)
            .output()?;
        ensure!(
            output
                .stdout
                .starts_with(format!("{field} {count}\n").as_bytes()),
            "the levels did not open"
        );
        Ok(start.elapsed().as_secs_f64() * 1000.0)
    })?;
    print(Figure::new("opening 10,000 levels", "ms", few, 1000.0));
    print(
        Figure::new(
            "opening 100,000 levels (baseline: 10,000)",
            "ms",
            many,
            few * 15.0,
        )
        .beside(few),
    );
    Ok(())
}

/// The seconds that the play took, and the most memory that it used, in megabytes.
fn replay(program: &Path, scene: &Path) -> Result<(f64, f64)> {
    let start = Instant::now();
    let mut child = Command::new(program)
        .arg("--replay")
        .arg(scene)
        .stdout(Stdio::piped())
        .spawn()?;
    // The scene ends by printing more than a pipe holds, so the program is still there to be asked.
    let mut output = child.stdout.take().expect("piped");
    let printed = output.read(&mut [0])?;
    let seconds = start.elapsed().as_secs_f64();
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    drop(output);
    ensure!(
        child.wait()?.success() && printed > 0,
        "{} could not replay its scene",
        program.display()
    );
    Ok((seconds, peak.unwrap_or(f64::NAN) * 1024.0 / 1e6))
}
