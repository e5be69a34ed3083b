//! The event loop of `learn`, which waits for a save, a key, a verdict or an event from the game.

mod actions;
mod changes;
pub mod choose;
mod input;
mod keys;
mod layout;
mod live;
mod mode;
mod screen;
mod verdict_view;
mod window;
mod wording;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use engine::build::Program;
use engine::lesson::Lesson;
use engine::lesson::judge::Request;
use engine::lesson::route::Place;
use engine::lesson::standing::{Live, Standing};
use engine::lesson::watch::Watcher;
use engine::process::{self, SignalGuard};
use engine::repo::{Repo, Scratch};
use engine::{folder, jobs, verdict};

use crate::console::Style;
use keys::{Input, Keyboard};
use layout::Part;
use mode::Mode;
use screen::Screen;
use window::Window;

const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// In the scratch folder: the game so far, as a scene. The window keeps it up to date.
const GAME: &str = "game.scene";

/// A message from the thread that builds and judges.
enum Message {
    Built(Program),
    /// The standing so far, and the files that the build read.
    RulesTried(Standing, Vec<PathBuf>),
    Finished(Result<Standing>),
}

/// A build and its judging, which are under way.
struct Job {
    began: SystemTime,
    /// A later save sets this.
    cancel: Arc<AtomicBool>,
}

struct Session<'a> {
    repo: &'a Repo,
    lesson: Lesson,
    scratch: Scratch,
    watcher: Watcher,
    screen: Screen<'a>,
    mode: Mode,
    has_keyboard: bool,
    has_window: bool,
    /// The last game that built.
    program: Option<Program>,
    window: Option<Window>,
    live: Live,
    /// A second window, which plays a rule's scene.
    rule_window: Option<Window>,
    /// The verdict on the code as it is now, once there is one.
    standing: Option<Standing>,
    place: Option<Place>,
    hints_given: usize,
    /// The turn or the exercise that those hints were for. Its hints go on after a save.
    helped_task: Option<String>,
    needs_build: bool,
    job: Option<Job>,
    is_quitting: bool,
}

pub struct Options {
    pub has_window: bool,
    /// What opening the project changed in it, if anything.
    pub notice: String,
    /// A scene to begin from, in place of the last game.
    pub scene: Option<String>,
}

pub fn run<'a>(
    repo: &'a Repo,
    lesson: Lesson,
    options: Options,
    out: &'a mut dyn Write,
) -> Result<()> {
    let signals = SignalGuard::install();
    let scratch = scratch_for(repo, &lesson)?;
    if let Some(scene) = options.scene {
        let recording = format!("{}learn\n{scene}", scene::RECORDING);
        folder::write(&scratch.dir.join(GAME), recording)?;
    }
    let keyboard = Keyboard::open()?;
    let mut session = Session {
        repo,
        scratch,
        watcher: Watcher::of(&lesson),
        lesson,
        screen: Screen::new(out),
        mode: Mode::Keys,
        has_keyboard: keyboard.is_terminal,
        has_window: options.has_window,
        program: None,
        window: None,
        live: Live::NotShown,
        rule_window: None,
        standing: None,
        place: None,
        hints_given: 0,
        helped_task: None,
        needs_build: true,
        job: None,
        is_quitting: false,
    };
    session.greet(&options.notice);
    let (sender, messages) = mpsc::channel();
    let stop_cargo = &AtomicBool::new(false);
    thread::scope(|scope| {
        while !session.is_quitting && !signals.was_interrupted() {
            if session.watcher.poll() {
                session.on_saved();
            }
            if session.needs_build && session.job.is_none() {
                session.start_build(scope, sender.clone(), stop_cargo);
            }
            if session.screen.draw().is_err() {
                break;
            }
            if let Ok(message) = messages.recv_timeout(POLL_INTERVAL) {
                session.on_message(message);
            }
            session.poll_windows();
            session.poll_keyboard(&keyboard);
        }
        stop_cargo.store(true, Ordering::Relaxed);
        session.cancel_judging();
        session.close_windows();
    });
    Ok(())
}

fn scratch_for(repo: &Repo, lesson: &Lesson) -> Result<Scratch> {
    let scratch = repo.scratch_if_free(&format!("learn/{}", lesson.key()))?;
    scratch.with_context(|| {
        let dir = lesson.dir.display();
        format!("`learn` has {dir} open already, in another terminal")
    })
}

