//! Boards that students have not seen, judged against an answer that is known to be right.
//!
//! [`recipe`] makes the scenes, [`take`] keeps the judging fair, and [`shrink`] makes a failure
//! small.

mod recipe;
mod shrink;
mod take;
mod template;

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use checker::Profile;
use checker::judge::{self, Outcome};
use checker::{jobs, report};
use scene::{BOARD, Kind, Script, Shown};

use crate::assignment::Assignment;
use crate::build::Program;
use crate::repo::Repo;
use recipe::{Board, Recipe};

/// Scenes to a run of the game: few enough for one scene's limit on time.
const BATCH: usize = 12;
/// How many takes of the right answer decide what a scene should show.
const FIRST_TAKES: u64 = 3;
/// How many takes of the right answer must agree before work is failed.
const CONFIRMING_TAKES: u64 = 24;
/// Work fails only if it is wrong in this many takes out of as many.
const THEIR_TAKES: u64 = 8;

pub struct Unseen {
    right: Program,
    profile: Profile,
    recipe: Recipe,
    batches: Vec<Batch>,
}

/// The scenes of one run of a game. What the right answer shows is found when it is first needed.
struct Batch {
    boards: Vec<Board>,
    /// What it shows in take 0. Work that shows just the same needs no other take.
    as_written: OnceLock<Vec<Option<Vec<Shown>>>>,
    /// The scenes that are sound, each with what the first few takes agree on.
    settled: OnceLock<Vec<(Board, Vec<Shown>)>>,
}

/// How a game did on one board.
#[derive(Clone, Copy)]
pub struct BoardResult {
    /// The index of the check that the board is an altered copy of, if it is one.
    pub made_from: Option<usize>,
    pub holds: bool,
}

/// A scene that some work gets wrong.
#[derive(Clone)]
pub struct Failure {
    /// Up to the `show` that is wrong.
    pub scene: Script,
    pub outcome: Outcome,
}

impl Unseen {
    /// `right` must be a program that passes the assignment's checks. Every scene is played on it
    /// at once, which suits a whole class.
    pub fn new(repo: &Repo, assignment: &Assignment, right: Program) -> Result<Unseen> {
        let unseen = Unseen::lazy(repo, assignment, right)?;
        jobs::map(jobs::threads(), &unseen.batches, |batch| {
            unseen.settled(batch).map(|_| ())
        })?;
        Ok(unseen)
    }

    /// Like [`new`](Self::new), but it plays no more than it must, which suits one learner.
    pub fn lazy(repo: &Repo, assignment: &Assignment, right: Program) -> Result<Unseen> {
        let recipe = Recipe::new(repo, assignment)?;
        let boards = recipe.boards(assignment)?;
        let batches = boards.chunks(BATCH).map(|boards| Batch {
            boards: boards.to_vec(),
            as_written: OnceLock::new(),
            settled: OnceLock::new(),
        });
        Ok(Unseen {
            right,
            profile: assignment.subject.profile(),
            recipe,
            batches: batches.collect(),
        })
    }

    /// How many scenes are known to be sound.
    pub fn count(&self) -> usize {
        let settled = self.batches.iter().flat_map(|batch| batch.settled.get());
        settled.map(Vec::len).sum()
    }

