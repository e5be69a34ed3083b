//! `cargo course learn`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgMatches, Command, arg, value_parser};

use crate::assignment::project::Project;
use crate::learn::lesson::Lesson;
use crate::learn::progress::{self, Way};
use crate::learn::terminal::{self, choose};
use crate::repo::{self, Repo};
use crate::step::Step;

pub fn command() -> Command {
    Command::new("learn")
        .about("Build a game: on each save, check it, and resume it in its window")
        .arg(
            arg!([WHAT] "A project's folder, or a step's name for our copy of it. Leave it out to carry on")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(arg!(--new "Begin another game, in the folder WHAT if you name one"))
        .arg(arg!(--way <WAY> "Choose or change the way through").value_parser(Way::ALL.map(Way::name)))
        .arg(arg!(--scene <FILE> "Begin at the end of this scene, and not of your last game").value_parser(value_parser!(PathBuf)))
        .arg(arg!(--"no-window" "Only build and check, on a machine with no display"))
        .arg(arg!(--browser "Serve the book, with an editor and your game beside each chapter").conflicts_with_all(["no-window", "scene"]))
        .arg(arg!(--port <PORT> "With --browser: listen on this port, or on any free one for 0").value_parser(value_parser!(u16)).requires("browser"))
        .arg(arg!(--"allow-host" <NAME> ... "With --browser: also answer to this name, which a proxy forwards").requires("browser"))
        .arg(arg!(--"no-open" "With --browser: only print the address").requires("browser"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let scene = args.get_one::<PathBuf>("scene");
    let scene = scene
        .map(|path| checker::check::read_text(path))
        .transpose()?;
    let (lesson, greeting) = lesson_in(args, repo, out)?;
    let has_window = !args.get_flag("no-window");
    terminal::run(
        repo,
        lesson,
        terminal::Options {
            has_window,
            greeting,
            scene,
        },
        out,
    )
}

/// The lesson that the command line asks for, and anything that must be said about opening it.
pub fn lesson_in(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<(Lesson, String)> {
    let what = args.get_one::<PathBuf>("WHAT");
    let way = args
        .get_one::<String>("way")
        .map(|name| Way::named(name))
        .transpose()?;
    let dir = match what {
        _ if args.get_flag("new") => {
            choose::new_project(repo, way, what.map(PathBuf::as_path), out)?
        }
        Some(dir) if dir.is_dir() && !repo::full_path(dir)?.starts_with(repo.path("steps")) => {
            dir.clone()
        }
        Some(name) => {
            let step = Step::named(
                repo,
                &repo::full_path(name)
                    .unwrap_or(name.clone())
                    .to_string_lossy(),
            );
            let step = step.with_context(|| {
                format!(
                    "there is no project in {} (--new would make one)",
                    name.display()
                )
            })?;
            return Ok((Lesson::of_step(repo, step)?, String::new()));
        }
        None => match Project::around().or(progress::last_project(repo)) {
            Some(dir) if dir.is_dir() => dir,
            gone => {
                if let Some(gone) = gone {
                    writeln!(
                        out,
                        "Your project is no longer in {}.\nIf you moved it, type q, and then `cargo course learn` with its new folder after it.",
                        gone.display()
                    )?;
                }
                choose::new_project(repo, way, None, out)?
            }
        },
    };
    if let Some(way) = way {
        way.store(&Project::open(repo, &dir)?.dir)?;
    }
    let (lesson, backup) = Lesson::of_project(repo, &dir)?;
    progress::remember(repo, &lesson.dir);
    let greeting = match backup {
        Some(backup) => format!(
            "The project now has today's kit. What that replaced is in\n{}",
            backup.display()
        ),
        None => {
            "Open the folder below in your editor. Each save brings this page up to date.".into()
        }
    };
    Ok((lesson, greeting))
}
