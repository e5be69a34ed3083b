//! `cargo course challenges`: proves each challenge's rules, and takes its picture.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use checker::check::Check;
use checker::{judge, report::Style};
use engine::assignment::Assignment;
use engine::build::Program;
use engine::build::rustc::{Compiler, RustcBuilder};
use engine::challenge::Challenge;
use engine::code::replacement::{self, Replacement};
use engine::repo::Repo;
use engine::scene::Scene;
use engine::verdict::{Criteria, Options, Verdict};
use engine::{jobs, names};
use serde::Deserialize;

use super::{ensure_formatted, report, report_failure};
use crate::shot::{self, Framing};

#[derive(clap::Args)]
pub struct Args {
    /// Only the challenges with this in their names
    filter: Option<String>,
    /// Store each challenge's picture, for the book to show
    #[arg(long)]
    write: bool,
}

/// The format of a challenge's `wrong.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongAnswers {
    wrong: Vec<WrongAnswer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrongAnswer {
    /// The rule that must catch it.
    fails: String,
    /// These are made in our answer.
    edit: Vec<Replacement>,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let all = Challenge::names(repo);
    let names = names::filter("challenge", args.filter.as_deref(), all, String::clone)?;
    let mut failures = 0;
    jobs::each(
        &names,
        |name| Ok(prove(repo, name, args.write)),
        |index, result| match result {
            Ok(()) => report(out, format!("ok      {}", names[index])),
            Err(error) => {
                failures += 1;
                report_failure(out, &names[index], &error);
            }
        },
    )?;
    let count = names::count(names.len(), "challenge");
    ensure!(failures == 0, "{failures} of {count} failed");
    report(out, format!("{count} proved."));
    Ok(())
}

fn prove(repo: &Repo, name: &str, write: bool) -> Result<()> {
    let challenge = Challenge::load(repo, name)?;
    let assignment = Assignment::new(repo, Challenge::load(repo, name)?, None)?;
    let compiler = &Compiler::unsealed(repo, challenge.game)?;
    let breaks = |program: &Program, check: &Check| -> Result<bool> {
        let profile = assignment.subject.profile();
        let rulings = judge::all(program.path(), std::slice::from_ref(check), &profile)?;
        Ok(!rulings[0].holds())
    };

    let answer = challenge.answer_code(repo)?;
    let builder = RustcBuilder {
        compiler,
        work: &answer,
    };
    let criteria = Criteria::new(&assignment, None);
    let (mut verdict, build) = Verdict::by_rules(&builder, &criteria, &Options::default())?;
    if build.program.is_some() {
        verdict.run_own_tests(&builder)?;
    }
    let style = Style {
        every_hint: true,
        ..Style::default()
    };
    ensure!(
        verdict.is_flawless(),
        "our answer:\n{}",
        verdict.findings(&style)
    );
    if let Some(advice) = compiler.lint(&answer)?.first() {
        bail!("Clippy has advice on our answer:\n{}", advice.text);
    }
    for (path, bytes) in &answer {
        ensure_formatted(path, str::from_utf8(bytes)?)?;
    }

    let untouched = compiler
        .build(&challenge.starting_code(repo)?)?
        .into_program()?;
    let mut fails_untouched = false;
    for check in assignment
        .checks
        .iter()
        .filter(|it| it.first_step().is_none())
    {
        ensure!(!check.hints().is_empty(), "`{}` has no hint", check.name);
        fails_untouched |= breaks(&untouched, check)?;
    }
    ensure!(fails_untouched, "the starting code passes all of its rules");

    let WrongAnswers { wrong } = repo.read_toml(&challenge.path("wrong.toml"))?;
    ensure!(!wrong.is_empty(), "wrong.toml needs a [[wrong]]");
    for (number, WrongAnswer { fails, edit }) in (1..).zip(wrong) {
        let place = || format!("wrong answer {number}");
        let code = replacement::apply(answer.clone(), &edit).with_context(place)?;
        let program = compiler.build(&code)?.into_program().with_context(place)?;
        let Some(check) = assignment.checks.iter().find(|it| it.name == fails) else {
            bail!("{} names `{fails}`, which is not a rule", place());
        };
        ensure!(breaks(&program, check)?, "{} passes `{fails}`", place());
    }

    let scene = Scene::load(repo, &challenge.path("."), "picture")?;
    let scratch = repo.scratch(&format!("challenges/{name}"))?;
    let program = build.into_program()?;
    let fresh = Framing::of(&scene)?.shoot(program.path(), &scene.text, &scratch.dir)?;
    shot::check_or_update(&fresh, &repo.path(&shot::of_challenge(name)), write)?;
    Ok(())
}
