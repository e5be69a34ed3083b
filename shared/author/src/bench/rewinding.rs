//! Going back in time in a window, as `cargo run` builds a step.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use scene::protocol::{self, Report};
use scene::{Action, Reader, TICKS_A_SECOND};

use super::{Bench, Figure, percentile, plan};

const FIVE_MINUTES: u32 = 300 * TICKS_A_SECOND;
/// A window's memory differs by up to about this many megabytes from one run to the next.
const MEMORY_NOISE: f64 = 2.0;

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    for (game, package) in bench.finished_games() {
        let (step, title) = (bench.program(&package, "dev")?, game.title());
        let play = first_five_minutes(plan::hours_of_play(game, 1)?);
        let (mut window, end) = Window::resume(bench, &step, &play)?;
        let memory = window.megabytes();
        let steps = (1..=9).map(|back| window.seek(end - back));
        let seconds = percentile(steps.collect::<Result<_>>()?, 0.5);
        drop(window);
        print(Figure::new(
            format!("a step back after five minutes, {title}"),
            "s",
            seconds,
            0.2,
        ));

        let (longer, _) = Window::resume(bench, &step, &(play + "wait 3600\n"))?;
        if let Some((memory, more)) = memory.zip(longer.megabytes()) {
            let name = format!("a window's memory after an idle hour more, {title}");
            print(Figure::new(name, "MB", more, memory + MEMORY_NOISE).beside(memory));
        }
    }
    Ok(())
}

fn first_five_minutes(scene: String) -> String {
    let (mut reader, mut text, mut ticks) = (Reader::of_text(scene), String::new(), 0);
    while ticks < FIVE_MINUTES
        && let Ok(Some(actions)) = reader.actions()
    {
        for action in actions {
            text += &action.to_string();
            ticks += if let Action::Ticks(more) = action {
                more
            } else {
                0
            };
        }
    }
    text
}

struct Window {
    game: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Window {
    /// With the tick that it is at.
    fn resume(bench: &Bench, program: &Path, play: &str) -> Result<(Window, u32)> {
        let scene = bench.write_scene(&format!("// A recording for the benchmark\n{play}"))?;
        let mut command = bench.command(program);
        command
            .args([protocol::FLAG, "--mute", "--resume"])
            .arg(scene);
        let mut game = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let lines = BufReader::new(game.stdout.take().expect("piped")).lines();
        let mut window = Window { game, lines };
        window.ready().map(|tick| (window, tick))
    }

    fn ready(&mut self) -> Result<u32> {
        loop {
            match protocol::split_line(&self.lines.next().context("the window closed")??).1 {
                Some(Report::Ready(tick)) => return Ok(tick),
                Some(other) => bail!("the window did not resume: {other:?}"),
                None => {}
            }
        }
    }

    /// The seconds from asking for a tick until it is on the screen.
    fn seek(&mut self, tick: u32) -> Result<f64> {
        let start = Instant::now();
        writeln!(self.game.stdin.as_mut().expect("piped"), "seek {tick}")?;
        anyhow::ensure!(self.ready()? == tick, "the window went to another tick");
        Ok(start.elapsed().as_secs_f64())
    }

    /// Only Linux says.
    fn megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.game.id())).ok()?;
        let kibibytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // Waiting closes its standard input, which ends it.
        let _ = self.game.wait();
    }
}
