//! `cargo course start`, and `next` and `catch-up`, which move a started project on.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use checker::report::quoted;
use clap::{Arg, ArgMatches, Command, arg, value_parser};

use super::{dir_arg, project_in, step_arg, step_in};
use crate::assignment::project::Project;
use crate::assignment::{Assignment, only_src, own};
use crate::checkpoint;
use crate::learn::progress::Way;
use crate::repo::Repo;
use crate::step::{Files, Step};

fn gaps_arg() -> Arg {
    arg!(--gaps "Supply this step's code, with only its new rules left to write")
}

fn checkpoint_arg() -> Arg {
    arg!(--checkpoint <N> "Supply our code as it stands at this checkpoint of the chapter, from 1")
        .value_parser(value_parser!(usize))
}

/// Our code at the checkpoint that was asked for, or else the code that the step starts from.
fn code_in(args: &ArgMatches, repo: &Repo, assignment: &Assignment) -> Result<Files> {
    match args.get_one::<usize>("checkpoint") {
        Some(&number) => Ok(only_src(
            checkpoint::before_and_after(repo, assignment.step, number)?.1,
        )),
        None => assignment.starting_code(repo, args.get_flag("gaps")),
    }
}

fn checks_arg() -> Arg {
    arg!(--checks <DIR> "Use a teacher's checks in place of ours")
        .value_parser(value_parser!(PathBuf))
}

fn checks_in(args: &ArgMatches) -> Option<&Path> {
    args.get_one::<PathBuf>("checks").map(PathBuf::as_path)
}

pub fn start_command() -> Command {
    Command::new("start")
        .about("Make a project in which to build a step yourself")
        .args([
            step_arg(),
            dir_arg().required(true).help("A new or empty folder"),
            gaps_arg(),
            checkpoint_arg().conflicts_with("gaps"),
            checks_arg(),
        ])
}

pub fn start(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let step = step_in(args, repo)?;
    if step.game.is_none() {
        return start_stage(args, repo, step, out);
    }
    let assignment = Assignment::new(repo, step, checks_in(args))?;
    let (dir, gaps) = (
        args.get_one::<PathBuf>("DIR").expect("required"),
        args.get_flag("gaps"),
    );
    Project::start(
        repo,
        &assignment,
        gaps,
        code_in(args, repo, &assignment)?,
        dir,
    )?;
    if gaps {
        Way::Gaps.store(dir)?;
    } else if args.contains_id("checkpoint") {
        Way::Checkpoints.store(dir)?;
    }
    writeln!(out, "Started {}.", assignment.title())?;
    if let Some(number) = args.get_one::<usize>("checkpoint") {
        writeln!(
            out,
            "The code is ours, as it stands at checkpoint {number}."
        )?;
    }
    what_now(dir, out)
}

fn start_stage(args: &ArgMatches, repo: &Repo, stage: Step, out: &mut dyn Write) -> Result<()> {
    ensure!(
        !args.get_flag("gaps") && checks_in(args).is_none(),
        "a stage of \"On your own\" has no gaps or checks"
    );
    let dir = args.get_one::<PathBuf>("DIR").expect("required");
    let checkpoint = args.get_one::<usize>("checkpoint").copied();
    own::start(repo, stage, checkpoint, dir)?;
    let place = checkpoint.map_or("the start".into(), |number| format!("checkpoint {number}"));
    Ok(writeln!(
        out,
        "The code is ours, as it stands at {place} of On your own {}. To play:\n\n    \
         cd {}\n    cargo run",
        stage.number,
        quoted(&dir.display().to_string())
    )?)
}

fn what_now(dir: &Path, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "The task is in {}. Then:\n",
        dir.join("README.md").display()
    )?;
    if dir != Path::new(".") {
        writeln!(out, "    cd {}", quoted(&dir.display().to_string()))?;
    }
    writeln!(out, "    cargo run\n    cargo test\n")?;
    Ok(writeln!(
        out,
        "Or type `cargo course learn` there, which does both each time that you save."
    )?)
}

pub fn next_command() -> Command {
    Command::new("next")
        .about("Move a project on to the next step, keeping your code")
        .args([dir_arg(), checks_arg()])
}

pub fn next(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let mut project = project_in(args, repo)?;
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
    let assignment = Assignment::new(repo, step, checks_in(args))?;
    let backup = project.move_on(repo, &assignment, false, Default::default())?;
    writeln!(
        out,
        "On to {}. Your code is as you left it.",
        assignment.title()
    )?;
    writeln!(
        out,
        "The last task and its checks are now in {}.",
        backup.display()
    )?;
    what_now(&project.dir, out)
}

pub fn catch_up_command() -> Command {
    Command::new("catch-up")
        .about("Back up a project's code, and supply ours")
        .args([dir_arg(), gaps_arg()])
        .arg(checkpoint_arg().conflicts_with_all(["gaps", "answer"]))
        .arg(arg!(--answer "Supply our finished answer to this step").conflicts_with("gaps"))
}

pub fn catch_up(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let project = project_in(args, repo)?;
    let (answer, gaps) = (args.get_flag("answer"), args.get_flag("gaps"));
    let assignment = Assignment::new(repo, project.step, None)?;
    let code = match answer {
        true => assignment.answer(repo)?,
        false => code_in(args, repo, &assignment)?,
    };
    let backup = project.catch_up(repo, code)?;
    if args.contains_id("checkpoint") {
        Way::Checkpoints.store(&project.dir)?;
    }
    writeln!(
        out,
        "Your code is safe in {}.",
        backup.join("src").display()
    )?;
    let (src, number) = (project.dir.join("src"), project.step.number);
    let what = match (answer, gaps, args.get_one::<usize>("checkpoint")) {
        (.., Some(checkpoint)) => format!("code at checkpoint {checkpoint} of step {number}."),
        (true, ..) => format!("answer to step {number}."),
        (_, true, _) => format!("step {number} with gaps, each marked TODO."),
        _ => format!("starting code for step {number}.\nFor the finished step, add --answer."),
    };
    Ok(writeln!(out, "{} now has our {what}", src.display())?)
}
