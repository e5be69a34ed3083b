//! The part `marking`: `cargo course grade` on a class of thirty, and on ten such classes at once.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use engine::folder::{self, only_src};

use crate::figure::{Figure, Table};
use crate::plan::EditPoint;
use crate::process::{self, Usage};
use crate::sandbox::Sandbox;

const CLASS_SIZE: usize = 30;
const MAX_SECONDS_PER_CLASS: f64 = 90.0;
const MAX_MEGABYTES: f64 = 1000.0;

/// The broken submissions of a class: the status that each must get, and the code that earns it.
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

pub fn measure(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    let usage = grade(sandbox, CLASS_SIZE)?;
    let name = "marking thirty submissions, five of them broken";
    table.add(Figure::new(name, "s", usage.seconds, MAX_SECONDS_PER_CLASS));

    let usage = grade(sandbox, 10 * CLASS_SIZE)?;
    let name = "marking 300 submissions, fifty of them broken";
    let limit = 10.0 * MAX_SECONDS_PER_CLASS;
    table.add(Figure::new(name, "s", usage.seconds, limit));
    if usage.peak_megabytes > 0.0 {
        let name = "memory for those 300, with compilers and games";
        table.add(Figure::new(name, "MB", usage.peak_megabytes, MAX_MEGABYTES));
    } else {
        eprintln!("note: memory is measured only on Linux");
    }
    Ok(())
}

/// Writes `count` submissions, marks them, and checks that each got the status it should.
fn grade(sandbox: &Sandbox, count: usize) -> Result<Usage> {
    // Each submission is our answer, with some code of its own inserted.
    let (step, point) = EditPoint::marking(&sandbox.repo)?;
    let mut files = only_src(step.files(&sandbox.repo)?);
    let class_dir = sandbox.temp_path(&format!("class of {count}"));
    let mut expected_rows = Vec::new();
    for number in 0..count {
        let (status, code) = match BROKEN.get(number % CLASS_SIZE) {
            Some(&(status, code)) => (status, code.to_owned()),
            None => ("passed", format!("println!(\"{number}\");")),
        };
        files.insert(point.file.clone(), point.insert(&code).into());
        folder::write_all(&class_dir.join(format!("{number:03}")), &files)?;
        expected_rows.push(format!("\n{number:03},{status},"));
    }

    // The figure is for a tool and dependencies that are already built.
    let last_step = step.game.map_or(step, |game| game.last_step());
    sandbox.build(&last_step.name(), "dev")?;
    sandbox.time_cargo(&["course", "help", "grade"])?;

    let csv = sandbox.temp_path("marks.csv");
    folder::write(&csv, "")?;
    let mut command = sandbox.cargo();
    command
        .args(["course", "grade", &step.name()])
        .arg(&class_dir)
        .arg("--csv")
        .arg(&csv);
    let usage = run_sampling_memory(&mut command)?;
    let marks = std::fs::read_to_string(&csv)?;
    ensure!(
        expected_rows.iter().all(|row| marks.contains(row)),
        "the class was not marked as expected:\n{marks}"
    );
    Ok(usage)
}

/// Runs a command, and samples the memory of its whole process tree every 20 ms.
fn run_sampling_memory(command: &mut Command) -> Result<Usage> {
    let start = Instant::now();
    let mut peak_megabytes: f64 = 0.0;
    let mut child = command.stdout(Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() {
        peak_megabytes = peak_megabytes.max(process::tree_megabytes(child.id()));
        std::thread::sleep(Duration::from_millis(20));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(Usage {
        seconds: start.elapsed().as_secs_f64(),
        peak_megabytes,
    })
}
