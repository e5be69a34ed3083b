//! `cargo course exercises`: proves that each exercise fails untouched, and that our answer passes.

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::{Result, bail, ensure};
use engine::exercise::TESTS;
use engine::exercise::{self, Exercise, Topic};
use engine::repo::Repo;
use engine::{jobs, names};

use super::{ensure_formatted, report, report_failure};

/// So that a line of `practise --list` fits in 80 columns.
const MAX_NAME_LENGTH: usize = 26;
const MAX_TITLE_LENGTH: usize = 44;

#[derive(clap::Args)]
pub struct Args {
    /// Only the exercises with this in their `TOPIC/NAME`
    filter: Option<String>,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let all = exercise::all(repo)?;
    let full_name = |it: &Exercise| format!("{}/{}", it.topic, it.name);
    let mut seen = BTreeSet::new();
    for Exercise { name, .. } in all.iter().map(|it| &**it) {
        ensure!(
            seen.insert(name) && !Topic::exists(repo, name),
            "the name `{name}` is used twice"
        );
    }
    let listed: BTreeSet<String> = all.iter().map(|it| full_name(it)).collect();
    for file in repo
        .names(exercise::FOLDER, "rs")
        .iter()
        .filter(|_| args.filter.is_none())
    {
        ensure!(
            listed.contains(file.trim_end_matches(".answer")),
            "no topic.toml lists {file}.rs"
        );
    }
    let chosen = names::filter("exercise", args.filter.as_deref(), all.clone(), |it| {
        full_name(it)
    })?;
    let mut failures = 0;
    jobs::each(
        &chosen,
        |exercise| Ok(prove(repo, exercise)),
        |index, result| {
            let name = full_name(&chosen[index]);
            match result {
                Ok(at_first) => report(out, format!("ok      {name}: {at_first}")),
                Err(error) => {
                    failures += 1;
                    report_failure(out, &name, &error);
                }
            }
        },
    )?;
    let count = names::count(chosen.len(), "exercise");
    ensure!(failures == 0, "{failures} of {count} failed");
    report(out, format!("{count} proved."));
    Ok(())
}

/// Returns how it fails untouched, in a line.
fn prove(repo: &Repo, exercise: &Exercise) -> Result<String> {
    ensure!(
        exercise.name.len() <= MAX_NAME_LENGTH && exercise.title.len() <= MAX_TITLE_LENGTH,
        "a name has at most {MAX_NAME_LENGTH} letters, and a title {MAX_TITLE_LENGTH}"
    );
    ensure!(
        !exercise.task(repo)?.is_empty(),
        "it must open with its task, in a `//!` comment"
    );
    let start = exercise.starting_text(repo)?;
    let answer = exercise.answer_text(repo)?;
    ensure!(
        start.matches(TESTS).count() == 1 && start.contains("\nmod tests {"),
        "it must end with one `mod tests`"
    );
    let tests_of = |text: &str| text.split_once(TESTS).map(|(_, tests)| tests.to_owned());
    ensure!(
        exercise.asks_for_tests() || tests_of(&start) == tests_of(&answer),
        "our answer changes the tests"
    );
    ensure_formatted(&exercise.path(), &answer)?;

    // Its limits must not be all that it fails, or plain `rustc --test` would pass it.
    let untouched = exercise.judge(repo, &start)?.describe();
    let at_first = untouched
        .lines()
        .find(|it| it.starts_with("error") || it.starts_with("This test fails"));
    let Some(at_first) = at_first else {
        bail!("untouched, it compiles and its tests pass");
    };
    let ours = exercise.judge(repo, &answer)?;
    ensure!(ours.has_passed(), "our answer: {}", ours.describe());
    if let Some(warning) = ours
        .diagnostics
        .iter()
        .chain(&exercise.lint(repo, &answer)?)
        .next()
    {
        bail!("our answer has a warning:\n{}", warning.text);
    }
    Ok(at_first.to_owned())
}