    fn settled<'a>(&self, batch: &'a Batch) -> Result<&'a Vec<(Board, Vec<Shown>)>> {
        get_or_try_init(&batch.settled, || self.settle(&batch.boards, &self.recipe))
    }

    pub fn right(&self) -> &Path {
        self.right.path()
    }

    fn settle(&self, boards: &[Board], recipe: &Recipe) -> Result<Vec<(Board, Vec<Shown>)>> {
        let probes: Vec<String> = boards.iter().map(|it| probe(&it.scene, recipe)).collect();
        let marks = |show: &Shown| show.get(BOARD).matches(char::is_lowercase).count();
        let hides_nothing = |shows: &Vec<Shown>| {
            let (in_play, alone) = shows[1..].split_at(shows.len() / 2);
            in_play.iter().map(marks).eq(alone.iter().map(marks))
        };
        let probed = boards.iter().zip(take::play_all(self.right(), &probes)?);
        let sound = probed.filter(|(_, shows)| shows.as_ref().is_some_and(hides_nothing));
        let boards: Vec<&Board> = sound.map(|(board, _)| board).collect();
        let scenes: Vec<&Script> = boards.iter().map(|it| &it.scene).collect();

        let mut settled = self.play_all(self.right(), &scenes, 0)?;
        for take in 1..FIRST_TAKES {
            let others = self.play_all(self.right(), &scenes, take)?;
            for (settled, other) in settled.iter_mut().zip(others) {
                match (settled.as_mut(), other) {
                    (Some(settled), Some(other)) => take::narrow(settled, &other, &self.profile),
                    _ => *settled = None,
                }
            }
        }
        let pairs = boards.into_iter().zip(settled);
        let pairs = pairs.filter_map(|(board, shows)| Some((board.clone(), shows?)));
        let says_something = |shows: &[Shown]| shows.iter().any(|show| !show.fields.is_empty());
        Ok(pairs.filter(|pair| says_something(&pair.1)).collect())
    }

    fn play_all(
        &self,
        program: &Path,
        scenes: &[&Script],
        take: u64,
    ) -> Result<Vec<Option<Vec<Shown>>>> {
        let texts = scenes
            .iter()
            .map(|scene| take::text(scene, take, &self.profile));
        take::play_all(program, &texts.collect::<Vec<_>>())
    }

    /// The first scene that a program gets wrong, as it was made.
    pub fn first_failure(&self, program: &Path) -> Result<Option<Failure>> {
        self.first_failure_in_parallel(program, 1, &AtomicBool::new(false))
    }

    /// The same, on several threads. Once `cancel` is set, no more scenes are played.
    pub fn first_failure_in_parallel(
        &self,
        program: &Path,
        threads: usize,
        cancel: &AtomicBool,
    ) -> Result<Option<Failure>> {
        let has_failed = AtomicBool::new(false);
        // The batches are begun in order, so none that is skipped comes before the one that failed.
        let failures = jobs::map(threads, &self.batches, |batch| {
            if has_failed.load(Ordering::Relaxed) || cancel.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let failure = self.failure_in(batch, program)?;
            has_failed.fetch_or(failure.is_some(), Ordering::Relaxed);
            Ok(failure)
        })?;
        Ok(failures.into_iter().flatten().next())
    }

    fn failure_in(&self, batch: &Batch, program: &Path) -> Result<Option<Failure>> {
        if batch.settled.get().is_none() {
            let scenes: Vec<&Script> = batch.boards.iter().map(|it| &it.scene).collect();
            let play = |program| self.play_all(program, &scenes, 0);
            if *get_or_try_init(&batch.as_written, || play(self.right()))? == play(program)? {
                return Ok(None);
            }
        }
        for (board, holds) in self.play_settled(batch, program)? {
            if !holds && let Some(failure) = self.judge(program, &board.scene, CONFIRMING_TAKES)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Every board, played once. This measures how wrong a game is. It cannot say that a game is
    /// wrong, since a right one may miss a board by its timing.
    pub fn results(&self, program: &Path) -> Result<Vec<BoardResult>> {
        let mut results = Vec::new();
        for batch in &self.batches {
            for (board, holds) in self.play_settled(batch, program)? {
                let made_from = board.made_from;
                results.push(BoardResult { made_from, holds });
            }
        }
        Ok(results)
    }

    /// The sound boards of a batch, each with whether take 0 shows what it should.
    fn play_settled<'a>(&self, batch: &'a Batch, program: &Path) -> Result<Vec<(&'a Board, bool)>> {
        let batch = self.settled(batch)?;
        let scenes: Vec<&Script> = batch.iter().map(|pair| &pair.0.scene).collect();
        let is_right =
            |(ours, theirs): (&Shown, &Shown)| self.profile.wrong_fields(ours, theirs).is_empty();
        let played = batch.iter().zip(self.play_all(program, &scenes, 0)?);
        let results = played.map(|((board, settled), shown)| {
            let holds = shown.is_some_and(|shown| settled.iter().zip(&shown).all(is_right));
            (board, holds)
        });
        Ok(results.collect())
    }

    /// Plays one scene by itself. It fails if, at some `show`, no take of theirs has all that the
    /// right answer shows in every one of `takes`.
    fn judge(&self, program: &Path, scene: &Script, takes: u64) -> Result<Option<Failure>> {
        let count = scene.shows().len();
        let play = |program, take| take::play(program, &take::text(scene, take, &self.profile));
        let first = play(program, 0)?;
        let stopped = judge::cut_short(&first, count);
        if let Some(Outcome::Unwired(_)) = stopped {
            // Their `scene.rs` may allow less than ours does, and still all that the checks need.
            return Ok(None);
        }
        let mut theirs = vec![first.shows];
        let mut settled: Vec<Shown> = Vec::new();
        let mut wrong_show = None;
        for take in 0..takes {
            let ours = play(self.right(), take)?;
            if judge::cut_short(&ours, count).is_some() {
                return Ok(None);
            } else if take == 0 {
                settled = ours.shows;
            } else {
                take::narrow(&mut settled, &ours.shows, &self.profile);
            }
            if stopped.is_some() {
                continue;
            } else if (1..THEIR_TAKES).contains(&take) {
                theirs.push(play(program, take)?.shows);
            }
            let is_right = |show: usize, shows: &Vec<Shown>| {
                let theirs = shows.get(show);
                theirs.is_some_and(|theirs| {
                    self.profile.wrong_fields(&settled[show], theirs).is_empty()
                })
            };
            wrong_show = (0..count).find(|&show| !theirs.iter().any(|shows| is_right(show, shows)));
            if wrong_show.is_none() {
                return Ok(None);
            }
        }
        let (show, outcome) = match (stopped, wrong_show) {
            (Some(outcome), _) => (theirs[0].len().min(count.saturating_sub(1)), outcome),
            (None, None) => return Ok(None),
            (None, Some(show)) => {
                let expected = settled.swap_remove(show);
                let actual = theirs[0].swap_remove(show);
                let wrong = self.profile.wrong_fields(&expected, &actual);
                let outcome = Outcome::Differs {
                    show,
                    expected,
                    actual,
                    wrong,
                };
                (show, outcome)
            }
        };
        let lines = scene.lines[..=checker::timing::line_of_show(scene, show)].to_vec();
        let scene = Script { lines };
        Ok(Some(Failure { scene, outcome }))
    }
}

