//! How many wrong answers marking catches: cargo-mutants' changes to each step's new rules.
//!
//! All of them take about twenty minutes of processor time, so CI tries only a [`sample`].
//! `reference/figures.md` has the commands. `MUTANTS` may hold texts with `;` between them: only
//! the changes whose lines, as printed here, contain one of those are tried. `PART=2/5` shuffles
//! each step's changes, always in the same way, deals them into five parts, and tries the second.

mod list;
mod sample;
mod trial;

use anyhow::Result;
use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::repo::Repo;
use engine::step::Step;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use trial::Results;

#[test]
#[ignore = "needs cargo-mutants, and many minutes"]
fn marking_catches_changes_to_the_rules() -> Result<()> {
    let repo = &Repo::find()?;
    let wanted = std::env::var("MUTANTS").unwrap_or_default();
    let part = std::env::var("PART").unwrap_or("1/1".into());
    let (part, parts) = part.split_once('/').expect("PART is such as 2/5");
    let part: u32 = part.parse()?;
    let parts: u32 = parts.parse()?;
    let mut is_sampled = (1..=parts).cycle().map(|place| place == part);
    let mut results = Results::default();
    for game in repo.games() {
        let names = |step: &Step| {
            wanted
                .split(';')
                .any(|text| text.contains(&step.name()) || step.name().contains(text))
        };
        let steps: Vec<Step> = game.steps().into_iter().filter(names).collect();
        if steps.is_empty() {
            continue;
        }
        let compiler = Compiler::new(repo, game)?;
        for step in steps {
            let assignment = Assignment::new(repo, step, None)?;
            let mut mutants = list::mutants(repo, &assignment)?;
            mutants.retain(|it| wanted.split(';').any(|text| it.name.contains(text)));
            let listed = mutants.len();
            mutants.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
            mutants.retain(|_| is_sampled.next() == Some(true));
            println!("{}: {} of {listed} changes", step.name(), mutants.len());
            if mutants.is_empty() {
                continue;
            }
            trial::try_all(repo, &compiler, &assignment, &mutants, &mut results)?;
        }
    }
    results.assert_enough_caught();
    Ok(())
}
