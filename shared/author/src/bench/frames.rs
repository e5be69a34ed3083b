//! What happens in a window, as `cargo run` builds a step. `--timings` prints a line a frame.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::{BASELINE, Bench, Figure, medians, percentile, plan};

const FRAMES: usize = 1000;

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    let baseline = bench.program(BASELINE, "dev")?;
    let bare = watch(bench, &baseline, &[], FRAMES)?;
    let mut fastest: f64 = 0.0;
    for (game, package) in bench.finished_games() {
        let (step, title) = (bench.program(&package, "dev")?, game.title());
        let [first, bare_first] = medians(5, |which| {
            Ok(watch(bench, [&step, &baseline][which], &[], 1)?.first)
        })?;
        print(
            Figure::new(
                format!("start to first frame, {title}"),
                "s",
                first,
                bare_first + 0.25,
            )
            .beside(bare_first),
        );

        let scene = bench.write_scene(&plan::fullest(&bench.copy, game)?)?;
        let full = watch(bench, &step, &["--scene", &scene.to_string_lossy()], FRAMES)?;
        let name = format!("work in a frame, 99th percentile, {title}");
        print(Figure::new(name, "ms", full.work, 4.0).beside(bare.work));

        // A tiny window is quick to draw, so only the kit's own limit holds the rate down.
        fastest = fastest.max(watch(bench, &step, &["--size", "50x50"], 300)?.rate);
    }
    print(
        Figure::new(
            "frames a second, the most of any game",
            "fps",
            fastest,
            150.0,
        )
        .beside(bare.rate),
    );
    super::rewinding::measure(bench, print)
}

struct Frames {
    /// Seconds from starting the program until its first frame was on the screen.
    first: f64,
    /// Milliseconds, at the 99th percentile.
    work: f64,
    rate: f64,
}

fn watch(bench: &Bench, program: &Path, arguments: &[&str], count: usize) -> Result<Frames> {
    let mut command = Command::new(program);
    command
        .args(["--timings", "--mute"])
        .args(arguments)
        .stdout(Stdio::piped());
    command.env("GRID_GAMES_DATA_DIR", bench.scratch.dir.join("data"));
    // Mesa's and NVIDIA's ways of turning vsync off.
    command
        .env("vblank_mode", "0")
        .env("__GL_SYNC_TO_VBLANK", "0");

    // Mesa announces that on every start.
    command.stderr(Stdio::piped());

    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut lines = BufReader::new(child.stdout.take().expect("piped")).lines();
    let frames: Vec<(f64, f64)> = (&mut lines)
        .map_while(Result::ok)
        .filter_map(|line| {
            Some((
                start.elapsed().as_secs_f64(),
                line.parse::<f64>().ok()? / 1000.0,
            ))
        })
        .take(count)
        .collect();
    child.kill()?;
    let said = child.wait_with_output()?.stderr;
    ensure!(
        frames.len() == count,
        "{} stopped after {} frames:\n{}",
        program.display(),
        frames.len(),
        String::from_utf8_lossy(&said)
    );

    let (first, last) = (frames[0].0, frames[count - 1].0);
    let work = percentile(frames.iter().map(|frame| frame.1).collect(), 0.99);
    Ok(Frames {
        first,
        work,
        rate: (count - 1) as f64 / (last - first),
    })
}
