//! Proves a chapter's turns: each fails untouched, and the checks tell right answers from wrong.
//!
//! That our own answer passes is part of proving the checkpoints.

use anyhow::{Context, Result, anyhow, bail, ensure};
use checker::check::Check;
use checker::report::Style;
use engine::build::rustc::{Compiler, RustcBuilder};
use engine::checkpoint::Checkpoint;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::listing::Listing;
use engine::checkpoint::turn::Turn;
use engine::code::replacement::{self, Replacement};
use engine::code::{Source, place};
use engine::folder::{Files, only_src};
use engine::lesson::route::Route;
use engine::own_tests::OwnTests;
use engine::project::progress::Progress;
use engine::project::progress::Way;
use engine::repo::Repo;
use engine::task::{DATA, checks, game_of};
use engine::verdict::{Criteria, Options, Verdict};
use serde::Deserialize;

/// The format of `book/tasks/GAME/turns/stepN.toml`: two more answers to one of the step's turns.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answers {
    /// As the turn's `[[gap]]` has it.
    function: String,
    /// Makes a right answer that is not ours, out of our code at the turn's checkpoint.
    other: Vec<Replacement>,
    /// Makes a wrong answer in the same way.
    wrong: Vec<Replacement>,
    /// Words of the hint that the wrong answer gets.
    hint: String,
}

pub struct Prover<'a> {
    repo: &'a Repo,
    chapter: &'a Chapter,
    compiler: &'a Compiler,
    route: Route,
    rules: Vec<Check>,
}

impl<'a> Prover<'a> {
    pub fn new(repo: &'a Repo, chapter: &'a Chapter, compiler: &'a Compiler) -> Result<Self> {
        Ok(Prover {
            repo,
            chapter,
            compiler,
            route: Route::of(repo, chapter.step)?,
            rules: checks::of_chapter(repo, chapter.step)?,
        })
    }

    /// Each turn, with its checkpoint.
    fn turns(&self) -> impl Iterator<Item = (&Checkpoint, &Turn)> {
        let checkpoints = self.route.checkpoints.iter();
        checkpoints.filter_map(|it| Some((it, it.turn.as_deref()?)))
    }

    pub fn fails_untouched(&self, checkpoint: &Checkpoint, turn: &Turn) -> Result<()> {
        let ours = only_src(checkpoint.files.clone());
        match turn.rule() {
            Some(name) => ensure!(
                checkpoint.rules.iter().any(|it| it == name),
                "`{name}` does not hold with our code here, as `checkpoints --write` last found"
            ),
            None => self.passes_tests(turn, &ours).context("our answer")?,
        }
        let code = turn.untouched(ours)?;
        let is_judge = |name: &String| turn.rule() == Some(name);
        let verdict = self
            .judge(&code, is_judge, turn.rule().is_none())
            .context("untouched")?;
        let shortfall = turn.test_shortfall(&code, &verdict.own_tests, self.compiler)?;
        ensure!(
            verdict.held() < verdict.checks.len() || shortfall.is_some(),
            "it passes untouched"
        );
        Ok(())
    }

    pub fn tells_answers_apart(&self) -> Result<()> {
        let step = self.chapter.step;
        let path = format!(
            "{DATA}/{}/turns/step{}.toml",
            game_of(step)?.name(),
            step.number
        );
        let answers: Answers = self.repo.read_toml(&path)?;
        let id_end = format!("/{}", answers.function);
        let found = self.turns().find(|(_, turn)| turn.id.ends_with(&id_end));
        let (checkpoint, turn) = found.with_context(|| format!("{path} names no turn"))?;
        let made = |edits| replacement::apply(only_src(checkpoint.files.clone()), edits);
        let wrong = made(&answers.wrong)
            .and_then(|it| self.gets_hint(checkpoint, turn, &it, &answers.hint));
        wrong.with_context(|| format!("`wrong` in {path}"))?;
        let other = made(&answers.other).and_then(|it| self.survives(checkpoint, it));
        other.with_context(|| format!("`other` in {path}"))
    }

    fn gets_hint(
        &self,
        checkpoint: &Checkpoint,
        turn: &Turn,
        code: &Files,
        words: &str,
    ) -> Result<()> {
        let verdict = self.judge(
            code,
            |name| checkpoint.rules.contains(name),
            turn.rule().is_none(),
        )?;
        let failing = self.route.failure_of_turn(checkpoint.number, &verdict);
        let own_rule = verdict
            .checks
            .iter()
            .find(|it| turn.rule() == Some(&it.name));
        let failing = failing.map(|at| &verdict.checks[at]).or(own_rule);
        let shortfall = turn.test_shortfall(code, &verdict.own_tests, self.compiler)?;
        ensure!(
            verdict.held() < verdict.checks.len() || shortfall.is_some(),
            "it passes"
        );
        let hint = &turn.hints(failing)[0].text;
        let rule = failing.map_or("a test", |rule| &rule.name);
        ensure!(
            !words.is_empty() && hint.contains(words),
            "it fails {rule}, and its hint is: {hint}"
        );
        Ok(())
    }

