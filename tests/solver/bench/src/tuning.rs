//! The table in the solver's chapter: the practice levels, timed at that chapter's checkpoints.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::run::{self, median, pushes};

/// The pages that have the timed checkpoints.
const PAGES: [&str; 2] = ["step13.md", "step13-2.md"];

/// A row's words, its checkpoint's aim, the profile, and how many runs it is the median of.
const ROWS: [(&str, &str, &str, usize); 6] = [
    ("none: `cargo run`", "`--solve` solves a file", "dev", 1),
    ("`--release`", "`--solve` solves a file", "release", 9),
    (
        "the cheapest way first",
        "The cheapest way is tried first",
        "release",
        9,
    ),
    (
        "numbers in place of squares",
        "The search uses numbers",
        "release",
        9,
    ),
    ("less allocation", "The search allocates less", "release", 9),
    ("no jams", "Jammed positions are left out", "release", 9),
];

fn number_of(aim: &str) -> Result<usize> {
    let read = |page| fs::read_to_string(run::root().join("book/src/sokoban").join(page));
    let chapter: String = PAGES.map(read).into_iter().collect::<Result<_, _>>()?;
    let mut checkpoints = chapter
        .lines()
        .filter(|line| line.starts_with("{{#checkpoint"));
    let index = checkpoints.position(|line| line.contains(aim));
    Ok(index.with_context(|| format!("the chapter has no checkpoint \"{aim}\""))? + 1)
}

/// Makes a learner's project.
fn start(project: &Path, checkpoint: usize) -> Result<()> {
    let project = project.to_string_lossy();
    let checkpoint = checkpoint.to_string();
    let arguments = [
        "course",
        "start",
        "sokoban_step13",
        &project,
        "--checkpoint",
        &checkpoint,
    ];
    run::cargo(&run::root(), &arguments)?;
    Ok(())
}

pub fn measure(dir: &Path) -> Result<()> {
    // Each checkpoint's source is built in one project, so that its libraries are built once.
    let project = dir.join("project");
    start(&project, 1)?;
    let mut programs = Vec::new();
    for (index, (_, aim, profile, _)) in ROWS.into_iter().enumerate() {
        let source = dir.join(format!("checkpoint{index}"));
        start(&source, number_of(aim)?)?;
        for file in fs::read_dir(source.join("src"))? {
            let file = file?;
            fs::write(
                project.join("src").join(file.file_name()),
                fs::read(file.path())?,
            )?;
        }
        programs.push(source.join("program"));
        fs::copy(run::build(&project, &[], profile)?, &programs[index])?;
    }

    let mut seconds = ROWS.map(|_| Vec::new());
    let mut answer = None;
    for turn in 0..9 {
        for (index, row) in ROWS.iter().enumerate().filter(|(_, row)| turn < row.3) {
            let run = run::solve(&programs[index], &run::practice(), 1)?;
            let counts: Vec<usize> = run.printed.lines().map(pushes).collect();
            let is_same = *answer.get_or_insert(counts.clone()) == counts;
            ensure!(
                is_same && !counts.contains(&0),
                "the answers changed at: {}",
                row.0
            );
            seconds[index].push(run.processor);
        }
    }
    println!("| change | processor time | times as fast as before |\n| --- | --: | --: |");
    let mut before = None;
    for (row, seconds) in ROWS.iter().zip(seconds.map(median)) {
        let gain = before.map_or(String::new(), |before: f64| {
            format!("{:.1}", before / seconds)
        });
        println!("| {} | {:.0} ms | {gain} |", row.0, seconds * 1000.0);
        before = Some(seconds);
    }
    Ok(())
}
