//! `cargo course practise`: `learn`, for the exercises.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use engine::exercise::{self, Topic};
use engine::lesson::Lesson;
use engine::practice::{self, Practice};
use engine::repo::Repo;

use super::learn::Browser;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// An exercise, a topic or a step. Leave it out to continue
    what: Option<String>,
    /// Name each exercise, and say which are done
    #[arg(long, conflicts_with = "browser")]
    list: bool,
    /// Back up your work on the exercise WHAT, and begin it again
    #[arg(long, requires = "what", conflicts_with_all = ["list", "browser"])]
    reset: bool,
    /// The folder to work in. At first it is `my_exercises`, beside the course
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    pub browser: Browser,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        if self.list {
            return self.print_list(repo, out);
        }
        let lesson = self.open_lesson(repo)?;
        if self.reset {
            anyhow::ensure!(
                lesson.name() == self.what,
                "--reset takes the name of one exercise"
            );
            let change = lesson.reset(repo)?.describe("".as_ref());
            let id = lesson.exercise().map(|it| it.id()).unwrap_or_default();
            practice::passed(&lesson.dir).set(id, false);
            return Ok(writeln!(out, "It is as it was at the start. {change}")?);
        }
        let options = terminal::Options {
            has_window: false,
            notice: String::new(),
            scene: None,
        };
        terminal::run(repo, lesson, options, out)
    }

    pub fn open_lesson(&self, repo: &Repo) -> Result<Lesson> {
        let practice = Practice::open(repo, &self.folder(repo), self.what.as_deref())?;
        practice::remember_folder(repo, &practice.dir);
        Lesson::of_exercise(practice)
    }

    fn folder(&self, repo: &Repo) -> PathBuf {
        self.dir
            .clone()
            .unwrap_or_else(|| practice::usual_folder(repo))
    }

    fn print_list(&self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let passed = practice::passed(&self.folder(repo)).all();
        let wanted = self.what.as_deref().map(|it| exercise::select(repo, it));
        let wanted = wanted.unwrap_or_else(|| exercise::all(repo))?;
        let mut done = 0;
        for mut topic in Topic::all(repo)? {
            topic
                .exercises
                .retain(|it| wanted.iter().any(|other| other.name == it.name));
            if !topic.exercises.is_empty() {
                writeln!(out, "{}: {}", topic.name, topic.title)?;
            }
            for exercise in topic.exercises {
                let is_done = passed.contains(&exercise.id());
                done += usize::from(is_done);
                let mark = if is_done { "done" } else { "" };
                writeln!(out, "  {:<26} {mark:<4}  {}", exercise.name, exercise.title)?;
            }
        }
        Ok(writeln!(
            out,
            "\nExercises that pass: {done} of {}.",
            wanted.len()
        )?)
    }
}
