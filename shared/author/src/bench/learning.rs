//! How long a learner waits after a save, in `cargo course learn`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use course::repo;
use course::step::Step;

use super::plan::{self, Place};
use super::{BASELINE, Bench, Figure, builds, percentile};

const SAVES: usize = 9;
/// A move is half a second, and two lines of the scene.
const LINES_IN_FIVE_MINUTES: usize = 5 * 60 * 2 * 2;

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    let (step, place) = Place::named(&bench.copy, "rebuild")?;
    let (bare, project) = (
        builds::baseline_place(bench)?,
        builds::first_project(bench, step)?.1,
    );
    let file = project.join(&place.path[step.folder().len() + 1..]);
    bench.cargo(&["build", "--package", BASELINE])?;

    let mut learn = bench.cargo_command();
    learn
        .args(["course", "learn"])
        .arg(&project)
        .arg("--scene")
        .arg(five_minutes(bench, step)?);
    learn.env(
        "GRID_GAMES_DATA_DIR",
        bench.scratch.dir.join("no_saved_data"),
    );
    let mut learn = learn.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(learn.stdout.take().expect("piped")).lines();
    // What is timed is when the learner can read these words.
    let mut wait = |start: Instant| -> Result<[f64; 2]> {
        let mut times = [None, None];
        while times.contains(&None) {
            let line = lines.next().context("`learn` ended")??;
            ensure!(
                !line.starts_with("error") && !line.starts_with("The game "),
                "`learn` says: {line}"
            );
            let words = ["The window is back at tick", "Rules that hold"];
            if let Some(which) = words.iter().position(|words| line.starts_with(words)) {
                times[which] = Some(start.elapsed().as_secs_f64());
            }
        }
        Ok(times.map(Option::unwrap_or_default))
    };
    let mut times = [Vec::new(), Vec::new(), Vec::new()];
    let timed = wait(Instant::now()).and_then(|_| {
        (1..=SAVES).try_for_each(|count| {
            let start = Instant::now();
            // Every other save leaves the number as it was, so half of the verdicts are failures.
            let change = if count % 2 == 0 {
                format!("0.0 * {count}.0 + ")
            } else {
                format!("{count}0.0 + ")
            };
            repo::write(&file, place.with(&change))?;
            let [window, verdict] = wait(start)?;
            repo::write(&bench.copy.path(&bare.path), bare.with(&count.to_string()))?;
            let baseline = bench.cargo(&["build", "--package", BASELINE])?;
            times
                .iter_mut()
                .zip([window, verdict, baseline])
                .for_each(|(all, one)| all.push(one));
            Ok(())
        })
    });
    let _ = learn.stdin.take().expect("piped").write_all(b"q");
    learn.wait()?;
    repo::write(&bench.copy.path(&bare.path), &bare.text).and(timed)?;

    let [window, verdict, baseline] = times.map(|times| percentile(times, 0.5));
    let figure = |name, seconds, limit: f64| {
        Figure::new(name, "s", seconds, baseline * limit).beside(baseline)
    };
    print(figure(
        "from a save to the resumed window, after five minutes of play",
        window,
        3.0,
    ));
    print(figure("from a save to the verdict", verdict, 5.0));
    Ok(())
}

/// A scene's file.
pub fn five_minutes(bench: &Bench, step: Step) -> Result<std::path::PathBuf> {
    let play = plan::hours_of_play(step.game.context("a stage has no scenes")?, 1)?;
    let play = Vec::from_iter(play.lines().take(LINES_IN_FIVE_MINUTES)).join("\n");
    bench.write_scene(&play)
}
