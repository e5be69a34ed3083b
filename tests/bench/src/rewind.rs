//! The rest of the part `frames`: the time and memory of rewinding, in a debug build's window.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use scene::protocol::{self, Report};
use scene::{Action, Reader, TICKS_A_SECOND};

use crate::figure::{Figure, Table};
use crate::plan::Plan;
use crate::process::{self, OutputLines};
use crate::sandbox::Sandbox;
use crate::statistics::median;

const FIVE_MINUTES: u32 = 300 * TICKS_A_SECOND;
const MAX_STEP_BACK_SECONDS: f64 = 0.2;
/// A window's memory differs by up to about this much from one run to the next.
const MEMORY_NOISE_MEGABYTES: f64 = 2.0;

pub fn measure(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    for game in sandbox.repo.games() {
        let program = sandbox.build_game(game, "dev")?;
        let plan = Plan::read(&sandbox.repo, game)?;
        let title = game.title();
        let recording = record_five_minutes(plan.random_play(60));

        let (mut window, last_tick) = Window::resume(sandbox, &program, &recording)?;
        let memory = window.megabytes();
        let mut times = Vec::new();
        for ticks_back in 1..=9 {
            times.push(window.time_seek(last_tick - ticks_back)?);
        }
        drop(window);
        let name = format!("a step back after five minutes, {title}");
        table.add(Figure::new(name, "s", median(times), MAX_STEP_BACK_SECONDS));

        let (idle_window, _) = Window::resume(sandbox, &program, &(recording + "wait 3600\n"))?;
        if let (Some(before), Some(after)) = (memory, idle_window.megabytes()) {
            let name = format!("a window's memory after an idle hour more, {title}");
            let limit = before + MEMORY_NOISE_MEGABYTES;
            table.add(Figure::new(name, "MB", after, limit).with_baseline(before));
        }
    }
    Ok(())
}

/// Rewrites the first five minutes of a scene as single actions, as a window records them.
fn record_five_minutes(scene: String) -> String {
    let mut reader = Reader::of_text(scene);
    let mut recording = String::new();
    let mut ticks = 0;
    while ticks < FIVE_MINUTES
        && let Ok(Some(actions)) = reader.actions()
    {
        for action in actions {
            recording += &action.to_string();
            if let Action::Ticks(count) = action {
                ticks += count;
            }
        }
    }
    recording
}

/// A running game, which is driven by the replay protocol.
struct Window {
    child: Child,
    lines: OutputLines,
}

impl Window {
    /// Opens a window at the end of a recording. Returns it, and the tick that it is at.
    fn resume(sandbox: &Sandbox, program: &Path, recording: &str) -> Result<(Window, u32)> {
        let scene =
            sandbox.write_scene(&format!("// A recording for the benchmark\n{recording}"))?;
        let mut command = sandbox.command(program);
        command
            .args([protocol::FLAG, "--mute", "--resume"])
            .arg(scene)
            .stdin(Stdio::piped());
        let (child, lines) = process::spawn_with_lines(&mut command)?;
        let mut window = Window { child, lines };
        let tick = window.wait_until_ready()?;
        Ok((window, tick))
    }

    /// Returns the tick that is then on the screen.
    fn wait_until_ready(&mut self) -> Result<u32> {
        loop {
            let line = self.lines.next().context("the window closed")??;
            let (_, report) = protocol::split_line(&line);
            match report {
                Some(Report::Ready(tick)) => return Ok(tick),
                Some(other) => bail!("the window did not resume: {other:?}"),
                None => {}
            }
        }
    }

    /// Returns the seconds from asking for a tick until it is on the screen.
    fn time_seek(&mut self, tick: u32) -> Result<f64> {
        let start = Instant::now();
        let stdin = self.child.stdin.as_mut().expect("stdin is piped");
        writeln!(stdin, "seek {tick}")?;
        let reached = self.wait_until_ready()?;
        ensure!(reached == tick, "the window went to another tick");
        Ok(start.elapsed().as_secs_f64())
    }

    fn megabytes(&self) -> Option<f64> {
        process::resident_megabytes(self.child.id())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // Waiting closes the game's standard input, which ends it.
        let _ = self.child.wait();
    }
}
