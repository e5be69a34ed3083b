//! `learn` in a terminal: the loop that waits for a save, a key or news of the window.

mod actions;
pub mod choose;
mod keys;
mod screen;
mod window;
mod wording;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

use anyhow::Result;
use checker::report::wrap;
use scene::protocol::Report;

use super::lesson::Lesson;
use super::verdict::Verdict;
use super::watch::Watch;
use crate::cargo::Build;
use crate::repo::{Repo, Scratch};
use crate::system::Interrupts;
use keys::Keys;
use screen::{Part, Screen};
use window::{News, Window};

const BETWEEN_LOOKS: Duration = Duration::from_millis(25);
/// In the scratch folder: the game so far, as a scene. The window keeps it up to date.
const GAME: &str = "game.scene";
const PROGRAMS: &str = "programs";

/// From the thread that builds and judges. An attempt ends with an error, a failed build or a verdict.
enum Progress {
    Built(Build),
    Judged(Verdict),
    Trouble(anyhow::Error),
}

struct Session<'a> {
    repo: &'a Repo,
    lesson: Lesson,
    scratch: Scratch,
    watch: Watch,
    screen: Screen<'a>,
    has_window: bool,
    /// The last game that built.
    program: Option<PathBuf>,
    window: Option<Window>,
    /// A second window, which plays a rule's scene.
    rule_window: Option<Window>,
    /// On the code as it is now. There is none if it does not compile.
    verdict: Option<Verdict>,
    hints_given: usize,
    last_key: char,
    wants_build: bool,
    /// While there is an attempt: whether a later save has made it pointless.
    attempt: Option<Arc<AtomicBool>>,
    attempts: usize,
}

pub struct Options {
    pub has_window: bool,
    /// Shown until the first key or save.
    pub greeting: String,
    /// A scene to begin from, in place of the last game.
    pub scene: Option<String>,
}

pub fn run<'a>(
    repo: &'a Repo,
    lesson: Lesson,
    options: Options,
    out: &'a mut dyn Write,
) -> Result<()> {
    let interrupts = Interrupts::hold();
    let mut session = Session {
        repo,
        scratch: scratch_for(repo, &lesson)?,
        watch: Watch::new(&lesson.dir),
        lesson,
        screen: Screen::new(out),
        has_window: options.has_window,
        program: None,
        window: None,
        rule_window: None,
        verdict: None,
        hints_given: 0,
        last_key: ' ',
        wants_build: true,
        attempt: None,
        attempts: 0,
    };
    if let Some(scene) = options.scene {
        crate::repo::write(
            &session.scratch.dir.join(GAME),
            format!("{}learn\n{scene}", scene::RECORDING),
        )?;
    }
    let keys = Keys::listen();
    session.screen.show(Part::Reply, &options.greeting);
    session.show_place();
    let (sender, progress) = mpsc::channel();
    let is_quitting = &AtomicBool::new(false);
    thread::scope(|scope| {
        while !interrupts.came() && session.screen.draw() {
            if session.watch.saw_a_save() {
                // Another terminal, or the page, may have moved the project on.
                if let Ok(Some(lesson)) = session.lesson.if_changed(repo) {
                    session.lesson = lesson;
                }
                session.screen.show(Part::Reply, "");
                session.supersede();
            }
            if session.wants_build && session.attempt.is_none() {
                session.begin(scope, sender.clone(), is_quitting);
                session.screen.draw();
            }
            if let Ok(progress) = progress.recv_timeout(BETWEEN_LOOKS) {
                session.hear(progress);
            }
            session.hear_windows();
            // A script's keys are about a verdict, so they wait for it.
            if keys.are_live || session.attempt.is_none() && !session.wants_build {
                match keys.typed.try_recv() {
                    Ok('q') => break,
                    Ok(key) => session.press(key),
                    Err(_) => {}
                }
            }
        }
        is_quitting.store(true, Ordering::Relaxed);
        session.supersede();
        (session.window, session.rule_window) = (None, None);
    });
    let _ = std::fs::remove_dir_all(session.scratch.dir.join(PROGRAMS));
    Ok(())
}

fn scratch_for(repo: &Repo, lesson: &Lesson) -> Result<Scratch> {
    let scratch = repo.scratch_if_free(&format!("learn/{}", lesson.key()))?;
    let scratch = scratch.ok_or_else(|| {
        anyhow::anyhow!(
            "`learn` has {} open already, in another terminal",
            lesson.dir.display()
        )
    })?;
    let _ = std::fs::remove_dir_all(scratch.dir.join(PROGRAMS));
    Ok(scratch)
}

impl<'a> Session<'a> {
    fn supersede(&mut self) {
        (self.wants_build, self.last_key) = (true, ' ');
        if let Some(is_stale) = &self.attempt {
            is_stale.store(true, Ordering::Relaxed);
        }
    }

