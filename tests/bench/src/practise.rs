//! The part `practise`: how long a learner waits after saving an exercise.

use std::io::Write;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result};
use engine::{exercise, folder};

use crate::figure::{Figure, Table};
use crate::process::{self, OutputLines};
use crate::sandbox::Sandbox;
use crate::statistics::interleaved_medians;

const SAVES: usize = 15;
/// A multiple of compiling and running the same file with `rustc` alone.
const MAX_VERDICT: f64 = 1.5;

pub fn measure(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    let exercise = exercise::all(&sandbox.repo)?.remove(0);
    let answer = exercise.answer_text(&sandbox.repo)?;
    let dir = sandbox.temp_path("exercises");
    let _ = std::fs::remove_dir_all(&dir);
    let mut command = sandbox.cargo();
    command.args(["course", "practise", &exercise.name, "--dir"]);
    command.arg(&dir).stdin(Stdio::piped());
    let (mut practise, mut lines) = process::spawn_with_lines(&mut command)?;
    wait_for(&mut lines, "Exercises that pass")?;

    let file = dir.join(exercise.path());
    let program = sandbox.temp_path("bare_exercise");
    let mut count = 0;
    let result = interleaved_medians(SAVES, [true, false], |is_ours| {
        if !is_ours {
            let mut rustc = sandbox.command("rustc");
            rustc.args(["--edition=2024", "--test", "-o"]).arg(&program);
            let seconds = process::time(rustc.arg(&file))?;
            return Ok(seconds + process::time(&mut std::process::Command::new(&program))?);
        }
        count += 1;
        let start = Instant::now();
        folder::write(&file, format!("{answer}// {count}\n"))?;
        wait_for(&mut lines, "Well done")?;
        let seconds = start.elapsed().as_secs_f64();
        // Its advice comes afterwards, and must not slow the baseline.
        wait_for(&mut lines, "Clippy")?;
        Ok(seconds)
    });
    let _ = practise
        .stdin
        .take()
        .expect("stdin is piped")
        .write_all(b"q");
    practise.wait()?;
    let [seconds, baseline] = result?;
    let name = "from saving an exercise to its verdict";
    table.add(Figure::relative_time(name, seconds, baseline, MAX_VERDICT));
    Ok(())
}

fn wait_for(lines: &mut OutputLines, words: &str) -> Result<()> {
    while !lines.next().context("`practise` ended")??.contains(words) {}
    Ok(())
}
