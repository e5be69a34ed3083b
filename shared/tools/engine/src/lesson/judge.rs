//! Judges the work that a learner has open, in stages, and finds their place in the chapter.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use checker::check::{self, Check};
use checker::{judge, report};

use super::route::Place;
use super::standing::Standing;
use super::{Lesson, Work, advice, committed_code, exercises};
use crate::assignment::Assignment;
use crate::build::project::CargoBuilder;
use crate::build::rustc::Compiler;
use crate::build::{Build, Program};
use crate::checkpoint::record::Warning;
use crate::diagnostic::Diagnostic;
use crate::folder::Files;
use crate::names;
use crate::project::progress::{Bookmark, Way};
use crate::repo::Repo;
use crate::step::Step;
use crate::subject::Subject;
use crate::task::gaps;
use crate::unseen::Unseen;
use crate::verdict::{Criteria, Options, Status, UnseenResult, Verdict};

/// The unseen boards of a lesson, with our answer built. They are made when first needed.
pub(super) type UnseenCache = Arc<Mutex<Option<Arc<Unseen>>>>;

/// Gets the standing as soon as the rules have been tried, and the files that the build read.
pub type OnRules<'a> = &'a dyn Fn(&Standing, Vec<PathBuf>);

#[derive(Default)]
pub struct Request<'a> {
    pub options: Options<'a>,
    /// Try only the rules with this in their names, and nothing else.
    pub rule_filter: Option<&'a str>,
    /// Setting this stops Cargo. With none, Ctrl-C does.
    pub cancel_build: Option<&'a AtomicBool>,
    pub on_rules: Option<OnRules<'a>>,
}

impl Lesson {
    /// Builds the work and judges it. This changes nothing in the project.
    pub fn judge(&self, repo: &Repo, request: &Request) -> Result<Standing> {
        if let Work::Exercise(practice) = &self.work {
            let on_verdict = |standing: &Standing| {
                request
                    .on_rules
                    .inspect(|on_rules| on_rules(standing, Vec::new()));
            };
            return exercises::judge(repo, practice, request.options.cancel, on_verdict);
        }
        let code = self.code()?;
        let checks = self.checks(repo)?;
        let checks = names::filter("rule", request.rule_filter, checks, |it| it.name.clone())?;
        let task = self.task(repo)?;
        let builder = CargoBuilder {
            repo,
            location: &self.location,
            cancel: request.cancel_build,
        };
        let criteria = Criteria {
            checks: checks.into(),
            profile: self.profile(),
            unseen: None,
            is_only_visual: task.as_ref().is_some_and(|task| task.is_visual),
            for_a_person: task.map(|task| task.judge).unwrap_or_default(),
        };
        let options = &request.options;
        let (mut verdict, mut build) = Verdict::by_rules(&builder, &criteria, options)?;
        let saved = self.bookmark()?;
        let has_every_rule = request.rule_filter.is_none();
        let mut standing =
            self.standing(repo, &code, verdict.clone(), saved.clone(), has_every_rule)?;
        if let Some(on_rules) = request.on_rules {
            on_rules(&standing, std::mem::take(&mut build.inputs));
        }
        let is_wanted = request.rule_filter.is_none() && !options.cancel.load(Ordering::Relaxed);
        if let Some(game) = build.program.as_ref().filter(|_| is_wanted) {
            verdict.run_own_tests(&builder)?;
            standing.verdict.own_tests = verdict.own_tests.clone();
            if self.route.is_some() {
                standing = self.judge_turns(repo, &code, &build, verdict, saved, standing)?;
            }
            if let Err(why) = self.play_unseen(repo, &mut standing, &build, game, options) {
                standing.verdict.unseen = UnseenResult::NotPlayed;
                standing
                    .notes
                    .push(format!("The unseen boards were not played: {why:#}."));
            }
            standing.is_complete = true;
        }
        Ok(standing)
    }

