//! `cargo course grade` on a class of thirty, five of them broken.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Bench, Figure};
use course::assignment::{only_src, project};
use course::repo;
use course::step::Step;

const STEP: &str = "pop_drop_step4";
const CLASS: usize = 30;
/// Each submission is our answer, with some code of its own after this line.
const POP: &str = "self.score += POP_POINTS;";
/// The status that each must get, and the code that earns it.
const BROKEN: [(&str, &str); 5] = [
    ("compile error", "let x: u32 = 0.5;"),
    ("panic", "None::<u32>.unwrap();"),
    ("timeout", "loop {}"),
    (
        "out of memory",
        "let mut all = vec![]; loop { all.push(vec![1_u8; 1 << 20]); }",
    ),
    ("too much output", "loop { println!(\"here\"); }"),
];

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    let step = Step::named(&bench.copy, STEP)?;
    let mut code = only_src(step.files(&bench.copy)?);
    let game = bench.copy.read(&format!("{}/src/game.rs", step.folder()))?;
    let class = bench.scratch.dir.join("class");
    let mut statuses = Vec::new();
    for number in 0..CLASS {
        let right = format!("println!(\"{number}\");");
        let (status, own) = BROKEN.get(number).copied().unwrap_or(("passed", &right));
        code.insert(
            "src/game.rs".into(),
            game.replace(POP, &format!("{POP} {own}")).into(),
        );
        project::write_all(&class.join(format!("{number:02}")), &code)?;
        statuses.push(format!("\n{number:02},{status},"));
    }

    // The figure is for dependencies that are already built.
    let last = Step::of(&bench.copy, step.game).pop().unwrap_or(step);
    bench.program(&last.name(), "dev")?;
    let csv = bench.scratch.dir.join("marks.csv");
    repo::write(&csv, "")?;
    let mut grade = Command::new(std::env::current_exe()?);
    grade
        .current_dir(&bench.copy.root)
        .env("CARGO_TARGET_DIR", bench.target());
    grade
        .args(["grade", STEP])
        .arg(&class)
        .arg("--csv")
        .arg(&csv);
    let start = Instant::now();
    let output = grade.output().context("cannot start the marking")?;
    let seconds = start.elapsed().as_secs_f64();

    let marks = std::fs::read_to_string(&csv)?;
    ensure!(
        statuses.iter().all(|status| marks.contains(status)),
        "the class was not marked as expected:\n{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    print(Figure::new(
        "marking thirty submissions, five of them broken",
        "s",
        seconds,
        90.0,
    ));
    Ok(())
}
