//! `cargo course grade` on a class of thirty, five of them broken, and on ten such classes at once.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::plan::Place;
use super::{Bench, Figure};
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
    let (seconds, _) = mark(bench, CLASS)?;
    print(Figure::new(
        "marking thirty submissions, five of them broken",
        "s",
        seconds,
        90.0,
    ));
    let (seconds, megabytes) = mark(bench, 10 * CLASS)?;
    print(Figure::new(
        "marking 300 submissions, fifty of them broken",
        "s",
        seconds,
        900.0,
    ));
    match megabytes > 0.0 {
        true => print(Figure::new(
            "memory for those 300, with compilers and games",
            "MB",
            megabytes,
            1000.0,
        )),
        false => eprintln!("note: memory is measured only on Linux"),
    }
    Ok(())
}

/// The seconds that a class takes, and the most memory in use at once, in megabytes.
fn mark(bench: &Bench, size: usize) -> Result<(f64, f64)> {
    // Each submission is our answer, with some code of its own at this place.
    let (step, place) = Place::named(&bench.copy, "marking")?;
    let mut code = only_src(step.files(&bench.copy)?);
    let file = &place.path[step.folder().len() + 1..];
    let class = bench.scratch.dir.join(format!("class of {size}"));
    let mut statuses = Vec::new();
    for number in 0..size {
        let right = format!("println!(\"{number}\");");
        let (status, own) = BROKEN
            .get(number % CLASS)
            .copied()
            .unwrap_or(("passed", &right));
        code.insert(file.into(), place.with(own).into());
        project::write_all(&class.join(format!("{number:03}")), &code)?;
        statuses.push(format!("\n{number:03},{status},"));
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
    let used = watched(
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
    Ok(used)
}

fn watched(command: &mut Command) -> Result<(f64, f64)> {
    let (start, mut most) = (Instant::now(), 0);
    let mut child = command.stdout(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        most = most.max(kilobytes(&child.id().to_string()));
        std::thread::sleep(Duration::from_millis(20));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok((start.elapsed().as_secs_f64(), most as f64 * 1024.0 / 1e6))
}

/// The memory of a process and of all that it has started.
fn kilobytes(pid: &str) -> u64 {
    let read = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap_or_default();
    let status = read(format!("/proc/{pid}/status").into());
    let own = status
        .split_once("VmRSS:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    let threads = std::fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let children: String = threads
        .map(|thread| read(thread.path().join("children")))
        .collect();
    own.unwrap_or(0) + children.split_whitespace().map(kilobytes).sum::<u64>()
}