    fn begin<'scope>(
        &mut self,
        scope: &'scope Scope<'scope, '_>,
        sender: Sender<Progress>,
        is_quitting: &'scope AtomicBool,
    ) where
        'a: 'scope,
    {
        let wait = if self.attempts == 0 {
            "Building. The first time takes up to a minute."
        } else {
            "Building..."
        };
        self.screen.show(Part::Verdict, wait);
        (self.wants_build, self.verdict) = (false, None);
        self.attempts += 1;
        let is_stale = self.attempt.insert(Arc::default()).clone();
        let keep = self
            .scratch
            .dir
            .join(PROGRAMS)
            .join(self.attempts.to_string());
        // The window comes first, so it has a core to itself.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores - usize::from(self.has_window)).clamp(1, 4);
        let (repo, lesson) = (self.repo, self.lesson.clone());
        scope.spawn(move || {
            let attempt = || -> Result<()> {
                let build = lesson.build(repo, &keep, is_quitting)?;
                let program = build.programs.first().cloned();
                let _ = sender.send(Progress::Built(build));
                if let Some(program) = program {
                    let verdict = Verdict::on(repo, &lesson, &program, threads, &is_stale)?;
                    let _ = sender.send(Progress::Judged(verdict));
                }
                Ok(())
            };
            let _ = attempt().map_err(|why| sender.send(Progress::Trouble(why)));
        });
    }

    fn hear(&mut self, progress: Progress) {
        let text = match progress {
            Progress::Built(build) => {
                self.watch.note_build();
                if let Some(program) = build.programs.first() {
                    return self.take_program(program.clone());
                }
                match build.diagnostics.iter().find(|it| it.is_error) {
                    Some(error) => wording::compiler_error(self.repo, error, &self.screen),
                    None => "It builds, but makes no program. Is there a src/main.rs?".into(),
                }
            }
            Progress::Judged(verdict) => {
                wording::verdict(&self.lesson, self.verdict.insert(verdict), &self.screen)
            }
            Progress::Trouble(why) => format!("error: {why:#}"),
        };
        self.attempt = None;
        if !self.wants_build {
            self.hints_given = 0;
            self.screen.show(Part::Verdict, &text);
            self.show_place();
        }
    }

    fn take_program(&mut self, program: PathBuf) {
        (self.window, self.rule_window) = (None, None);
        if let Some(old) = self.program.replace(program) {
            let _ = old.parent().map(std::fs::remove_dir_all);
        }
        self.open_window();
    }

    fn open_window(&mut self) {
        self.window = None;
        let Some(program) = self.program.as_ref().filter(|_| self.has_window) else {
            return;
        };
        self.screen.forget_printed();
        self.screen.show(Part::Window, "");
        let flags = ["--resume".into(), self.scratch.dir.join(GAME).into()];
        match Window::open(program, &flags, &self.lesson.dir) {
            Ok(window) => self.window = Some(window),
            Err(why) => self.screen.show(Part::Window, &format!("error: {why:#}")),
        }
    }

    fn hear_windows(&mut self) {
        for news in self.rule_window.iter_mut().flat_map(Window::news) {
            if let News::Printed(line) = news {
                self.screen.print(&line);
            }
        }
        for news in self.window.as_mut().map(Window::news).unwrap_or_default() {
            let text = match news {
                News::Printed(line) => {
                    self.screen.print(&line);
                    continue;
                }
                News::Reported(Report::Ready(0)) => "The window has a new game.".into(),
                News::Reported(Report::Ready(tick)) => {
                    format!("The window is back at tick {tick}, and waits for you.")
                }
                News::Reported(Report::Panicked(panic)) => format!(
                    "The game panicked at {}:{}, in tick {}.",
                    panic.file, panic.line, panic.tick
                ),
                News::Reported(Report::Refused(problem)) => wrap(&format!(
                    "The new code cannot play all of the game so far: {}. Press g for a new game.",
                    problem.cause
                )),
                News::Reported(Report::Failed(why)) => {
                    self.window = None;
                    let text = format!(
                        "error: {why}\nWith no display, `learn --no-window` only builds and checks."
                    );
                    return self.screen.show(Part::Window, &text);
                }
                News::Reported(_) => continue,
                News::Stuck => {
                    self.window = None;
                    "The game never came back, and was stopped. Look for a loop that never ends."
                        .into()
                }
                News::Closed => {
                    self.window = None;
                    "The window is closed. It comes back when you save, or press w.".into()
                }
            };
            self.screen.show(Part::Window, &text);
        }
    }

    fn is_sound(&self) -> bool {
        self.verdict.as_ref().is_some_and(|it| it.held() == it.due)
    }

    fn show_place(&mut self) {
        let position = self.lesson.position().ok().flatten();
        // Before the first verdict, the code is given the benefit of the doubt.
        let is_sound = self.is_sound() || self.attempts == 0;
        let place = wording::place(self.repo, &self.lesson, position, is_sound, &self.screen);
        self.screen.show(Part::Place, &place);
        self.screen
            .show(Part::Keys, &wording::keys(self.has_window, &self.screen));
    }
}
