//! What there is to say about a game that builds.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use checker::check::Check;
use checker::judge::{self, Ruling};

use super::lesson::Lesson;
use super::position::Position;
use crate::repo::Repo;

pub struct Verdict {
    pub position: Option<Position>,
    /// The rules that were tried, in order. After a game that had to be stopped, no more are.
    pub rulings: Vec<(Check, Ruling)>,
    /// How many rules apply so far.
    pub due: usize,
    /// How many are for later checkpoints.
    pub later: usize,
}

impl Verdict {
    /// Tries the rules on this many threads. Once `is_stale` is set, it gives up as soon as it can.
    pub fn on(
        repo: &Repo,
        lesson: &Lesson,
        program: &Path,
        threads: usize,
        is_stale: &AtomicBool,
    ) -> Result<Verdict> {
        let (position, mut checks) = (lesson.position()?, lesson.checks(repo)?);
        let all = checks.len();
        checks.retain(|check| lesson.is_due(check, position));
        let (profile, next) = (lesson.profile(), AtomicUsize::new(0));
        let work = || -> Result<Vec<(usize, Ruling)>> {
            let mut rulings = Vec::new();
            while !is_stale.load(Ordering::Relaxed)
                && let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(check) = checks.get(index..=index)
            {
                let ruling = judge::all(program, check, &profile)?.remove(0);
                if ruling.verdict.is_runaway() {
                    next.store(all, Ordering::Relaxed);
                }
                rulings.push((index, ruling));
            }
            Ok(rulings)
        };
        let shares: Result<Vec<_>> = std::thread::scope(|scope| {
            let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
            workers
                .into_iter()
                .map(|worker| worker.join().expect("judging does not panic"))
                .collect()
        });
        let mut rulings = Vec::from_iter(shares?.into_iter().flatten());
        rulings.sort_by_key(|(index, _)| *index);
        Ok(Verdict {
            position,
            rulings: rulings
                .into_iter()
                .map(|(index, ruling)| (checks[index].clone(), ruling))
                .collect(),
            due: checks.len(),
            later: all - checks.len(),
        })
    }

    pub fn first_failure(&self) -> Option<&(Check, Ruling)> {
        judge::first_failure(self.rulings.iter().map(|(_, ruling)| ruling))
            .map(|at| &self.rulings[at])
    }

    pub fn held(&self) -> usize {
        self.rulings
            .iter()
            .filter(|(_, ruling)| ruling.holds())
            .count()
    }

    /// Whether the step is done: every rule holds, and no checkpoint is left.
    pub fn is_finished(&self, lesson: &Lesson) -> bool {
        self.held() == self.due
            && self
                .position
                .is_none_or(|at| at.checkpoint == lesson.checkpoints.len())
    }
}
