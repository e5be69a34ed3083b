//! `cargo course learn`: opens a lesson, and starts the terminal's loop.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use engine::folder;
use engine::lesson::Lesson;
use engine::project::progress::{self, Way};
use engine::project::{self, Project};
use engine::repo::Repo;
use engine::step::Step;

use crate::terminal::{self, choose};

#[derive(clap::Args)]
pub struct Args {
    /// A project's folder, or a step's name for our copy of it. Leave it out to continue
    what: Option<PathBuf>,
    /// Begin another game, in the folder WHAT if you name one
    #[arg(long)]
    new: bool,
    /// Choose or change how much of the code you are given
    #[arg(long, value_parser = way_parser())]
    way: Option<Way>,
    /// Begin at the end of this scene, and not of your last game
    #[arg(long, value_name = "FILE", conflicts_with = "browser")]
    scene: Option<PathBuf>,
    /// Only build and check, on a machine with no display
    #[arg(long, conflicts_with = "browser")]
    no_window: bool,
    #[command(flatten)]
    pub browser: Browser,
}

/// The options of the playground.
#[derive(clap::Args)]
pub struct Browser {
    /// Serve the book, with an editor beside each page
    #[arg(long = "browser", id = "browser")]
    pub is_wanted: bool,
    /// With --browser: listen on this port, or on any free one for 0
    #[arg(long, requires = "browser")]
    pub port: Option<u16>,
    /// With --browser: also accept this host name, for use behind a proxy
    #[arg(long, value_name = "NAME", requires = "browser")]
    pub allow_host: Vec<String>,
    /// With --browser: only print the address
    #[arg(long, requires = "browser")]
    pub no_open: bool,
}

fn way_parser() -> impl TypedValueParser<Value = Way> {
    PossibleValuesParser::new(["checkpoints", "gaps", "task"]).map(|name| match name.as_str() {
        "checkpoints" => Way::Checkpoints,
        "gaps" => Way::Gaps,
        _ => Way::Task,
    })
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let scene = self.scene.as_deref().map(checker::check::read_text);
        let scene = scene.transpose()?;
        let (lesson, notice) = self.open_lesson(repo, out)?;
        let options = terminal::Options {
            has_window: !self.no_window,
            notice,
            scene,
        };
        terminal::run(repo, lesson, options, out)
    }

    /// The lesson that the command line asks for, and anything that must be said about opening it.
    pub fn open_lesson(&self, repo: &Repo, out: &mut dyn Write) -> Result<(Lesson, String)> {
        let dir = match self.what.as_deref() {
            what if self.new => choose::new_project(repo, self.way, what, out)?,
            Some(dir) if dir.is_dir() && !folder::is_within(dir, &repo.path("steps")) => dir.into(),
            Some(name) => return Ok((open_step(repo, name)?, String::new())),
            None => self.current_project(repo, out)?,
        };
        let dir = folder::full_path(&dir)?;
        if let Some(way) = self.way {
            let project = Project::open(repo, &dir)?;
            project.subject.step_for("choice of way")?;
            way.store(&project.dir)?;
        }
        let change = project::upgrade(repo, &dir)?;
        let lesson = Lesson::of_project(repo, &dir)?;
        progress::remember(repo, &lesson.dir);
        let notice = change.map(|change| change.describe(&dir));
        Ok((lesson, notice.unwrap_or_default()))
    }

    /// The project that we are in, or else the last one opened, or else a new one.
    fn current_project(&self, repo: &Repo, out: &mut dyn Write) -> Result<PathBuf> {
        if let Some(dir) = Project::around().or(progress::last_project(repo)) {
            if dir.is_dir() {
                return Ok(dir);
            }
            writeln!(
                out,
                "Your project is no longer in {}.\nIf you moved it, type q, and then \
                 `cargo course learn` with its new folder after it.",
                dir.display()
            )?;
        }
        choose::new_project(repo, self.way, None, out)
    }
}

fn open_step(repo: &Repo, name: &Path) -> Result<Lesson> {
    let path = folder::full_path(name).unwrap_or(name.into());
    let step = Step::named(repo, &path.to_string_lossy()).with_context(|| {
        let name = name.display();
        format!("there is no project in {name} (--new would make one)")
    })?;
    Lesson::of_step(repo, step)
}
