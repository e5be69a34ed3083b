//! `cargo course checkpoints`: verifies the chapters' checkpoints.

use std::io::Write;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use engine::checkpoint::Checkpoint;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::claim::Sight;
use engine::repo::Repo;
use engine::step::Step;
use engine::{jobs, names};

use super::{indented, report};
use crate::book::limits;
use crate::checkpoints::Verifier;
use crate::checkpoints::cache::Cache;
use crate::checkpoints::window::Display;
use crate::workbench::Workbench;

/// The lines to print for one step, and its totals.
#[derive(Default)]
struct StepReport {
    text: String,
    checkpoints: usize,
    faults: usize,
}

#[derive(clap::Args)]
pub struct Args {
    /// Only the steps with this in their name, such as a game or `stage`
    filter: Option<String>,
    /// Store each checkpoint's picture, warnings and rules, for the book to show
    #[arg(long)]
    write: bool,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let filter = args
        .filter
        .as_ref()
        .map(|filter| filter.replace("/step", "_step"));
    let steps = names::filter("step", filter.as_deref(), Step::all(repo), |it| it.name())?;
    // With no display, run this command again on a virtual one.
    if cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty())
        && let Ok(display) = Display::start()
    {
        let mut again = Command::new(std::env::current_exe()?);
        again.args(std::env::args_os().skip(1));
        let status = again.env("DISPLAY", &display.name).status()?;
        drop(display);
        std::process::exit(status.code().unwrap_or(1));
    }
    let verifier = &Verifier {
        repo,
        cache: Cache::open(repo)?,
        bench: Mutex::new(Workbench::new(repo)?),
        write: args.write,
    };
    let mut checkpoints = 0;
    let mut faults = 0;
    jobs::each(
        &steps,
        |&step| Ok(StepReport::new(verifier, step)),
        |_, step_report| {
            report(out, step_report.text);
            checkpoints += step_report.checkpoints;
            faults += step_report.faults;
        },
    )?;
    let advice = if args.write {
        ""
    } else {
        ". If a step or a page was changed on purpose, `--write` stores what is new"
    };
    ensure!(faults == 0, "{}{advice}", names::count(faults, "fault"));
    report(
        out,
        format!("{} proved.", names::count(checkpoints, "checkpoint")),
    );
    Ok(())
}

impl StepReport {
    fn new(verifier: &Verifier, step: Step) -> StepReport {
        let mut report = StepReport {
            text: step.name(),
            ..StepReport::default()
        };
        if let Err(error) = report.fill(verifier, step) {
            report.fault(&format!("{error:#}"));
        }
        report
    }

    fn fault(&mut self, message: &str) {
        self.text += &format!("\n{}", indented(message));
        self.faults += 1;
    }

    fn fill(&mut self, verifier: &Verifier, step: Step) -> Result<()> {
        let chapter = Chapter::read(verifier.repo, step, None)?;
        self.checkpoints = chapter.checkpoints.len();
        let count = names::count(self.checkpoints, "checkpoint");
        self.text += &format!(": {count}, median {} lines", limits::median(&chapter));
        // What follows a directive that cannot be applied is not worth building.
        for (place, mistake) in chapter.mistakes() {
            self.fault(&format!("{place}: {mistake}"));
        }
        if self.faults > 0 {
            return Ok(());
        }
        for (checkpoint, result) in chapter.checkpoints.iter().zip(verifier.verify(&chapter)?) {
            let status = match result {
                Ok(false) => "ok",
                Ok(true) => "stored",
                Err(_) => "FAILED",
            };
            let claim = match checkpoint.claim.sight {
                Sight::Picture => "picture",
                Sight::Prints(_) => "prints",
                Sight::Rule(_) => "rule",
                Sight::Test(_) => "test",
                Sight::Compiles => "compiles",
            };
            let Checkpoint {
                number, added, aim, ..
            } = checkpoint;
            self.text += &format!("\n{status:<7} {number:>2}  +{added:<3} {claim:<8}  {aim}");
            if let Err(error) = result {
                self.fault(&format!("{}: {error:#}", checkpoint.place()));
            }
        }
        for fault in limits::faults(&chapter) {
            self.fault(&fault.to_string());
        }
        Ok(())
    }
}
