//! The handlers of the playground's API. [`messages`] has its requests and replies.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result, ensure};
use engine::diagnostic;
use engine::folder;
use engine::lesson::{Lesson, Work, advice};
use engine::practice::{self, Practice};
use engine::project::progress::Way;
use engine::repo::Repo;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::game::Builds;
use super::http::{Request, Response};
use super::listings;
use super::messages::{
    self, BuildReply, BuildRequest, CatchUpRequest, CheckpointRequest, Empty, FileRequest,
    FileState, JudgeReply, JudgeRequest, Notice, PractiseRequest, RenameRequest, SaveReply,
    SaveRequest, StateReply, StateRequest, StepRequest, WayRequest,
};
use super::sources;
use super::verdicts::{self, Verdicts};
use crate::about::About;

const MAX_ERRORS: usize = 20;

pub struct Workbench<'a> {
    repo: &'a Repo,
    /// Whoever changes the learner's files holds this meanwhile.
    lesson: Mutex<Lesson>,
    /// The game that the playground began with, to come back to from an exercise.
    game: Option<Lesson>,
    builds: Builds,
    verdicts: Verdicts,
    /// How many actions have been asked for. One makes a verdict that is under way out of date.
    actions: AtomicU64,
}

impl<'a> Workbench<'a> {
    pub fn new(repo: &'a Repo, lesson: Lesson) -> Workbench<'a> {
        Workbench {
            repo,
            game: lesson.exercise().is_none().then(|| lesson.clone()),
            lesson: Mutex::new(lesson),
            builds: Builds::default(),
            verdicts: Verdicts::default(),
            actions: AtomicU64::new(0),
        }
    }

    pub fn lesson(&self) -> Lesson {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Lesson> {
        self.lesson.lock().expect("no panic while held")
    }

    /// Where the learner has got to in the book.
    pub fn first_page(&self) -> String {
        let lesson = self.lesson();
        let place = lesson.last_place().ok().flatten();
        let goal = lesson.route.as_ref().zip(place);
        let page = goal.map(|(route, place)| route.checkpoints[place.goal - 1].page.clone());
        page.map_or_else(|| page_of(&lesson), |page| address_of(&page))
    }

    pub fn answer(&self, name: &str, request: &Request) -> Response {
        if !request.is_post {
            return Response::refusal(405, "This needs POST.");
        }
        let body = &request.body;
        let reply = match name {
            "state" => handle(body, |request| self.state(request)),
            "place" => handle(body, |request| listings::place(self.repo, request)),
            "toggle" => handle(body, listings::toggle),
            "save" => handle(body, |request| self.save(request)),
            "build" => handle(body, |request| self.build(request)),
            "keep" => handle(body, |request| self.keep(request)),
            "rename" => handle(body, |request| self.rename(request)),
            "delete" => handle(body, |request| self.delete(request)),
            "restore" => handle(body, |request| self.restore(request)),
            "judge" => handle(body, |request| self.judge(request)),
            "verdict" => handle(body, |request| self.verdicts.reply(self.repo, request)),
            "confirm" => handle(body, |request| self.confirm(request)),
            "see_answer" => handle(body, |request| self.see_answer(request)),
            "practise" => handle(body, |request| self.practise(request)),
            "reset" => handle(body, |request| self.reset(request)),
            "way" => handle(body, |request| self.set_way(request)),
            "undo" => handle(body, |request| self.undo(request)),
            "catch_up" => handle(body, |request| self.catch_up(request)),
            "next" => handle(body, |request| self.next(request)),
            _ => return Response::refusal(400, "there is no such request"),
        };
        match reply {
            Ok(json) => Response::file("json", json),
            Err(why) => Response::refusal(400, &format!("{why:#}")),
        }
    }

    /// What the player downloads.
    pub fn game_file(&self, name: &str) -> Response {
        let file = if name.ends_with(".json") {
            let lesson = self.lesson();
            let code = folder::read_work(&lesson.dir).unwrap_or_default();
            let about = About {
                title: Some(lesson.title()),
                id: engine::project::id::of(&lesson.dir),
                ..About::of(&code)
            };
            Some(about.to_json().into())
        } else {
            self.builds.wait_for(name)
        };
        let response = match file {
            Some(file) => Response::file(name, file),
            None => Response::refusal(404, "It did not build."),
        };
        response.with_header("Cache-Control", "no-store")
    }

    fn state(&self, request: StateRequest) -> Result<StateReply> {
        let mut lesson = self.lock();
        // A terminal may have moved the project on.
        lesson.reload(self.repo)?;
        let only_file = lesson.exercise().map(|it| it.path());
        let files = sources::read_all(&lesson.dir, only_file.as_deref())
            .into_iter()
            .map(|(path, text)| {
                let version = sources::version(&text);
                let known = request.known.get(&path).and_then(Option::as_ref);
                let text = (known != Some(&version)).then_some(text);
                (path, FileState { version, text })
            });
        let backups = lesson.backups(self.repo);
        Ok(StateReply {
            folder: lesson.dir.display().to_string(),
            title: lesson.title(),
            step: lesson.name(),
            page: lesson.name().map(|_| page_of(&lesson)),
            has_next: lesson.ensure_next().is_ok(),
            is_exercise: only_file.is_some(),
            can_return: self.game.is_some() && only_file.is_some(),
            way: way_of(&lesson),
            next_replaces_code: lesson.going_on_replaces_code(),
            // A backup's record that cannot be read must not stop the saving of files.
            last_change: backups.last_change().unwrap_or(None),
            undo_replaces_code: backups.would_undo_replace_own_code().unwrap_or(true),
            files: files.collect(),
            deleted: sources::deleted(&backups),
        })
    }

    fn save(&self, request: SaveRequest) -> Result<SaveReply> {
        let lesson = self.lock_in_folder(&request.folder)?;
        let base = request.base.as_deref();
        sources::save(&lesson.dir, &request.path, &request.text, base)
    }

    fn keep(&self, request: SaveRequest) -> Result<Notice> {
        let lesson = self.lock_in_folder(&request.folder)?;
        let file = sources::keep(&lesson.backups(self.repo), &request.path, &request.text)?;
        let file = file.strip_prefix(&lesson.dir).unwrap_or(&file).display();
        let notice = format!("The version that you did not choose is in {file}.");
        Ok(Notice { notice })
    }

    fn rename(&self, request: RenameRequest) -> Result<Empty> {
        let lesson = self.lock_in_folder(&request.folder)?;
        sources::rename(&lesson.dir, &request.path, &request.to)?;
        Ok(Empty {})
    }

    fn delete(&self, request: FileRequest) -> Result<Empty> {
        let lesson = self.lock_in_folder(&request.folder)?;
        sources::delete(&lesson.backups(self.repo), &request.path)?;
        Ok(Empty {})
    }

    fn restore(&self, request: FileRequest) -> Result<Empty> {
        let lesson = self.lock_in_folder(&request.folder)?;
        sources::restore(&lesson.backups(self.repo), &request.path)?;
        Ok(Empty {})
    }

    fn build(&self, request: BuildRequest) -> Result<BuildReply> {
        let lesson = self.lesson();
        let mut all = self.builds.build(self.repo, &lesson.dir, request.run)?;
        all.retain(|it| it.is_error());
        all.truncate(MAX_ERRORS);
        let mut advice = None;
        if let Some(error) = diagnostic::first_error(&all) {
            let goal = lesson.last_place()?.map(|place| place.goal);
            let ours = lesson.our_code(self.repo, goal).unwrap_or_default();
            advice = advice::on(self.repo, error, &folder::read_work(&lesson.dir)?, &ours);
        }
        Ok(BuildReply {
            errors: all.into_iter().map(messages::Diagnostic::from).collect(),
            advice: advice.map(|advice| messages::Advice {
                text: advice.text,
                address: format!(
                    "{}#{}",
                    address_of(advice::PAGE),
                    advice.anchor.unwrap_or_default()
                ),
            }),
        })
    }

    fn judge(&self, request: JudgeRequest) -> Result<JudgeReply> {
        let actions = self.actions.load(Ordering::SeqCst);
        let lesson = self.lesson();
        let standing = verdicts::judge(self.repo, &lesson)?;
        let current = self.lock();
        if actions == self.actions.load(Ordering::SeqCst) {
            current.remember(self.repo, &standing)?;
        }
        drop(current);
        self.verdicts.add(request.run, lesson, standing);
        self.verdicts.reply(self.repo, request)
    }

    fn confirm(&self, request: CheckpointRequest) -> Result<Empty> {
        let lesson = self.lock_at_step(request.step)?;
        lesson.confirm(request.checkpoint)?;
        Ok(Empty {})
    }

    fn see_answer(&self, request: CheckpointRequest) -> Result<Empty> {
        let lesson = self.lock();
        if lesson.route.is_some() && request.step == lesson.name() {
            lesson.see_answer(request.checkpoint)?;
        }
        Ok(Empty {})
    }

    fn practise(&self, request: PractiseRequest) -> Result<Empty> {
        let mut lesson = self.lock_at_step(request.step)?;
        *lesson = match request.exercise {
            Some(name) => {
                let dir = lesson.exercise().map(|_| lesson.dir.clone());
                let dir = dir.unwrap_or_else(|| practice::usual_folder(self.repo));
                Lesson::of_exercise(Practice::open(self.repo, &dir, Some(&name))?)?
            }
            None => self
                .game
                .clone()
                .context("there is no game to go back to")?,
        };
        lesson.reload(self.repo)?;
        Ok(Empty {})
    }

    fn reset(&self, request: StepRequest) -> Result<Notice> {
        let lesson = self.lock_at_step(request.step)?;
        let notice = lesson.reset(self.repo)?.describe(&lesson.dir);
        Ok(Notice { notice })
    }

    fn set_way(&self, request: WayRequest) -> Result<Empty> {
        let mut lesson = self.lock_at_step(request.step)?;
        way_of(&lesson).context("this game has no step to build")?;
        request.way.store(&lesson.dir)?;
        lesson.reload(self.repo)?;
        Ok(Empty {})
    }

    fn catch_up(&self, request: CatchUpRequest) -> Result<Notice> {
        let lesson = self.lock_at_step(request.step)?;
        let change = lesson.catch_up(self.repo, request.checkpoint)?;
        let notice = change.describe(&lesson.dir);
        Ok(Notice { notice })
    }

    fn next(&self, request: StepRequest) -> Result<Notice> {
        let mut lesson = self.lock_at_step(request.step)?;
        let change = lesson.go_on(self.repo)?;
        let notice = change.map_or(String::new(), |change| change.describe(&lesson.dir));
        Ok(Notice { notice })
    }

    fn undo(&self, request: StepRequest) -> Result<Notice> {
        let mut lesson = self.lock_at_step(request.step)?;
        let way = way_of(&lesson);
        let notice = lesson.undo(self.repo)?.describe(&lesson.dir);
        // The learner may have chosen another way since the backup was made.
        if let Some(way) = way {
            way.store(&lesson.dir)?;
            lesson.reload(self.repo)?;
        }
        Ok(Notice { notice })
    }

    /// A tab that is out of date must not change another project's files.
    fn lock_in_folder(&self, folder: &str) -> Result<MutexGuard<'_, Lesson>> {
        let lesson = self.lock();
        let ours = lesson.dir.display().to_string();
        ensure!(folder == ours, "the server now has another project, {ours}");
        Ok(lesson)
    }

    /// A button in a tab that is out of date must not act on another step.
    fn lock_at_step(&self, step: Option<String>) -> Result<MutexGuard<'_, Lesson>> {
        let lesson = self.lock();
        ensure!(
            step == lesson.name(),
            "the project is now at {}",
            lesson.title()
        );
        self.actions.fetch_add(1, Ordering::SeqCst);
        Ok(lesson)
    }
}

fn page_of(lesson: &Lesson) -> String {
    match lesson.page() {
        (page, Some(anchor)) => format!("{}#{anchor}", address_of(&page)),
        (page, None) => address_of(&page),
    }
}

fn way_of(lesson: &Lesson) -> Option<Way> {
    match lesson.work {
        Work::Started(_, way) if lesson.step().is_some() => Some(way),
        _ => None,
    }
}

/// Parses a request, runs its handler, and returns the reply as JSON.
fn handle<T: DeserializeOwned, U: Serialize>(
    body: &[u8],
    handler: impl FnOnce(T) -> Result<U>,
) -> Result<String> {
    let request = serde_json::from_slice(body).context("that is not this request's JSON")?;
    Ok(serde_json::to_string(&handler(request)?)?)
}

/// The address at which one of the book's Markdown pages is served.
fn address_of(page: &str) -> String {
    page.replace(".md", ".html")
}