/// `OnceLock::get_or_try_init` is not stable yet.
fn get_or_try_init<T>(cell: &OnceLock<T>, init: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = init()?;
    Ok(cell.get_or_init(|| value))
}

/// The scene, showing its board each time that a field puts something on it, and then each such
/// field on an empty board. If less of it shows in play, it overlaps a piece, as in no
/// real game.
fn probe(scene: &Script, recipe: &Recipe) -> String {
    let mut in_play = String::from("seed 1\nshow sounds\n");
    let mut alone = String::new();
    for line in &scene.lines {
        match &line.kind {
            Kind::Set(field) if recipe.has_a_place(&field.name) => {
                in_play += &format!("{}\nshow board\n", line.text);
                alone += &format!("board\nend\n{}\nshow board\n", line.text);
            }
            Kind::Show(_) => {}
            _ => in_play += &format!("{}\n", line.text),
        }
    }
    in_play + &alone
}

impl Failure {
    pub const HEADING: &str = "Not yet: a board that you have not seen.\nEvery rule in `checks` \
        holds, but your game goes wrong here. Look for a rule that you have written for only some \
        cases.";

    /// The scene, and then what went wrong in it.
    pub fn evidence(&self) -> String {
        let scene = report::indent(&self.scene.to_string());
        format!("The scene:\n{scene}\n{}", report::finding(&self.outcome))
    }

    /// For its author.
    pub fn text(&self) -> String {
        report::wrap_prose(&format!(
            "{}\n\n{}\nTo watch it, save the scene as unseen.scene, and type:\n    \
             cargo run -- --scene unseen.scene\n",
            Failure::HEADING,
            self.evidence()
        ))
    }
}