impl<'a> Session<'a> {
    fn greet(&mut self, notice: &str) {
        let dir = self.lesson.dir.display();
        self.reply(&format!(
            "Open {dir} in your editor. Each save updates this screen."
        ));
        if !notice.is_empty() {
            let notice = format!("{notice}\n{}", wording::DISMISS);
            self.screen.show(Part::Notice, &notice, Style::Bold);
        }
        self.show_last_place();
        self.show_keys();
    }

    fn poll_keyboard(&mut self, keyboard: &Keyboard) {
        // A script's keys are about a verdict, so they wait for it.
        while (self.has_keyboard || (self.job.is_none() && !self.needs_build))
            && !self.is_quitting
            && let Some(input) = keyboard.poll()
        {
            match input {
                Input::Key(key) => self.on_key(key),
                Input::Paste => self.on_paste(),
                Input::Quit => self.is_quitting = true,
                #[cfg(unix)]
                Input::Suspend => {
                    self.screen.leave();
                    keyboard.suspend();
                    self.screen.enter();
                }
            }
        }
    }

    fn on_saved(&mut self) {
        // Another terminal, or the page, may have moved the project on.
        let _ = self.lesson.reload(self.repo);
        // A question was about the code as it was.
        self.mode = Mode::Keys;
        self.show_keys();
        self.screen.close_page();
        self.reply("");
        self.request_build();
    }

    /// Asks for a new build, and cancels the judging of the last one.
    fn request_build(&mut self) {
        self.needs_build = true;
        self.standing = None;
        self.cancel_judging();
        self.show_instead_of_a_verdict("Building...", Style::Plain);
    }

    fn cancel_judging(&self) {
        if let Some(job) = &self.job {
            job.cancel.store(true, Ordering::Relaxed);
        }
    }

    fn start_build<'scope>(
        &mut self,
        scope: &'scope Scope<'scope, '_>,
        sender: Sender<Message>,
        stop_cargo: &'scope AtomicBool,
    ) where
        'a: 'scope,
    {
        if self.screen.text_of(Part::Headline).is_empty() && self.lesson.exercise().is_none() {
            let text = "Building. The first time takes up to a minute.";
            self.show_instead_of_a_verdict(text, Style::Plain);
        }
        self.needs_build = false;
        if self.helped_task.is_none() {
            self.hints_given = 0;
        }
        let cancel = Arc::new(AtomicBool::new(false));
        self.job = Some(Job {
            began: SystemTime::now(),
            cancel: cancel.clone(),
        });
        let repo = self.repo;
        let lesson = self.lesson.clone();
        scope.spawn(move || {
            let send = |message| {
                let _ = sender.send(message);
            };
            let request = Request {
                options: verdict::Options {
                    threads: jobs::threads(),
                    cancel: &cancel,
                    on_built: &|program| {
                        send(Message::Built(program.clone()));
                        // The window comes first, and the rules use what time it leaves.
                        process::lower_priority_of_this_thread();
                    },
                },
                rule_filter: None,
                cancel_build: Some(stop_cargo),
                on_rules: Some(&|standing, inputs| {
                    send(Message::RulesTried(standing.clone(), inputs))
                }),
            };
            send(Message::Finished(lesson.judge(repo, &request)));
        });
    }

    fn on_message(&mut self, message: Message) {
        let began = self.job.as_ref().map_or(SystemTime::now(), |job| job.began);
        if let Message::Finished(_) = message {
            self.job = None;
        }
        if self.needs_build {
            return;
        }
        match message {
            Message::Built(program) => {
                self.show_instead_of_a_verdict("It builds. Trying the rules...", Style::Plain);
                self.close_windows();
                self.program = Some(program);
                self.open_window();
            }
            Message::RulesTried(standing, inputs) => {
                let has_failed = standing.verdict.first_error().is_some();
                self.watcher.follow(inputs, has_failed, began);
                self.take_standing(standing);
            }
            Message::Finished(Ok(standing)) => self.take_standing(standing),
            Message::Finished(Err(why)) => {
                self.standing = None;
                self.watcher.follow(Vec::new(), true, began);
                self.show_instead_of_a_verdict(&format!("error: {why:#}"), Style::Red);
            }
        }
        self.show_standing();
    }
}
