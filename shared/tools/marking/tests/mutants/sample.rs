//! The mutants that CI tries. They are stored as edits, so that CI needs no cargo-mutants.
//!
//! The sample is drawn by a rule that looks at no result. List every step's mutants in the book's
//! order, without the free choices. Cut that list into [`SIZE`] equal runs, and take the middle
//! mutant of each. So each game, and each step, has its share. If one is missed, strengthen the
//! checks, and leave it in the sample.

use std::path::Path;

use anyhow::{Context, Result};
use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::code::replacement::{self, Replacement};
use engine::folder::{self, Files};
use engine::repo::{Repo, parse_toml};
use serde::Deserialize;

use crate::list;
use crate::trial::{self, Mutant, Results};

const SIZE: usize = 50;
const PATH: &str = "shared/tools/marking/tests/mutants/sample.toml";

/// The format of `sample.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    mutant: Vec<Stored>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    /// As cargo-mutants had it when the sample was drawn. It begins with the step's name and `/`.
    name: String,
    /// This is made as in the book's stored edits.
    edit: Vec<Replacement>,
}

impl Sample {
    fn mutants_of(&self, repo: &Repo, assignment: &Assignment) -> Result<Vec<Mutant>> {
        let folder = format!("{}/", assignment.subject.step_for("mutants")?.name());
        let stored = self.mutant.iter().filter(|it| it.name.starts_with(&folder));
        let make = |Stored { name, edit }: &Stored| {
            let code = replacement::apply(assignment.answer(repo)?, edit).with_context(|| {
                format!("in {PATH}, make this edit fit the step's code again: {name}")
            })?;
            let name = name.clone();
            Ok(Mutant { name, code })
        };
        stored.map(make).collect()
    }
}

#[test]
#[ignore = "builds every mutant of the sample"]
fn marking_catches_the_sample_and_passes_its_right_answers() -> Result<()> {
    let repo = &Repo::find()?;
    let sample: Sample = repo.read_toml(PATH)?;
    let mut results = Results::default();
    let mut tried = 0;
    for game in repo.games() {
        let compiler = Compiler::new(repo, game)?;
        for step in game.steps() {
            let assignment = Assignment::new(repo, step, None)?;
            let mutants = sample.mutants_of(repo, &assignment)?;
            if !mutants.is_empty() {
                trial::try_all(repo, &compiler, &assignment, &mutants, &mut results)?;
                tried += mutants.len();
            }
        }
    }
    results.assert_enough_caught();
    assert_eq!(results.unchanged.caught, 0, "a right answer was failed");
    assert_eq!(tried, SIZE);
    assert!(results.rules.tried > SIZE / 2, "too few change a rule");
    Ok(())
}

#[test]
#[ignore = "needs cargo-mutants"]
fn draw_the_sample() -> Result<()> {
    let repo = &Repo::find()?;
    let mut all = Vec::new();
    for step in repo.games().into_iter().flat_map(|game| game.steps()) {
        let mutants = list::mutants(repo, &Assignment::new(repo, step, None)?)?;
        let rules = mutants.into_iter().filter(|it| !it.is_a_free_choice());
        all.extend(rules.map(|mutant| (step, mutant)));
    }
    let mut text = format!("# Drawn from {} mutants, as sample.rs says.\n", all.len());
    for run in 0..SIZE {
        let (step, mutant) = &all[(2 * run + 1) * all.len() / (2 * SIZE)];
        let ours = Assignment::new(repo, *step, None)?.answer(repo)?;
        text += &as_stored(mutant, &ours).with_context(|| mutant.name.clone())?;
    }
    let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sample.toml");
    folder::write(&drawn, &text)?;
    println!("Copy {} to {PATH}.", drawn.display());
    Ok(())
}

/// A `[[mutant]]`, with as few lines above the change as make the edit fit in only one place.
fn as_stored(mutant: &Mutant, ours: &Files) -> Result<String> {
    let mut files = mutant.code.iter();
    let changed = files.find(|(path, bytes)| ours[*path] != **bytes);
    let (path, bytes) = changed.context("it changes no file")?;
    let old: Vec<&str> = str::from_utf8(&ours[path])?.lines().collect();
    let new: Vec<&str> = str::from_utf8(bytes)?.lines().collect();
    let is_same = |(old, new): &(&&str, &&str)| old == new;
    let above = old.iter().zip(&new).take_while(is_same).count();
    let from_the_end = old[above..].iter().rev().zip(new[above..].iter().rev());
    let below = from_the_end.take_while(is_same).count();
    for first in (0..=above).rev() {
        let text = format!(
            "\n[[mutant]]\nname = {:?}\n\n[[mutant.edit]]\nfile = {path:?}\n\
             find = '''\n{}'''\nbecomes = '''\n{}'''\n",
            mutant.name,
            old[first..old.len() - below].join("\n"),
            new[first..new.len() - below].join("\n"),
        );
        let stored: Sample = parse_toml(PATH, &text)?;
        let made = replacement::apply(ours.clone(), &stored.mutant[0].edit);
        if made.is_ok_and(|code| words(&code[path]).eq(words(bytes))) {
            return Ok(text);
        }
    }
    anyhow::bail!("no stored edit makes this change")
}

/// A stored edit may indent its text in its own way.
fn words(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    code.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}
