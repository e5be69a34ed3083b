//! All that is needed to mark one assignment, made once for the whole class.

use anyhow::{Context, Result, bail, ensure};
use checker::judge;
use course::assignment::{Assignment, only_src};
use course::repo::Repo;
use course::step::{Files, Step};

use crate::compiler::Compiler;
use crate::download::{Fault, Work};
use crate::likeness::{self, Lines};
use crate::mark::{Mark, Outcome};
use crate::unseen::Unseen;

/// Opens the note on work that seems to be for another step.
pub const WRONG_STEP: &str = "Wrong step?";
/// How alike some work and another step must be for it to be taken for that step.
const LIKE_A_STEP: f64 = 0.7;

/// What the unseen boards are judged against.
pub enum Against {
    Nothing,
    Ours,
    Teachers(Files),
}

/// Some starting code, and how it does untouched.
pub struct Handout {
    pub name: &'static str,
    pub mark: Mark,
}

pub struct Marker<'a> {
    pub assignment: &'a Assignment,
    pub answer: Files,
    /// The step before, and this step with gaps.
    pub handouts: [Handout; 2],
    pub unseen: Option<Unseen>,
    compiler: Compiler,
    steps: Vec<(Step, Lines)>,
}

impl<'a> Marker<'a> {
    pub fn new(repo: &Repo, assignment: &'a Assignment, against: Against) -> Result<Marker<'a>> {
        let compiler = Compiler::new(repo, assignment.game)?;
        let answer = assignment.answer(repo)?;
        let handout = |name, with_gaps| -> Result<Handout> {
            let code = assignment.starting_code(repo, with_gaps)?;
            let mark = Mark::new(code, &compiler, &assignment.checks, None)?;
            if let Outcome::DoesNotCompile(error) = &mark.outcome {
                bail!("{name} does not compile here, so no work can be marked fairly:\n{error}");
            }
            Ok(Handout { name, mark })
        };
        let handouts = [
            handout("the starting code", false)?,
            handout("the starting code with gaps", true)?,
        ];
        let unseen = match against {
            Against::Nothing => None,
            Against::Ours => Some(unseen(assignment, &compiler, &answer).context("our answer")?),
            Against::Teachers(code) => {
                Some(unseen(assignment, &compiler, &code).context("your solution")?)
            }
        };
        let steps = repo.games().into_iter().flat_map(|game| game.steps());
        let steps = steps.map(|step| Ok((step, Lines::of(&step.files(repo)?))));
        Ok(Marker {
            assignment,
            answer,
            handouts,
            unseen: unseen.filter(|unseen| unseen.count() > 0),
            compiler,
            steps: steps.collect::<Result<_>>()?,
        })
    }

    /// It is an error only if this computer is at fault.
    pub fn mark(&self, work: Result<Work, Fault>) -> Result<Mark> {
        let work = match work {
            Ok(work) => work,
            Err(fault) => return Ok(Mark::without_code(Outcome::Refused(fault))),
        };
        let mut best: Option<Mark> = None;
        for whole in self.completions(&work.files) {
            let (checks, unseen) = (&self.assignment.checks, self.unseen.as_ref());
            let added = whole.len() - work.files.len();
            let mut mark = Mark::new(whole, &self.compiler, checks, unseen)?;
            if added > 0 {
                let files = course::names::count(added, "file");
                mark.notes
                    .push(format!("Marked with {files} from the handout"));
            }
            let worth = |mark: &Mark| {
                (
                    mark.status() == "passed",
                    mark.passed(),
                    mark.verdicts().len(),
                )
            };
            let better = best
                .filter(|best| worth(best) >= worth(&mark))
                .unwrap_or(mark);
            best = Some(better);
            if best.as_ref().is_some_and(|best| best.status() == "passed") {
                break;
            }
        }
        let mut mark = best.context("there is no handout")?;
        mark.notes.splice(0..0, work.renamed.iter().cloned());
        let own = Lines::of(&only_src(work.files));
        mark.notes
            .extend(self.wrong_step(work.step, &own, mark.status() == "passed"));
        Ok(mark)
    }

    /// The work, with any file that it lacks taken from a handout. Nothing says which one was
    /// handed out, so there may be two ways, and the likelier comes first.
    fn completions(&self, work: &Files) -> Vec<Files> {
        let complete = |handout: &Handout| {
            let mut whole = work.clone();
            let (main, code) = ("src/main.rs", &handout.mark.code);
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
        let mut ways = Vec::from(self.handouts.each_ref().map(complete));
        let is_a_gaps =
            |path: &String| self.handouts[1].mark.code.get(path) != self.answer.get(path);
        if work.keys().all(is_a_gaps) {
            ways.reverse();
        }
        ways.dedup();
        ways
    }

    fn wrong_step(&self, says: Option<String>, own: &Lines, passes: bool) -> Option<String> {
        let step = self.assignment.step;
        if let Some((said, _)) = self.steps.iter().find(|other| Some(other.0.name()) == says) {
            let note = format!(
                "{WRONG_STEP} This project is on {}, not {}",
                said.name(),
                step.name()
            );
            if *said != step {
                return Some(note);
            }
        }
        let likenesses = self
            .steps
            .iter()
            .map(|(step, lines)| (own.likeness(lines), *step));
        let (likeness, like) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Someone who has carried their own code from step to step has less of ours in it.
        let is_earlier = like.game == step.game && like.number < step.number;
        let is_expected = like == step || Some(like) == step.previous() || (is_earlier && passes);
        let note = format!(
            "{WRONG_STEP} This looks like {}, not {}",
            like.name(),
            step.name()
        );
        (likeness >= LIKE_A_STEP && !is_expected).then_some(note)
    }

    /// Of the full mark, from 0 to 1. Work that could not be read has none.
    pub fn share(&self, mark: &Mark) -> Option<f64> {
        let is_given = |rule| self.handouts.iter().any(|handout| handout.mark.holds(rule));
        let rules =
            (0..self.assignment.checks.len()).map(|rule| (is_given(rule), mark.holds(rule)));
        let share = crate::score::share(&rules.collect::<Vec<_>>(), mark.status() == "passed");
        share.filter(|_| mark.was_marked())
    }
}

fn unseen(assignment: &Assignment, compiler: &Compiler, right: &Files) -> Result<Unseen> {
    let built = compiler.build(right)?;
    let program = built.program.as_ref();
    let program = program.map_err(|error| anyhow::anyhow!("it does not compile:\n{error}"))?;
    let checks = &assignment.checks;
    for (check, ruling) in
        checks
            .iter()
            .zip(judge::all(program, checks, &assignment.game.profile())?)
    {
        ensure!(
            ruling.holds(),
            "it fails `{}`, so the unseen boards cannot be judged against it",
            check.name
        );
    }
    Unseen::new(assignment, built)
}
