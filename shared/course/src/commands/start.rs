//! `cargo course start`, and `next` and `catch-up`, which move a started project on.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use checker::report::quoted;

use crate::assignment::Assignment;
use crate::assignment::project::{self, Project};
use crate::repo::Repo;
use crate::step::Step;

#[derive(clap::Args)]
pub struct Start {
    /// Such as pop_drop_step4
    step: String,
    /// A new or empty folder
    dir: PathBuf,
    /// Supply this step's code, with only its new rules left to write
    #[arg(long)]
    gaps: bool,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
}

impl Start {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let step = Step::named(repo, &self.step)?;
        let assignment = Assignment::new(repo, step, self.checks.as_deref())?;
        Project::start(repo, &assignment, self.gaps, &self.dir)?;
        writeln!(out, "Started {}.", assignment.title(repo)?)?;
        what_now(&self.dir, out)
    }
}

fn what_now(dir: &Path, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "The task is in {}. Then:\n",
        dir.join("README.md").display()
    )?;
    writeln!(out, "    cd {}", quoted(&dir.display().to_string()))?;
    Ok(writeln!(out, "    cargo run\n    cargo test")?)
}

#[derive(clap::Args)]
pub struct Next {
    /// A folder that `start` made
    dir: PathBuf,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
}

impl Next {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let project = Project::open(repo, &self.dir)?;
        let number = project.step.number + 1;
        let step = Step {
            number,
            ..project.step
        };
        ensure!(
            Step::of(repo, step.game).contains(&step),
            "{} is this game's last step. The book's \"Make it yours\" has more to try",
            project.step.name()
        );
        let assignment = Assignment::new(repo, step, self.checks.as_deref())?;
        let files = project::task_files(repo, &assignment, false)?;
        let backup = project.replace("task", &["README.md", checker::check::FOLDER], &files)?;
        writeln!(
            out,
            "On to {}. Your code is as you left it.",
            assignment.title(repo)?
        )?;
        writeln!(
            out,
            "The last task and its checks are now in {}.",
            backup.display()
        )?;
        what_now(&self.dir, out)
    }
}

#[derive(clap::Args)]
pub struct CatchUp {
    /// A folder that `start` made
    dir: PathBuf,
    /// Supply this step's code, with only its new rules left to write
    #[arg(long)]
    gaps: bool,
    /// Supply our finished answer to this step
    #[arg(long, conflicts_with = "gaps")]
    answer: bool,
}

impl CatchUp {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let project = Project::open(repo, &self.dir)?;
        let assignment = Assignment::new(repo, project.step, None)?;
        let code = match self.answer {
            true => assignment.answer(repo)?,
            false => assignment.starting_code(repo, self.gaps)?,
        };
        let backup = project.replace("code", &["src"], &code)?;
        writeln!(
            out,
            "Your code is safe in {}.",
            backup.join("src").display()
        )?;
        let (src, number) = (self.dir.join("src"), project.step.number);
        let what = match (self.answer, self.gaps) {
            (true, _) => format!("answer to step {number}."),
            (_, true) => format!("step {number} with gaps, each marked TODO."),
            _ => format!("starting code for step {number}.\nFor the finished step, add --answer."),
        };
        Ok(writeln!(out, "{} now has our {what}", src.display())?)
    }
}
