//! `cargo course start`, and `next`, `catch-up` and `undo`, which change a started project.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use checker::check::MARKER;
use checker::report::{quoted, wrap};
use engine::assignment::Assignment;
use engine::checkpoint;
use engine::folder::{Files, only_src};
use engine::lesson::Lesson;
use engine::project::backups::Kind;
use engine::project::progress::{Progress, Way};
use engine::project::{self, Project, own};
use engine::repo::Repo;
use engine::step::Step;
use engine::subject::Subject;

use super::ProjectDir;

const USUAL_RULES: &str = "The handout states our usual rules, and says that your checks come \
    first. For one that states only your rules, run `cargo course make-checks` with --from, and \
    then change `rules` in task.toml, in your folder of checks.";

/// Which version of our code to supply. With neither flag, it is the code that the step starts
/// from.
#[derive(clap::Args)]
struct Code {
    /// Supply this step's code, with only its new rules left to write
    #[arg(long)]
    gaps: bool,
    /// Supply our code as it stands at this checkpoint of the chapter, from 1
    #[arg(long, value_name = "N", conflicts_with = "gaps")]
    checkpoint: Option<usize>,
}

impl Code {
    fn files(&self, repo: &Repo, assignment: &Assignment) -> Result<Files> {
        let Some(number) = self.checkpoint else {
            return assignment.starting_code(repo, self.gaps);
        };
        let step = assignment.subject.step_for("checkpoints")?;
        let (_, files) = checkpoint::before_and_after(repo, step, number)?;
        assignment.with_teachers_constants(only_src(files))
    }

    /// The progress of someone who has been given the code at a checkpoint.
    fn progress(&self, subject: &Subject) -> Option<Progress> {
        let (step, number) = subject.step().zip(self.checkpoint)?;
        Some(Progress::at_checkpoint(Way::Checkpoints, step, number))
    }
}

#[derive(clap::Args)]
pub struct Start {
    /// The name of a step or a challenge, as `cargo course list` gives it
    step: String,
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    code: Code,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
}

impl Start {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let subject = Subject::named(repo, &self.step)?;
        if let Some(stage) = subject.step().filter(|step| step.game.is_none()) {
            return self.start_stage(repo, stage, out);
        }
        let assignment = Assignment::new(repo, subject, self.checks.as_deref())?;
        let code = self.code.files(repo, &assignment)?;
        Project::start(repo, &assignment, self.code.gaps, code, &self.dir)?;
        if self.code.gaps {
            Way::Gaps.store(&self.dir)?;
        } else if let Some(progress) = self.code.progress(&assignment.subject) {
            progress.store(&self.dir)?;
        }
        writeln!(out, "Started {}.", assignment.title())?;
        if assignment.has_usual_rules(repo)? {
            write!(out, "{}", wrap(USUAL_RULES))?;
        }
        if let Some(number) = self.code.checkpoint {
            writeln!(
                out,
                "The code is ours, as it stands at checkpoint {number}."
            )?;
        }
        print_next_commands(&self.dir, out)
    }

    fn start_stage(&self, repo: &Repo, stage: Step, out: &mut dyn Write) -> Result<()> {
        ensure!(
            !self.code.gaps && self.checks.is_none(),
            "a stage of \"On your own\" has no gaps or checks"
        );
        own::start(repo, stage, self.code.checkpoint, &self.dir)?;
        let place = match self.code.checkpoint {
            Some(number) => format!("checkpoint {number}"),
            None => "the start".into(),
        };
        writeln!(
            out,
            "The code is ours, as it stands at {place} of On your own {}. To play:\n\n    \
             cd {}\n    cargo run",
            stage.number,
            quoted(&self.dir.display().to_string())
        )?;
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Next {
    #[command(flatten)]
    project: ProjectDir,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
}

impl Next {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let dir = self.project.path();
        let interrupted = project::finish_interrupted(&dir)?;
        let mut project = Project::open(repo, &dir)?;
        if interrupted.as_deref() == Some(Kind::Task.name()) {
            let name = project.subject.name();
            writeln!(
                out,
                "The last `next` was interrupted. It has now finished, and you are at {name}."
            )?;
            return print_next_commands(&project.dir, out);
        }
        let step = project.subject.next_step()?;
        let assignment = Assignment::new(repo, step, self.checks.as_deref())?;
        let change = project.move_on(repo, &assignment, false, Files::new())?;
        let text = format!(
            "On to {}. Your code is as you left it. The last task and its checks are now in {}. {} \
             `cargo course undo` goes back.",
            assignment.title(),
            change.backup.display(),
            change.describe(Path::new(""))
        );
        write!(out, "{}", wrap(&text))?;
        print_next_commands(&project.dir, out)
    }
}

#[derive(clap::Args)]
pub struct CatchUp {
    #[command(flatten)]
    project: ProjectDir,
    #[command(flatten)]
    code: Code,
    /// Supply our finished answer to this step or challenge
    #[arg(long, conflicts_with_all = ["gaps", "checkpoint"])]
    answer: bool,
}

impl CatchUp {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let project = Project::open(repo, &self.project.path())?;
        let assignment = project.assignment(repo)?;
        let code = if self.answer {
            assignment.answer(repo)?
        } else {
            self.code.files(repo, &assignment)?
        };
        let progress = match self.code.progress(&project.subject) {
            Some(progress) => progress,
            None => Progress::new(Way::of(&project.dir)?),
        };
        let change = project.catch_up(repo, code, &progress)?;
        let (kind, name) = match project.subject.step() {
            Some(step) => ("step", format!("step {}", step.number)),
            None => ("challenge", project.subject.name()),
        };
        let what = match self.code.checkpoint {
            Some(checkpoint) => format!("code at checkpoint {checkpoint} of {name}."),
            None if self.answer => format!("answer to {name}."),
            None if self.code.gaps => format!("{name} with gaps, each marked TODO."),
            None => format!("starting code for {name}.\nFor the finished {kind}, add --answer."),
        };
        writeln!(out, "{}", change.describe(Path::new("")))?;
        writeln!(
            out,
            "{} now has our {what}",
            project.dir.join("src").display()
        )?;
        if self.answer && assignment.changed_rule.is_some() {
            writeln!(
                out,
                "It follows the book's rules, and may fail your teacher's checks."
            )?;
        }
        Ok(writeln!(out, "`cargo course undo` puts yours back.")?)
    }
}

#[derive(clap::Args)]
pub struct Undo {
    #[command(flatten)]
    project: ProjectDir,
}

impl Undo {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let dir = self.project.path();
        let backups = match Step::named(repo, &dir.to_string_lossy()) {
            Ok(step) if !dir.join(MARKER).exists() => Lesson::of_step(repo, step)?.backups(repo),
            _ => Project::open(repo, &dir)?.backups(),
        };
        Ok(writeln!(
            out,
            "{}",
            backups.undo()?.describe(Path::new(""))
        )?)
    }
}

fn print_next_commands(dir: &Path, out: &mut dyn Write) -> Result<()> {
    let readme = dir.join("README.md");
    writeln!(out, "The task is in {}. Then:\n", readme.display())?;
    if dir != Path::new(".") {
        writeln!(out, "    cd {}", quoted(&dir.display().to_string()))?;
    }
    writeln!(
        out,
        "    cargo run\n    cargo test\n\n\
         Or type `cargo course learn` there, which does both each time that you save."
    )?;
    Ok(())
}
