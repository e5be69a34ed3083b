//! Marks the work for one assignment. What the whole class needs is built once.

use anyhow::{Context, Result, bail, ensure};
use checker::judge;
use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::folder::{Files, only_src};
use engine::repo::Repo;
use engine::subject::Subject;
use engine::unseen::Unseen;
use engine::verdict::{Criteria, Status, Verdict};

use crate::doubts::{self, OtherSubjects};
use crate::download::{Fault, Work};
use crate::mark::{Handout, Mark, Repair, Unmarked};
use crate::parts::{Scheme, Scorer};
use crate::score::Score;
use crate::{exercises, feedback, likeness, repair};

/// What the unseen boards are judged against.
pub enum Against {
    Nothing,
    Ours,
    Teachers(Files),
}

pub struct Marker<'a> {
    pub assignment: &'a Assignment,
    pub answer: Files,
    /// The starting code and then, for a step, the code with gaps.
    pub handouts: Vec<Handout>,
    pub unseen: Option<Unseen>,
    repo: &'a Repo,
    /// A topic of exercises needs none.
    compiler: Option<Compiler>,
    /// The teacher's solution, or else our answer.
    solution: Files,
    scheme: Scheme,
    other_subjects: OtherSubjects,
}

impl<'a> Marker<'a> {
    pub fn new(repo: &'a Repo, assignment: &'a Assignment, against: Against) -> Result<Marker<'a>> {
        let answer = assignment.answer(repo)?;
        if let Subject::Topic(topic) = &assignment.subject {
            let mark = exercises::mark(repo, topic, &assignment.starting_code(repo, false)?)?;
            let name = "the starting code";
            let start = Handout { name, mark };
            return Ok(Marker {
                assignment,
                solution: answer.clone(),
                answer,
                scheme: Scheme::new(assignment, &start, None),
                handouts: vec![start],
                unseen: None,
                repo,
                compiler: None,
                other_subjects: OtherSubjects::default(),
            });
        }
        let compiler = Compiler::new(repo, assignment.subject.game())?;
        let handout = |name, with_gaps| -> Result<Handout> {
            let code = assignment.starting_code(repo, with_gaps)?;
            let mark = Mark::new(code, &compiler, &Criteria::new(assignment, None))?;
            if let Some(error) = mark.verdict.as_ref().ok().and_then(Verdict::first_error) {
                let error = &error.text;
                bail!("{name} does not compile here, so no work can be marked fairly:\n{error}");
            }
            Ok(Handout { name, mark })
        };
        let mut handouts = vec![handout("the starting code", false)?];
        if !assignment.task.gaps.is_empty() {
            handouts.push(handout("the starting code with gaps", true)?);
        }
        let unseen_against = |code| unseen(repo, assignment, &compiler, code);
        let unseen = match &against {
            Against::Nothing => None,
            Against::Ours => Some(unseen_against(&answer).context("our answer")?),
            Against::Teachers(code) => Some(unseen_against(code).context("your solution")?),
        };
        let is_solution_known =
            assignment.changed_rule.is_none() || matches!(against, Against::Teachers(_));
        let solution = match against {
            Against::Teachers(code) => code,
            _ => answer.clone(),
        };
        let known_solution = is_solution_known.then_some(&solution);
        Ok(Marker {
            assignment,
            answer,
            scheme: Scheme::new(assignment, &handouts[0], known_solution),
            solution,
            handouts,
            unseen: unseen.filter(|unseen| unseen.count() > 0),
            repo,
            compiler: Some(compiler),
            other_subjects: OtherSubjects::new(repo, &assignment.subject)?,
        })
    }

    /// It is an error only if this computer is at fault.
    pub fn mark(&self, work: Result<Work, Fault>) -> Result<Mark> {
        let work = match work {
            Ok(work) => work,
            Err(fault) => return Ok(Mark::unmarked(Unmarked::Refused(fault))),
        };
        if let Subject::Topic(topic) = &self.assignment.subject {
            let mut mark = exercises::mark(self.repo, topic, &work.files)?;
            mark.score = Some(self.scheme.all_or_nothing(|check| mark.holds(check)));
            mark.doubts.extend(doubts::escapes(&mark));
            return Ok(mark);
        }
        let (code, mut mark) = self.judge_best_completion(&work.files)?;
        mark.notes.splice(0..0, work.renamed.iter().cloned());
        mark.doubts.extend(doubts::escapes(&mark));
        let wrong_step = self.other_subjects.wrong_step(
            &self.assignment.subject,
            work.step,
            &only_src(work.files),
            mark.is_right(),
        );
        let other_checks = || doubts::other_checks(self.assignment, &work.checks);
        mark.doubts.extend(wrong_step.or_else(other_checks));
        if self.can_give_marks() {
            self.score(code, &mut mark)?;
        }
        Ok(mark)
    }

    fn compiler(&self) -> Result<&Compiler> {
        self.compiler.as_ref().context("there is no compiler")
    }

    fn judge(&self, code: Files) -> Result<Mark> {
        let criteria = Criteria::new(self.assignment, self.unseen.as_ref());
        Mark::new(code, self.compiler()?, &criteria)
    }

    /// The whole program that was judged, and its verdict.
    fn judge_best_completion(&self, files: &Files) -> Result<(Files, Mark)> {
        let worth = |mark: &Mark| (mark.is_right(), mark.passed(), mark.outcome(0).is_some());
        let mut best: Option<(Files, Mark)> = None;
        for whole in self.completions(files) {
            let added = whole.len() - files.len();
            let mut mark = self.judge(whole.clone())?;
            if added > 0 {
                let files = engine::names::count(added, "file");
                mark.notes
                    .push(format!("Marked with {files} from the handout"));
            }
            if mark.is_right() {
                return Ok((whole, mark));
            }
            if best
                .as_ref()
                .is_none_or(|best| worth(&mark) > worth(&best.1))
            {
                best = Some((whole, mark));
            }
        }
        best.context("there is no handout")
    }

    /// Gives a mark its score, with the compiler's fixes made if the code needs them.
    fn score(&self, mut code: Files, mark: &mut Mark) -> Result<()> {
        if let Some(step) = self.other_subjects.untouched_handout(&code) {
            let cause = format!("This is the handout of {}, unchanged.", step.name());
            mark.score = Some(Score {
                causes: vec![cause],
                ..self.scheme.all_or_nothing(|_| false)
            });
            return Ok(());
        }
        if let Ok(verdict) = &mark.verdict
            && let Some(error) = verdict.first_error()
        {
            match repair::repair(self.compiler()?, &code, error)? {
                Some(fixed) => {
                    let judged = self.judge(fixed.clone())?;
                    let changes = repair::describe(&code, &fixed);
                    mark.repair = judged
                        .verdict
                        .ok()
                        .map(|verdict| Repair { changes, verdict });
                    code = fixed;
                }
                None => mark.doubts.extend(doubts::does_not_compile(verdict)),
            }
        }
        let scorer = Scorer {
            scheme: &self.scheme,
            assignment: self.assignment,
            compiler: self.compiler()?,
            unseen: self.unseen.as_ref(),
            handouts: &self.handouts,
            ours: &self.solution,
        };
        let repaired = mark.repair.as_ref().map(|repair| &repair.verdict);
        let verdict = repaired.or(mark.verdict.as_ref().ok());
        let verdict = verdict.context("there is no verdict")?;
        let (mut score, doubt) = if verdict.status() == Status::Passed {
            scorer.score_passing(&code)
        } else {
            scorer.score(&code, verdict)?
        };
        if mark.repair.is_some() {
            score.deduct(repair::PENALTY, "Needs the compiler's fix");
        }
        mark.score = Some(score);
        mark.doubts.extend(doubt);
        Ok(())
    }

    /// Whether the starting code leaves anything to do that a check can see.
    pub fn can_give_marks(&self) -> bool {
        !self.handouts[0].mark.is_right()
    }

    /// Gives the named parts these weights.
    pub fn set_weights(&mut self, weights: &[(String, f64)]) -> Result<()> {
        self.scheme.set_weights(weights)
    }

    /// The parts and their weights, as lines for the teacher.
    pub fn describe_parts(&self) -> String {
        if self.can_give_marks() {
            self.scheme.describe()
        } else {
            String::new()
        }
    }

    /// A hash that is the same for two copies of one piece of work.
    pub fn fingerprint(&self, mark: &Mark) -> u64 {
        likeness::fingerprint(&mark.code)
    }

    /// A student's feedback, after its heading and its mark.
    pub fn feedback(&self, mark: &Mark, out_of: Option<f64>) -> String {
        feedback::write(mark, out_of)
    }

    /// Of the full mark, from 0 to 1. Work that could not be read has none.
    pub fn share(&self, mark: &Mark) -> Option<f64> {
        mark.score.as_ref().map(Score::share)
    }

    /// The work, with any file that it lacks taken from a handout. Nothing says which one was
    /// handed out, so there may be two ways, and the likelier comes first.
    fn completions(&self, work: &Files) -> Vec<Files> {
        let complete = |handout: &Handout| {
            let mut whole = work.clone();
            let code = &handout.mark.code;
            let main = "src/main.rs";
            whole
                .entry(main.into())
                .or_insert_with(|| code[main].clone());
            for (path, bytes) in code {
                let module = path.trim_start_matches("src/").trim_end_matches(".rs");
                if likeness::declares(&whole, module)
                    && !work.contains_key(&format!("src/{module}/mod.rs"))
                {
                    whole.entry(path.clone()).or_insert_with(|| bytes.clone());
                }
            }
            whole
        };
        let mut ways: Vec<Files> = self.handouts.iter().map(complete).collect();
        if let Some(gapped) = self.handouts.get(1) {
            let has_a_gap = |path: &String| gapped.mark.code.get(path) != self.answer.get(path);
            if work.keys().all(has_a_gap) {
                ways.reverse();
            }
        }
        ways.dedup();
        ways
    }
}

fn unseen(
    repo: &Repo,
    assignment: &Assignment,
    compiler: &Compiler,
    right: &Files,
) -> Result<Unseen> {
    let program = compiler.build(right)?.into_program()?;
    let checks = &assignment.checks;
    let rulings = judge::all(program.path(), checks, &assignment.subject.profile())?;
    for (check, ruling) in checks.iter().zip(rulings) {
        ensure!(
            ruling.holds(),
            "it fails `{}`, so the unseen boards cannot be judged against it",
            check.name
        );
    }
    Unseen::new(repo, assignment, program)
}