    /// Follows the rest of the chapter with this code, as a reader would.
    fn survives(&self, start: &Checkpoint, mut code: Files) -> Result<()> {
        ensure!(code != only_src(start.files.clone()), "it is our own code");
        let step = self.chapter.step;
        let mut bookmark =
            Progress::at_checkpoint(Way::Checkpoints, step, start.number - 1).bookmark;
        for checkpoint in &self.route.checkpoints[start.number - 1..] {
            let number = checkpoint.number;
            let at = || format!("at checkpoint {number}");
            let listings = self.chapter.listings().map(|(_, listing)| listing);
            for listing in listings.filter(|it| it.checkpoint == number && number > start.number) {
                self.follow(listing, &mut code).with_context(at)?;
            }
            let test_turn = checkpoint
                .turn
                .as_ref()
                .filter(|turn| turn.rule().is_none());
            let is_last = number == self.route.checkpoints.len();
            let verdict = self.judge(&code, |name| checkpoint.rules.contains(name), is_last);
            let verdict = verdict.with_context(at)?;
            let is_right =
                verdict.held() == verdict.checks.len() && verdict.own_tests.describe().is_none();
            ensure!(
                is_right,
                "{}:\n{}",
                at(),
                verdict.findings(&Style::default())
            );
            if let Some((turn, bookmark)) = test_turn.zip(bookmark.as_mut()) {
                self.passes_tests(turn, &code).with_context(at)?;
                bookmark.passed_turns.insert(number);
            }
            let place = self.route.place(&code, bookmark, Some(&verdict));
            let unmet = place.unmet.map(|it| it.describe()).unwrap_or_default();
            ensure!(
                place.bookmark.ticked == (1..=number).collect(),
                "{} it is not ticked. {unmet}",
                at()
            );
            bookmark = Some(place.bookmark);
        }
        Ok(())
    }

    /// Pastes a listing. If it changes an item that the reader wrote, they take ours whole.
    fn follow(&self, listing: &Listing, code: &mut Files) -> Result<()> {
        for edit in listing
            .all_edits()
            .filter(|edit| edit.path.starts_with("src/"))
        {
            let bytes = code.entry(edit.path.clone()).or_default();
            let text = str::from_utf8(bytes)?;
            let new = if self.chapter.may_be_readers_own(self.repo, listing, edit)? {
                let theirs = Source::parse(&edit.path, text)?;
                let ours = Source::parse(&edit.path, &edit.after())?;
                let lines_of = |source: &Source| {
                    let piece = source
                        .pieces
                        .iter()
                        .find(|it| Some(&it.name) == edit.item.as_ref());
                    piece
                        .map(|it| it.lines.clone())
                        .context("a later listing changes an item that it lacks")
                };
                let mut lines = theirs.lines.clone();
                lines.splice(
                    lines_of(&theirs)?,
                    ours.lines[lines_of(&ours)?].iter().cloned(),
                );
                lines.join("\n") + "\n"
            } else {
                let lost = |_| anyhow!("there is no place in {} to {}", edit.path, edit.label);
                place::paste(edit, text).map_err(lost)?
            };
            *bytes = new.into();
        }
        Ok(())
    }

    fn passes_tests(&self, turn: &Turn, code: &Files) -> Result<()> {
        let verdict = self.judge(code, |_| false, true)?;
        if let Some(why) = turn.test_shortfall(code, &verdict.own_tests, self.compiler)? {
            bail!(
                "{why}\n{}",
                verdict.own_tests.describe().unwrap_or_default().1
            );
        }
        Ok(())
    }

    /// It is an error if the code does not compile.
    fn judge(
        &self,
        work: &Files,
        is_wanted: impl Fn(&String) -> bool,
        with_tests: bool,
    ) -> Result<Verdict> {
        let builder = RustcBuilder {
            compiler: self.compiler,
            work,
        };
        let criteria = Criteria {
            checks: self
                .rules
                .iter()
                .filter(|it| is_wanted(&it.name))
                .cloned()
                .collect(),
            profile: game_of(self.chapter.step)?.profile(),
            unseen: None,
            for_a_person: Vec::new(),
            is_only_visual: false,
        };
        // Tests that compile show that the game does, and no rule needs it to be built.
        if with_tests && criteria.checks.is_empty() {
            let mut verdict = Verdict::default();
            verdict.run_own_tests(&builder)?;
            if matches!(verdict.own_tests, OwnTests::Passed | OwnTests::Failed(_)) {
                return Ok(verdict);
            }
        }
        let (mut verdict, _) = Verdict::by_rules(&builder, &criteria, &Options::default())?;
        if let Some(error) = verdict.first_error() {
            bail!("it does not compile:\n{}", error.text);
        }
        if with_tests {
            verdict.run_own_tests(&builder)?;
        }
        Ok(verdict)
    }
}
