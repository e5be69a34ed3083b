//! `cargo course grade` on a class of thirty, five of them broken.

use anyhow::{Result, ensure};

use super::plan::Place;
use super::{Bench, Figure, timed};
use course::assignment::{only_src, project};
use course::repo;

const CLASS: usize = 30;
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
    // Each submission is our answer, with some code of its own at this place.
    let (step, place) = Place::named(&bench.copy, "marking")?;
    let mut code = only_src(step.files(&bench.copy)?);
    let file = &place.path[step.folder().len() + 1..];
    let class = bench.scratch.dir.join("class");
    let mut statuses = Vec::new();
    for number in 0..CLASS {
        let right = format!("println!(\"{number}\");");
        let (status, own) = BROKEN.get(number).copied().unwrap_or(("passed", &right));
        code.insert(file.into(), place.with(own).into());
        project::write_all(&class.join(format!("{number:02}")), &code)?;
        statuses.push(format!("\n{number:02},{status},"));
    }

    // The figure is for dependencies that are already built.
    bench.program(
        &step.game.map_or(step, |game| game.last_step()).name(),
        "dev",
    )?;
    bench.cargo(&["course", "help", "grade"])?;
    let csv = bench.scratch.dir.join("marks.csv");
    repo::write(&csv, "")?;
    let mut grade = bench.cargo_command();
    let seconds = timed(
        grade
            .args(["course", "grade", &step.name()])
            .arg(&class)
            .arg("--csv")
            .arg(&csv),
    )?;
    let marks = std::fs::read_to_string(&csv)?;
    ensure!(
        statuses.iter().all(|status| marks.contains(status)),
        "the class was not marked as expected:\n{marks}"
    );
    print(Figure::new(
        "marking thirty submissions, five of them broken",
        "s",
        seconds,
        90.0,
    ));
    Ok(())
}