    fn standing(
        &self,
        repo: &Repo,
        code: &Files,
        mut verdict: Verdict,
        bookmark: Option<Bookmark>,
        has_every_rule: bool,
    ) -> Result<Standing> {
        let mut is_due = vec![true; verdict.checks.len()];
        let mut place = None;
        let all_warnings = verdict.warnings().len();
        if let Some(route) = self.route.as_ref().filter(|_| has_every_rule) {
            let place = place.insert(route.place(code, bookmark, Some(&verdict)));
            is_due = verdict
                .checks
                .iter()
                .map(|it| route.is_due(it, place))
                .collect();
            remove_expected(&mut verdict.diagnostics, route.expected_warnings(place));
        }
        let advice = verdict.first_error().and_then(|error| {
            let goal = place.as_ref().map(|place| place.goal);
            advice::on(
                repo,
                error,
                code,
                &self.our_code(repo, goal).unwrap_or_default(),
            )
        });
        let mut notes = Vec::from_iter(report::set_aside(&self.set_aside()));
        let expected = all_warnings - verdict.warnings().len();
        if expected > 0 {
            let warnings = names::count(expected, "warning");
            notes.push(format!(
                "The compiler gives {warnings} that the book expects here."
            ));
        }
        if let Work::Started(project, _) = &self.work {
            let added = project.added_crates(repo)?;
            if !added.is_empty() {
                notes.push(format!(
                    "Marking will not have `{}`, which you added to Cargo.toml. If you submit code \
                     that uses it, that code will not compile there.",
                    added.join("` or `")
                ));
            }
        }
        Ok(Standing {
            is_complete: verdict.first_error().is_some(),
            verdict,
            place,
            advice,
            notes,
            gaps: match self.work {
                Work::Started(_, Way::Gaps) => gaps::still_marked(code),
                _ => Vec::new(),
            },
            is_untouched: match self.subject() {
                Some(Subject::Challenge(it)) => it.starting_code(repo)? == *code,
                _ => false,
            },
            is_due,
            has_a_task: matches!(self.work, Work::Started(..)),
            ..Standing::default()
        })
    }

    /// Tries each open turn that tests judge, and reviews a turn that has just passed.
    fn judge_turns(
        &self,
        repo: &Repo,
        code: &Files,
        build: &Build,
        verdict: Verdict,
        saved: Option<Bookmark>,
        mut standing: Standing,
    ) -> Result<Standing> {
        let (Some(route), Some(step)) = (&self.route, self.step()) else {
            return Ok(standing);
        };
        let compiler = || Compiler::reusing(repo, step, build);
        while let Some(place) = &standing.place
            && let Some(open) = place.turn.as_ref().filter(|it| it.turn.rule().is_none())
        {
            if let Some(why) = open
                .turn
                .test_shortfall(code, &verdict.own_tests, &compiler()?)?
            {
                standing.test_shortfall = why;
                break;
            }
            let mut bookmark = place.bookmark.clone();
            bookmark.passed_turns.insert(open.checkpoint);
            standing = self.standing(repo, code, verdict.clone(), Some(bookmark), true)?;
        }
        let Some(Place { bookmark, .. }) = &mut standing.place else {
            return Ok(standing);
        };
        let ticked = bookmark
            .ticked
            .iter()
            .filter(|it| route.turn_at(**it).is_some());
        bookmark.passed_turns.extend(ticked);
        // With no bookmark, the code came from elsewhere: perhaps it is ours.
        let Some(saved) = saved.filter(|it| it.step == bookmark.step) else {
            return Ok(standing);
        };
        for &number in bookmark.passed_turns.difference(&saved.passed_turns) {
            standing
                .new_turns
                .extend(route.turn_at(number).map(|turn| (number, turn.clone())));
        }
        if let Some((number, turn)) = standing.new_turns.last() {
            let review = turn.review(code, &self.our_code(repo, Some(*number))?, &compiler()?)?;
            let is_copied = saved.seen_answers.contains(number) && review.theirs == review.ours;
            standing.review = Some(review).filter(|_| !is_copied);
        }
        Ok(standing)
    }

