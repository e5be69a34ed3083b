//! Our solver beside the push-optimal A* of the soukoban crate: by turns, each level in a process
//! of its own, on one core.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use soukoban::prelude::{Actions, Level};
use soukoban::solver::{Algorithm, Solver, Strategy};

use crate::Report;
use crate::run::{self, pushes};

/// With this flag, the benchmark is the other solver.
pub const FLAG: &str = "--peer";
const SECONDS: u32 = 5;

pub fn read(text: &str) -> Result<Vec<Level>> {
    let level = |(level, number): (Result<Level, _>, usize)| {
        level.with_context(|| format!("the soukoban crate cannot read level {number}"))
    };
    let levels: Vec<Level> = Level::load_from_str(text)
        .zip(1..)
        .map(level)
        .collect::<Result<_>>()?;
    ensure!(!levels.is_empty(), "the collection has no level");
    Ok(levels)
}

pub fn solve(file: &Path) -> Result<()> {
    let map = read(&fs::read_to_string(file)?)?[0].map().clone();
    match Solver::new(map, Strategy::PushOptimal).search(Algorithm::AStar) {
        Ok(actions) => println!("1 {actions}"),
        Err(_) => println!("1 none"),
    }
    Ok(())
}

/// The pushes in a run's solution, which must solve the level by the other crate's rules.
fn checked_pushes(run: &run::Run, level: &Level) -> Result<Option<usize>> {
    let line = run.printed.trim().trim_start_matches("1 ");
    if !run.finished || line.is_empty() || !line.chars().all(|it| "lurdLURD".contains(it)) {
        return Ok(None);
    }
    let mut level = level.clone();
    level.execute_batch(line.parse::<Actions>()?.iter().map(|it| it.direction()))?;
    ensure!(level.is_solved(), "{line} does not solve it");
    Ok(Some(pushes(line)))
}

pub fn compare(solver: &Path, levels: &[Level], dir: &Path, report: &mut Report) -> Result<()> {
    let file = dir.join("level.txt");
    let peer = env::current_exe()?;
    let mut we_solved = 0;
    let mut they_solved = 0;
    let mut our_seconds = 0.0;
    let mut their_seconds = 0.0;
    let mut both = 0;
    let mut longest = 0.0_f64;
    let mut largest = 0.0_f64;
    let mut worse = 0;
    for (level, number) in levels.iter().zip(1..) {
        fs::write(&file, level.map().to_string())?;
        let ours = run::solve(solver, &file, 1)?;
        let theirs = run::run(&peer, FLAG, &file, 1, SECONDS)?;
        let check = |run| checked_pushes(run, level).with_context(|| format!("level {number}"));
        let our_pushes = check(&ours)?;
        let their_pushes = check(&theirs)?;
        we_solved += usize::from(our_pushes.is_some());
        they_solved += usize::from(their_pushes.is_some());
        longest = longest.max(ours.processor);
        largest = largest.max(ours.megabytes);
        if our_pushes.is_some() && their_pushes.is_some() {
            both += 1;
            worse += usize::from(our_pushes > their_pushes);
            our_seconds += ours.processor;
            their_seconds += theirs.processor;
        }
    }
    ensure!(
        both > 0,
        "no level was solved by both, so there is nothing to compare"
    );
    let times = their_seconds / our_seconds;
    report.row(
        &format!("levels solved, of {}", levels.len()),
        we_solved.to_string(),
        &format!("soukoban's {they_solved}"),
        we_solved >= they_solved,
    );
    report.row(
        "solutions with more pushes than soukoban's",
        worse.to_string(),
        "0",
        worse == 0,
    );
    let figure = "the longest on one level, giving up included";
    report.row(figure, format!("{longest:.1} s"), "5 s", longest <= 5.0);
    let figure = "the most memory for one level";
    report.row(
        figure,
        format!("{largest:.0} MB"),
        "300 MB",
        largest <= 300.0,
    );
    report.row(
        &format!("the {both} levels that both solve"),
        format!("{our_seconds:.1} s against {their_seconds:.1} s: {times:.1} times as fast"),
        "5 times",
        times >= 5.0,
    );
    Ok(())
}
