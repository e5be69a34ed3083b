//! `cargo course check` builds and starts this program for the project that begins with
//! `cargo new`. It tries the stages in order, and reports the first one that fails.

mod case;
mod compare;
mod needs;
mod stage;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use checker::report::wrap;
use clap::Parser;
use course::commands::report;
use engine::build::Builder;
use engine::build::project::{CargoBuilder, Location};
use engine::repo::Repo;
use engine::{folder, names};

use needs::Work;
use stage::Stage;

/// The words of `cargo course check`, which has parsed them once already.
#[derive(Parser)]
struct Args {
    _check: String,
    dir: PathBuf,
    stage: Option<String>,
    #[arg(long)]
    hints: bool,
    #[arg(long = "project")]
    _project: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    course::commands::run(|repo, out| {
        if !check(&args, repo, out)? {
            // The report has said it all, and unfinished work is no error.
            let _ = out.flush();
            std::process::exit(1);
        }
        Ok(())
    })
}

/// Prints the report, and returns whether every stage that was asked for passes.
fn check(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<bool> {
    let stages = Stage::all(repo)?;
    let total = stages.len();
    let name = |stage: &Stage| format!("stage{}", stage.number);
    let stages = names::filter("stage", args.stage.as_deref(), stages, name)?;
    let typed = args.dir.display();
    ensure!(args.dir.is_dir(), "there is no folder {typed}");
    let dir = folder::full_path(&args.dir)?;
    let builder = CargoBuilder {
        repo,
        location: &Location::in_place(&dir)?,
        cancel: None,
    };
    let mut work = Work::open(&dir, &builder)?;
    if std::io::stderr().is_terminal() {
        eprintln!("Building {typed}, to check it...\n");
    }
    let build = builder.build()?;
    if let Some(error) = engine::diagnostic::first_error(&build.diagnostics) {
        report(out, "Your program does not compile. The first error is:\n");
        report(out, compare::excerpt(&error.text, 20).trim_end());
        return Ok(false);
    }
    let program = build.into_program()?;
    let scratch = repo.scratch("project-case")?;

    for (done, stage) in stages.iter().enumerate() {
        let problem = match case::first_failure(stage, program.path(), &scratch.dir)? {
            Some(failure) => format!("{failure}\n{}", hints(stage, args.hints)),
            None => match work.lacks(&stage.needs)? {
                Some(lack) => lack,
                None => continue,
            },
        };
        report(out, format!("{}\n\n{}", stage.heading, problem.trim_end()));
        let next = format!("Next: stage {}, in {}", stage.number, stage.page);
        if stages.len() == total {
            report(out, format!("\nStages done: {done} of {total}. {next}"));
        } else {
            report(out, format!("\nNo other stage was tried. {next}"));
        }
        return Ok(false);
    }
    let summary = match &stages[..] {
        [stage] => format!("Stage {} passes. No other stage was tried.", stage.number),
        _ => format!("Stages done: {total} of {total}. Well done!"),
    };
    report(out, summary);
    Ok(true)
}

fn hints(stage: &Stage, wants_all: bool) -> String {
    let mut hints = stage.hints.iter().map(|it| wrap(&format!("Hint: {it}")));
    if wants_all {
        return hints.collect();
    }
    hints.next().unwrap_or_default() + "For a plan, add --hints."
}