    fn checks(&self, repo: &Repo) -> Result<Vec<Check>> {
        let folder = self.dir.join(check::FOLDER);
        match &self.work {
            Work::Step(step) => crate::task::checks::ours(repo, *step),
            Work::Own if !folder.is_dir() => Ok(Vec::new()),
            _ => {
                let mut checks = check::read_folder(&folder, &[])?;
                let of_turns = self.route.iter().flat_map(|route| &route.exact_rules);
                // A teacher's checks, or a rule that is set aside, may mean a different game.
                if self.route.is_some()
                    && self.set_aside().is_empty()
                    && !self.has_teachers_checks(repo)?
                {
                    checks.extend(of_turns.cloned());
                }
                Ok(checks)
            }
        }
    }

    fn has_teachers_checks(&self, repo: &Repo) -> Result<bool> {
        match &self.work {
            Work::Started(project, _) => Ok(project.handout(repo)?.has_teachers_checks),
            _ => Ok(false),
        }
    }

    fn set_aside(&self) -> Vec<String> {
        check::set_aside(&self.dir.join(check::FOLDER))
    }

    /// An error says why the boards cannot be judged against our answer.
    fn play_unseen(
        &self,
        repo: &Repo,
        standing: &mut Standing,
        build: &Build,
        game: &Program,
        options: &Options,
    ) -> Result<()> {
        let is_at_the_end = standing.place.as_ref().is_none_or(|it| it.is_finished());
        let has_passed = standing.verdict.status() == Status::Passed;
        let Some(step) = self.step().filter(|_| is_at_the_end && has_passed) else {
            return Ok(());
        };
        if let Work::Started(..) = &self.work {
            ensure!(
                self.set_aside().is_empty(),
                "you set a rule aside, so your game may differ from ours on purpose"
            );
            ensure!(
                !self.has_teachers_checks(repo)?,
                "they need your teacher's own answer"
            );
        }
        let unseen = self.unseen(repo, step, build)?;
        let verdict = &mut standing.verdict;
        verdict.play_unseen(&unseen, game, options)?;
        if verdict.unseen_failure().is_some() {
            let profile = self.profile();
            let ours = judge::all(unseen.right(), &verdict.checks, &profile)?;
            ensure!(
                ours.iter().all(judge::Ruling::holds),
                "your checks ask for a game that is not ours"
            );
        }
        Ok(())
    }

    /// Our answer is built against the learner's libraries, so nothing else has to be built.
    fn unseen(&self, repo: &Repo, step: Step, build: &Build) -> Result<Arc<Unseen>> {
        let mut cache = self.unseen.lock().expect("no panic while held");
        if let Some(unseen) = &*cache {
            return Ok(unseen.clone());
        }
        let answer = Compiler::reusing(repo, step, build)?.build(&committed_code(repo, step)?)?;
        let Some(program) = answer.program else {
            anyhow::bail!("our answer does not compile with this project's libraries and assets");
        };
        let unseen = Unseen::lazy(repo, &Assignment::new(repo, step, None)?, program)?;
        Ok(cache.insert(Arc::new(unseen)).clone())
    }
}

/// Each expected warning excuses one of the same lint in the same file. One with the very same
/// text is preferred, but the learner's names and the compiler's words may differ from ours.
fn remove_expected(diagnostics: &mut Vec<Diagnostic>, mut expected: Vec<&Warning>) {
    expected.sort_by_key(|warning| (&warning.file, &warning.text));
    expected.dedup();
    for must_be_exact in [true, false] {
        expected.retain(|warning| {
            let found = diagnostics.iter().position(|it| {
                let file = it.place.as_ref().map(|(file, _)| file.replace('\\', "/"));
                !it.is_error()
                    && it.code.as_ref() == Some(&warning.lint)
                    && file.as_ref() == Some(&warning.file)
                    && (it.summary == warning.text || !must_be_exact)
            });
            found.map(|index| diagnostics.remove(index)).is_none()
        });
    }
}
