//! What the page can ask for. Each request and each answer is a JSON object.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use course::cargo::Diagnostic;
use course::learn::advice;
use course::learn::lesson::{Lesson, Work};
use course::learn::progress::Way;
use course::learn::verdict::Verdict;
use course::repo::Repo;
use course::step::{self, Step};
use serde_json::{Map, Value, json};

use super::game::Builds;
use super::http::{Request, Response};
use super::sources::{self, Saved};
use crate::about;

const MOST_DIAGNOSTICS: usize = 20;

pub struct Workbench<'a> {
    repo: &'a Repo,
    /// Whoever changes the learner's files holds this meanwhile.
    lesson: Mutex<Lesson>,
    builds: Builds,
}

impl<'a> Workbench<'a> {
    pub fn new(repo: &'a Repo, lesson: Lesson) -> Workbench<'a> {
        Workbench {
            repo,
            lesson: Mutex::new(lesson),
            builds: Builds::default(),
        }
    }

    pub fn lesson(&self) -> Lesson {
        self.lesson.lock().expect("no panic while held").clone()
    }

    /// Where the learner has got to in the book.
    pub fn first_page(&self) -> String {
        let lesson = self.lesson();
        let position = lesson.position().ok().flatten();
        let page = position
            .map(|at| lesson.goal(at, true).page.clone())
            .or(lesson.step().map(Step::chapter));
        page.unwrap_or("kit/your-game.md".into())
            .replace(".md", ".html")
    }

    pub fn answer(&self, name: &str, request: &Request) -> Response {
        if !request.is_post {
            return Response::refusal(405, "This needs POST.");
        }
        let asked = serde_json::from_slice::<Value>(&request.body).context("that is not JSON");
        let answer = asked.and_then(|asked| match name {
            "state" => self.state(&asked),
            "save" => self.save(&asked),
            "build" => self.build(&asked),
            "judge" => self.judge(),
            "catch_up" => self.catch_up(&asked),
            "next" => self.next(&asked),
            _ => bail!("there is no such request"),
        });
        match answer {
            Ok(answer) => Response::file("json", answer.to_string()),
            Err(why) => Response::refusal(400, &format!("{why:#}")),
        }
    }

    /// What the player downloads.
    pub fn game_file(&self, name: &str) -> Response {
        let file = match name.ends_with(".json") {
            true => {
                let lesson = self.lesson();
                let code = step::read_work(&lesson.dir).unwrap_or_default();
                Some(about::about(&lesson.title(), &code).to_string().into())
            }
            false => self.builds.wait_for(name),
        };
        file.map_or(Response::refusal(404, "It did not build."), |file| {
            Response::file(name, file)
        })
        .with("Cache-Control", "no-store")
    }

    /// The project, and the text of each file whose version the page does not have.
    fn state(&self, asked: &Value) -> Result<Value> {
        let mut lesson = self.lesson.lock().expect("no panic while held");
        // A terminal may have moved the project on.
        if let Some(now) = lesson.if_changed(self.repo)? {
            *lesson = now;
        }
        let files = sources::read_all(&lesson.dir)
            .into_iter()
            .map(|(path, text)| {
                let version = sources::version(&text);
                let text = (asked["known"][&path] != version).then_some(text);
                (path, json!({ "version": version, "text": text }))
            });
        let step = lesson.step();
        let next = step.and_then(|step| step.game?.steps().get(step.number as usize).copied());
        let page = |step: Step| step.chapter().replace(".md", ".html");
        Ok(json!({
            "folder": lesson.dir.display().to_string(),
            "title": lesson.title(),
            "step": step.map(Step::name),
            "page": step.map(page),
            "nextPage": next.map(page),
            "files": Map::from_iter(files),
        }))
    }

    fn save(&self, asked: &Value) -> Result<Value> {
        let lesson = self.lesson.lock().expect("no panic while held");
        let folder = lesson.dir.display().to_string();
        anyhow::ensure!(
            asked["folder"] == folder,
            "the server now has another project, {folder}"
        );
        let text = |key: &str| {
            asked[key]
                .as_str()
                .with_context(|| format!("it has no `{key}`"))
        };
        Ok(
            match sources::save(
                &lesson.dir,
                text("path")?,
                text("text")?,
                asked["base"].as_str(),
            )? {
                Saved::InPlace(version) => json!({ "version": version }),
                Saved::Beside(path) => json!({ "beside": path }),
            },
        )
    }

    fn build(&self, asked: &Value) -> Result<Value> {
        let run = asked["run"].as_u64().context("it has no `run`")?;
        let mut said = self.builds.build(self.repo, &self.lesson().dir, run)?;
        said.retain(|it| {
            it.is_error
                || it
                    .place
                    .as_ref()
                    .is_some_and(|(file, _)| file.starts_with("src"))
        });
        said.sort_by_key(|it| !it.is_error);
        let said = said
            .iter()
            .take(MOST_DIAGNOSTICS)
            .map(|it| self.diagnostic(it));
        Ok(json!({ "said": Vec::from_iter(said) }))
    }

    fn diagnostic(&self, said: &Diagnostic) -> Value {
        let advice = advice::on(self.repo, said).filter(|_| said.is_error).map(|advice| {
            let address = format!("{}#{}", advice::PAGE.replace(".md", ".html"), advice.anchor);
            json!({ "heading": advice.heading, "address": address, "paragraphs": advice.paragraphs })
        });
        json!({
            "isError": said.is_error,
            "summary": said.summary,
            "text": said.text,
            "file": said.place.as_ref().map(|place| place.0.replace('\\', "/")),
            "line": said.place.as_ref().map(|place| place.1),
            "advice": advice,
        })
    }

    /// The rules are tried on a build for this computer, just as `check` tries them.
    fn judge(&self) -> Result<Value> {
        let (lesson, never) = (self.lesson(), &AtomicBool::new(false));
        let keep = self
            .repo
            .scratch(&format!("playground/{}-program", lesson.key()))?;
        std::fs::remove_dir_all(&keep.dir)?;
        let build = lesson.build(self.repo, &keep.dir, never)?;
        let verdict = Verdict::on(self.repo, &lesson, build.program()?, 2, never)?;
        let failure = verdict.first_failure().map(|(check, ruling)| {
            let seed = ruling
                .seed
                .map(|seed| format!("seed {seed}\n"))
                .unwrap_or_default();
            json!({
                "name": check.name,
                "text": lesson.evidence(check, ruling),
                "hints": check.hints().get(1..),
                // The page's game has no file of levels.
                "scene": check.levels.is_none().then(|| format!("{seed}{}", check.script)),
            })
        });
        let is_sound = verdict.held() == verdict.due;
        let position = match verdict.position {
            None => lesson.typing_along(self.repo)?.position()?,
            position => position,
        };
        Ok(json!({
            "held": verdict.held(),
            "due": verdict.due,
            "later": verdict.later,
        "setAside": lesson.set_aside(),
            "failure": failure,
            "hints": lesson.hints(self.repo)?,
            "isFinished": verdict.is_finished(&lesson),
            // Someone who is not typing along is held to rules that are still to come.
            "checkpoints": position.map(|at| at.done(is_sound || verdict.position.is_none())),
        }))
    }

    fn catch_up(&self, asked: &Value) -> Result<Value> {
        let mut lesson = self.at_step(asked)?;
        let backup = match asked["checkpoint"].as_u64() {
            None => lesson.catch_up(self.repo, None)?,
            Some(number) => {
                let typing = lesson.typing_along(self.repo)?;
                let backup = typing.catch_up(self.repo, Some(number as usize))?;
                if let Work::Started(..) = typing.work {
                    Way::Checkpoints.store(&typing.dir)?;
                    *lesson = typing;
                }
                backup
            }
        };
        Ok(json!({ "backup": backup.display().to_string() }))
    }

    fn next(&self, asked: &Value) -> Result<Value> {
        let mut lesson = self.at_step(asked)?;
        *lesson = lesson.go_on(self.repo)?.0;
        Ok(json!({}))
    }

    /// A button in a tab that is out of date must not act on another step.
    fn at_step(&self, asked: &Value) -> Result<std::sync::MutexGuard<'_, Lesson>> {
        let lesson = self.lesson.lock().expect("no panic while held");
        anyhow::ensure!(
            asked["step"].as_str() == lesson.step().map(Step::name).as_deref(),
            "the project is now at {}",
            lesson.title()
        );
        Ok(lesson)
    }
}
