//! `cargo course checkpoints`

use std::io::Write;
use std::process::Command;
use std::sync::{Mutex, mpsc};

use anyhow::{Result, ensure};
use clap::{ArgMatches, arg};
use course::checkpoint::chapter::Chapter;
use course::checkpoint::claim::Sight;
use course::names;
use course::repo::Repo;
use course::step::Step;

use super::{indented, report};
use crate::book::limits;
use crate::checkpoints::Examiner;
use crate::checkpoints::cache::Cache;
use crate::checkpoints::window::Display;
use crate::workbench::Workbench;

/// What there is to say of one step.
#[derive(Default)]
struct Outcome {
    text: String,
    checkpoints: usize,
    faults: usize,
}

pub fn command() -> clap::Command {
    clap::Command::new("checkpoints").about("Build the chapters' checkpoints, and prove what the book says of each").arg(arg!([FILTER] "Only the steps with this in their name, such as a game or `stage`")).arg(arg!(--write "Store each checkpoint's picture, warnings and rules, for the book to show"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let filter = super::filter_in(args).map(|filter| filter.replace("/step", "_step"));
    let steps = names::filter("step", filter.as_deref(), Step::all(repo), |it| it.name())?;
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
    let examiner = &Examiner {
        repo,
        cache: Cache::open(repo)?,
        bench: Mutex::new(Workbench::new(repo)?),
        write: args.get_flag("write"),
    };
    let queue = &Mutex::new(steps.into_iter());
    let next = move || queue.lock().expect("no panic while held").next();
    let (mut checkpoints, mut faults) = (0, 0);
    std::thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let sender = sender.clone();
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|step| sender.send(examine(examiner, step)))
            });
        }
        drop(sender);
        for outcome in outcomes {
            report(out, outcome.text);
            checkpoints += outcome.checkpoints;
            faults += outcome.faults;
        }
    });
    let advice = match args.get_flag("write") {
        true => "",
        false => ". If a step or a page has rightly changed, `--write` stores what is new",
    };
    ensure!(faults == 0, "{}{advice}", names::count(faults, "fault"));
    report(
        out,
        format!("{} proved.", names::count(checkpoints, "checkpoint")),
    );
    Ok(())
}

fn examine(examiner: &Examiner, step: Step) -> Outcome {
    let mut outcome = Outcome {
        text: step.name(),
        ..Outcome::default()
    };
    if let Err(error) = outcome.fill(examiner, step) {
        outcome.fault(&format!("{error:#}"));
    }
    outcome
}

impl Outcome {
    fn fault(&mut self, message: &str) {
        self.text += &format!("\n{}", indented(message));
        self.faults += 1;
    }

    fn fill(&mut self, examiner: &Examiner, step: Step) -> Result<()> {
        let chapter = Chapter::read(examiner.repo, step, None)?;
        self.checkpoints = chapter.checkpoints.len();
        let count = names::count(self.checkpoints, "checkpoint");
        self.text += &format!(": {count}, median {} lines", limits::median(&chapter));
        // What follows a directive that cannot be obeyed is not worth building.
        for (place, mistake) in chapter.mistakes() {
            self.fault(&format!("{place}: {mistake}"));
        }
        if self.faults > 0 {
            return Ok(());
        }
        for (checkpoint, verdict) in chapter.checkpoints.iter().zip(examiner.examine(&chapter)?) {
            let word = match verdict {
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
            let (number, added, aim) = (checkpoint.number, checkpoint.added, &checkpoint.aim);
            self.text += &format!("\n{word:<7} {number:>2}  +{added:<3} {claim:<8}  {aim}");
            if let Err(error) = verdict {
                self.fault(&format!("{}: {error:#}", checkpoint.place()));
            }
        }
        for fault in limits::faults(&chapter) {
            self.fault(&fault.to_string());
        }
        Ok(())
    }
}
