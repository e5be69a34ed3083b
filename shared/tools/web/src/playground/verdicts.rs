//! Judges the work for the page, and keeps the latest standings, since a game may stop later.

use std::sync::Mutex;

use anyhow::{Context, Result};
use checker::report;
use engine::done::Record;
use engine::jobs;
use engine::lesson::standing::{Finding, Live, Standing};
use engine::lesson::{Lesson, judge};
use engine::repo::Repo;
use engine::verdict::Options;

use super::messages::{JudgeReply, JudgeRequest};

/// One for each tab that is likely to be open.
const MAX_VERDICTS_KEPT: usize = 8;

/// The rules are tried on a build for this computer, just as `check` tries them.
pub fn judge(repo: &Repo, lesson: &Lesson) -> Result<Standing> {
    let request = judge::Request {
        options: Options {
            threads: jobs::threads(),
            ..Options::default()
        },
        ..judge::Request::default()
    };
    lesson.judge(repo, &request)
}

/// Each has its run's number, and the lesson as it was then. The latest comes first.
#[derive(Default)]
pub struct Verdicts(Mutex<Vec<(u64, Lesson, Standing)>>);

impl Verdicts {
    pub fn add(&self, run: u64, lesson: Lesson, standing: Standing) {
        let mut all = self.0.lock().expect("no panic while held");
        all.insert(0, (run, lesson, standing));
        all.truncate(MAX_VERDICTS_KEPT);
    }

    /// A run's verdict, with what the game in the page has done.
    pub fn reply(&self, repo: &Repo, request: JudgeRequest) -> Result<JudgeReply> {
        let all = self.0.lock().expect("no panic while held");
        let found = all.iter().find(|(run, ..)| *run == request.run).cloned();
        drop(all);
        let (_, lesson, mut standing) = found.context("Press Run to check your code again.")?;
        standing.live = request.stopped.map_or(Live::Running, Live::Stopped);

        let mut scene = None;
        let mut confirmable = None;
        match standing.finding() {
            Finding::Rule(check, ruling) if check.levels.is_none() => {
                scene = Some(report::scene_to_play(check, ruling));
            }
            Finding::Unseen(failure) => scene = Some(failure.scene.to_string()),
            Finding::Unmet(unmet) => confirmable = Some(unmet.checkpoint),
            Finding::ReadOn(goal) => confirmable = Some(goal),
            _ => {}
        }
        let mut hints = Vec::new();
        if !standing.is_finished() {
            hints = lesson.help(repo, &standing)?;
        }
        let place = standing.place.clone();
        let warnings = standing.verdict.warnings().into_iter();
        Ok(JudgeReply {
            summary: lesson.summary(&standing),
            scene,
            hints,
            review: standing.review.clone(),
            done: Record::of_course(repo).all(),
            is_finished: standing.is_finished(),
            ticked: place.map(|place| place.bookmark.ticked).unwrap_or_default(),
            confirmable,
            is_about_stop: matches!(standing.finding(), Finding::Stopped(_)),
            warnings: warnings.map(|warning| warning.clone().into()).collect(),
        })
    }
}
