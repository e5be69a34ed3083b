//! `cargo course diff`: prints what a step changes, or how some work differs from it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ColorChoice;
use engine::assignment::Assignment;
use engine::checkpoint;
use engine::code::changes::Changes;
use engine::folder::{Files, only_src};
use engine::project::own;
use engine::repo::Repo;
use engine::subject::Subject;

use crate::console::{has_colour, print_diff};

#[derive(clap::Args)]
pub struct Args {
    /// The name of a step or a challenge, as `cargo course list` gives it
    step: String,
    /// Your own work, to compare with that step
    dir: Option<PathBuf>,
    /// List the changed items instead, as directives for the step's chapter
    #[arg(long, conflicts_with = "dir")]
    names: bool,
    /// Show only what this checkpoint adds, or compare your work with it
    #[arg(long, value_name = "N", conflicts_with = "names")]
    checkpoint: Option<usize>,
    /// When to use colour
    #[arg(long, alias = "color", value_name = "WHEN", default_value = "auto")]
    colour: ColorChoice,
}

impl Args {
    /// Whether the work is zipped or is under extra folders, so that only marking can read it.
    pub fn needs_unpacking(&self) -> bool {
        self.dir.as_ref().is_some_and(|path| {
            path.exists() && !path.join("src").is_dir() && !path.join("Cargo.toml").is_file()
        })
    }

    /// `read` gives the work that DIR names.
    pub fn run(
        self,
        repo: &Repo,
        out: &mut dyn Write,
        read: fn(&Path) -> Result<Files>,
    ) -> Result<()> {
        let subject = Subject::named(repo, &self.step)?;
        if self.names {
            let step = subject.step_for("chapter")?;
            return print_names(&Changes::of_step(repo, step)?, out);
        }
        let colour = match self.colour {
            ColorChoice::Auto => has_colour(),
            choice => choice == ColorChoice::Always,
        };
        let (before, mut ours) = match (&subject, self.checkpoint) {
            (_, Some(number)) => {
                checkpoint::before_and_after(repo, subject.step_for("checkpoints")?, number)?
            }
            (Subject::Step(step), None) => step.before_and_after(repo)?,
            (_, None) => {
                let it = Assignment::new(repo, subject.clone(), None)?;
                (it.starting_code(repo, false)?, it.answer(repo)?)
            }
        };
        let Some(dir) = &self.dir else {
            return print_diff(&before, &ours, colour, out);
        };
        let mut theirs = only_src(read(dir)?);
        if subject.step().is_some_and(|step| step.game.is_none()) {
            // A stage's reader makes the manifest and the other files too.
            theirs.extend(own::beside_src(dir, &ours));
        } else {
            ours = only_src(ours);
        }
        if theirs == ours {
            let part = self.checkpoint.map(|it| format!("checkpoint {it} of "));
            let name = part.unwrap_or_default() + &subject.name();
            return Ok(writeln!(out, "Your code is the same as {name}.")?);
        }
        writeln!(
            out,
            "Lines marked - are only in yours, and + only in ours. Yours may be right too.\n"
        )?;
        print_diff(&theirs, &ours, colour, out)
    }
}

fn print_names(changes: &Changes, out: &mut dyn Write) -> Result<()> {
    for file in changes.files.values() {
        for item in file.pending() {
            writeln!(
                out,
                "{:<56} +{} -{}",
                file.directive(&item.name),
                item.added,
                item.removed
            )?;
        }
    }
    for path in &changes.binaries {
        writeln!(out, "{{{{#diff {path}}}}}")?;
    }
    Ok(())
}
