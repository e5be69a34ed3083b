//! What needs no collection: the gain from a second core, memory, and a hint's frames.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::Report;
use crate::run::{self, median};

pub fn cores(solver: &Path, dir: &Path, report: &mut Report) -> Result<()> {
    let file = dir.join("many.txt");
    fs::write(
        &file,
        (fs::read_to_string(run::practice())? + "\n").repeat(50),
    )?;
    let mut gains = Vec::new();
    for _ in 0..5 {
        let one = run::solve(solver, &file, 1)?;
        let two = run::solve(solver, &file, 2)?;
        ensure!(
            one.printed == two.printed,
            "two cores gave other answers than one"
        );
        gains.push(one.clock / two.clock);
    }
    let gain = median(gains);
    let figure = "two cores against one, on 600 practice levels";
    report.row(
        figure,
        format!("{gain:.2} times as fast"),
        "1.7 times",
        gain >= 1.7,
    );
    Ok(())
}

pub fn memory(solver: &Path, dir: &Path, report: &mut Report) -> Result<()> {
    let file = dir.join("crowd.txt");
    fs::write(
        &file,
        "#@97-#|48(#-48($-)-#|#-48(-.)-#|)#98-#\n\n".repeat(8),
    )?;
    let run = run::solve(solver, &file, 2)?;
    ensure!(
        run.printed.matches("gave up").count() == 8,
        "it printed {}",
        run.printed
    );
    let figure = "memory on two cores, giving up on levels of 2,304 crates";
    report.row(
        figure,
        format!("{:.0} MB", run.megabytes),
        "1000 MB",
        run.megabytes < 1000.0,
    );
    Ok(())
}

/// From before H, through a search that gives up, to the push that drops it.
pub fn frames(dir: &Path, report: &mut Report) -> Result<()> {
    let rule = run::root().join("tests/scenes/sokoban/a_hint_thinks_while_you_play.scene");
    let rule = fs::read_to_string(rule)?;
    let (board, _) = rule
        .split_once("press h")
        .context("the scene asks for no hint")?;
    let scene = dir.join("hint.scene");
    fs::write(
        &scene,
        format!("{board}wait 2\npress h\nwait 16\npress up\n"),
    )?;
    for number in [12, 13] {
        let package = format!("sokoban_step{number}");
        let game = run::build(&run::root(), &["--package", &package], "dev")?;
        // The play is the same each time, and the system's interruptions are not.
        let mut seconds = [f64::MAX; SECONDS_WATCHED];
        for _ in 0..3 {
            for (least, longest) in seconds.iter_mut().zip(longest_frames(&game, &scene, dir)?) {
                *least = least.min(longest);
            }
        }
        let worst = seconds.into_iter().fold(0.0, f64::max);
        let figure = format!("the longest frame during a hint, unoptimised, step {number}");
        report.row(&figure, format!("{worst:.1} ms"), "4 ms", worst <= 4.0);
    }
    Ok(())
}

const SECONDS_WATCHED: usize = 20;

/// The longest frame in each second of a scene, in milliseconds.
fn longest_frames(game: &Path, scene: &Path, data: &Path) -> Result<[f64; SECONDS_WATCHED]> {
    let mut child = Command::new(game)
        .args(["--timings", "--mute", "--size", "160x116", "--scene"])
        .arg(scene)
        .env("GRID_GAMES_DATA_DIR", data)
        .stdout(Stdio::piped())
        .spawn()?;
    let start = Instant::now();
    let mut longest = [0.0_f64; SECONDS_WATCHED];
    for line in BufReader::new(child.stdout.take().context("it is piped")?).lines() {
        // The first frames load the pictures and the font.
        let Some(second) = (start.elapsed().as_secs() as usize).checked_sub(1) else {
            continue;
        };
        let Some(longest) = longest.get_mut(second) else {
            break;
        };
        if let Ok(micro) = line?.parse::<f64>() {
            *longest = longest.max(micro / 1000.0);
        }
    }
    child.kill()?;
    child.wait()?;
    ensure!(
        !longest.contains(&0.0),
        "{} stopped drawing",
        game.display()
    );
    Ok(longest)
}
