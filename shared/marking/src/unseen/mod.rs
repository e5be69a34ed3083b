//! Boards that students have not seen, judged against an answer that is known to be right.
//!
//! [`recipe`] makes the scenes, [`take`] keeps the judging fair, and [`shrink`] makes a failure small.

mod recipe;
mod shrink;
mod take;
mod template;

use std::path::Path;

use anyhow::Result;
use checker::Profile;
use checker::judge::{self, Verdict};
use checker::report;
use course::assignment::Assignment;
use scene::{BOARD, Kind, Script, Shown};

use crate::compiler::Built;
use recipe::Recipe;

/// Scenes to a run of the game: few enough for one scene's limit on time.
const BATCH: usize = 12;
/// The takes of the right answer that a scene begins with, and that a failure is confirmed by.
const RIGHT_TAKES: (u64, u64) = (3, 24);
/// Work fails only if it is wrong in this many takes out of as many.
const THEIR_TAKES: u64 = 8;

pub struct Unseen {
    /// Keeps the right answer's program on the disk.
    right: Built,
    profile: Profile,
    empty: char,
    scenes: Vec<(Script, Vec<Shown>)>,
}

/// A scene that some work gets wrong.
pub struct Failure {
    /// Up to the `show` that is wrong.
    pub scene: Script,
    pub verdict: Verdict,
}

impl Unseen {
    /// `right` must be a program that passes the assignment's checks.
    pub fn new(assignment: &Assignment, right: Built) -> Result<Unseen> {
        let recipe = Recipe::new(assignment)?;
        let mut unseen = Unseen {
            right,
            profile: assignment.game.profile(),
            empty: recipe.empty,
            scenes: Vec::new(),
        };
        let scenes = recipe.scenes(assignment)?;
        let batches: Vec<&[Script]> = scenes.chunks(BATCH).collect();
        let mut settled = vec![Vec::new(); batches.len()];
        let settle = |batch: &&[Script]| unseen.settle(batch, &recipe);
        crate::jobs::each(&batches, settle, |at, scenes| settled[at] = scenes)?;
        unseen.scenes = settled.concat();
        Ok(unseen)
    }

    pub fn count(&self) -> usize {
        self.scenes.len()
    }

    fn right(&self) -> &Path {
        self.right.program.as_deref().unwrap_or(Path::new(""))
    }

    /// The scenes that are sound, each with what the first few takes agree on.
    fn settle(&self, scenes: &[Script], recipe: &Recipe) -> Result<Vec<(Script, Vec<Shown>)>> {
        let probes: Vec<String> = scenes.iter().map(|scene| probe(scene, recipe)).collect();
        let marks = |show: &Shown| show.get(BOARD).matches(char::is_lowercase).count();
        let hides_nothing = |shows: &Vec<Shown>| {
            let (in_play, alone) = shows[1..].split_at(shows.len() / 2);
            in_play.iter().map(marks).eq(alone.iter().map(marks))
        };
        let probed = scenes.iter().zip(take::play_all(self.right(), &probes)?);
        let sound = probed.filter(|(_, shows)| shows.as_ref().is_some_and(hides_nothing));
        let scenes: Vec<&Script> = sound.map(|(scene, _)| scene).collect();

        let mut settled = self.play_all(self.right(), &scenes, 0)?;
        for take in 1..RIGHT_TAKES.0 {
            let others = self.play_all(self.right(), &scenes, take)?;
            for (settled, other) in settled.iter_mut().zip(others) {
                match (settled.as_mut(), other) {
                    (Some(settled), Some(other)) => take::narrow(settled, &other, &self.profile),
                    _ => *settled = None,
                }
            }
        }
        let pairs = scenes.into_iter().zip(settled);
        let pairs = pairs.filter_map(|(scene, shows)| Some((scene.clone(), shows?)));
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
        for batch in self.scenes.chunks(BATCH) {
            let scenes: Vec<&Script> = batch.iter().map(|pair| &pair.0).collect();
            for ((scene, settled), shown) in batch.iter().zip(self.play_all(program, &scenes, 0)?) {
                let is_right = |(ours, theirs): (&Shown, &Shown)| {
                    self.profile.wrong_fields(ours, theirs).is_empty()
                };
                if !shown.is_some_and(|shown| settled.iter().zip(&shown).all(is_right))
                    && let Some(failure) = self.judge(program, scene, RIGHT_TAKES.1)?
                {
                    return Ok(Some(failure));
                }
            }
        }
        Ok(None)
    }

    /// Plays one scene by itself. It fails if, at some `show`, no take of theirs has all that the
    /// right answer shows in every one of `takes`.
    fn judge(&self, program: &Path, scene: &Script, takes: u64) -> Result<Option<Failure>> {
        let count = scene.shows().len();
        let play = |program, take| take::play(program, &take::text(scene, take, &self.profile));
        let first = play(program, 0)?;
        let stopped = judge::cut_short(&first, count);
        if let Some(Verdict::Unwired(_)) = stopped {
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
        let (show, verdict) = match (stopped, wrong_show) {
            (Some(verdict), _) => (theirs[0].len().min(count.saturating_sub(1)), verdict),
            (None, None) => return Ok(None),
            (None, Some(show)) => {
                let (expected, actual) = (settled.swap_remove(show), theirs[0].swap_remove(show));
                let wrong = self.profile.wrong_fields(&expected, &actual);
                let verdict = Verdict::Differs {
                    show,
                    expected,
                    actual,
                    wrong,
                };
                (show, verdict)
            }
        };
        let lines = scene.lines[..=checker::timing::line_of_show(scene, show)].to_vec();
        let scene = Script { lines };
        Ok(Some(Failure { scene, verdict }))
    }
}

/// The scene, showing its board each time that a field puts something on it, and then each such
/// field on an empty board. If less of it shows in play, it overlaps a piece, as in no real game.
fn probe(scene: &Script, recipe: &Recipe) -> String {
    let (mut in_play, mut alone) = (String::from("seed 1\nshow sounds\n"), String::new());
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
    /// For its author.
    pub fn text(&self) -> String {
        let opening = report::wrap(
            "Not yet: a board that you have not seen. Every rule in `checks` holds, but your game \
             goes wrong here. Look for a rule that you have written for only some cases.",
        );
        format!(
            "{opening}\nThe scene:\n{}\n{}\nTo watch it, save the scene as unseen.scene, and type:\n    \
             cargo run -- --scene unseen.scene\n",
            report::indent(&self.scene.to_string()),
            report::finding(&self.verdict),
        )
    }
}
