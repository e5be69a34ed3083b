//! Finds out whether a mutant changes the game, and whether marking catches it.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::Result;
use checker::judge;
use checker::play::Game;
use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::folder::Files;
use engine::jobs;
use engine::repo::Repo;
use engine::scene::Scene;
use engine::step::Step;
use engine::unseen::Unseen;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const RANDOM_GAMES: u64 = 10;
const ACTIONS_PER_GAME: usize = 200;
/// Code where the task leaves the choice to the student, so that to catch a change would be to fail
/// a right answer. A change is there if its name has both texts. The whole measurement counts
/// these apart, and the sample leaves them out.
const FREE_CHOICES: [(&str, &str); 5] = [
    // Which block an arrow chooses, and how a block is drawn on its way.
    ("block_slide", "/keys.rs"),
    ("block_slide", "glide"),
    // Where the menu's entries and the buttons are, and when a search gives up.
    ("sokoban", "/menu.rs"),
    ("sokoban", "::buttons"),
    ("sokoban", "::effort"),
];

pub struct Mutant {
    /// As cargo-mutants has it: the place, and the change.
    pub name: String,
    /// The step's code, with the change made.
    pub code: Files,
}

impl Mutant {
    pub fn is_a_free_choice(&self) -> bool {
        let is_in =
            |(game, code): &(&str, &str)| self.name.contains(game) && self.name.contains(code);
        FREE_CHOICES.iter().any(is_in)
    }
}

/// How many mutants of one kind were tried, and how many of those marking failed.
#[derive(Default)]
pub struct Tally {
    pub tried: usize,
    pub caught: usize,
}

/// Every mutant that compiled is in one of these.
#[derive(Default)]
pub struct Results {
    pub rules: Tally,
    pub free_choices: Tally,
    /// No witness tells these from our code. Most are right answers, so read any that is caught.
    pub unchanged: Tally,
}

impl Results {
    /// Prints the totals, and fails unless 95% of the changes to a rule were caught.
    pub fn assert_enough_caught(&self) {
        for (Tally { tried, caught }, what) in [
            (&self.rules, "a rule"),
            (&self.free_choices, "a free choice"),
            (&self.unchanged, "nothing"),
        ] {
            println!("Caught {caught} of the {tried} that change {what}.");
        }
        let Tally { tried, caught } = self.rules;
        assert!(
            tried > 0 && caught * 100 >= tried * 95,
            "too many were missed"
        );
    }
}

/// Tries some mutants of one step, prints what became of each, and adds that to the results.
pub fn try_all(
    repo: &Repo,
    compiler: &Compiler,
    assignment: &Assignment,
    mutants: &[Mutant],
    results: &mut Results,
) -> Result<()> {
    let profile = assignment.subject.profile();
    let right = compiler.build(&assignment.answer(repo)?)?.into_program()?;
    let witnesses = witnesses(repo, assignment.subject.step_for("mutants")?)?;
    // Most mutants differ on an early witness, so our game plays each only when it is needed.
    let ours = vec![OnceLock::new(); witnesses.len()];
    let unseen = Unseen::lazy(repo, assignment, right.clone())?;

    // The witness that it changes, and what catches it.
    let try_one = |mutant: &Mutant| {
        let built = compiler.build(&mutant.code)?;
        let Some(program) = built.program.as_ref().map(|it| it.path()) else {
            return Ok(None);
        };
        let mut witness = None;
        for ((name, scene), ours) in witnesses.iter().zip(&ours) {
            let ours = ours.get_or_init(|| shows(right.path(), scene).expect("our game runs"));
            if shows(program, scene)? != *ours {
                witness = Some(name);
                break;
            }
        }
        for check in assignment.checks.iter().rev() {
            if !judge::all(program, std::slice::from_ref(check), &profile)?[0].holds() {
                return Ok(Some((witness, Some("a check"))));
            }
        }
        Ok(Some((
            witness,
            unseen.first_failure(program)?.map(|_| "an unseen board"),
        )))
    };
    jobs::each(mutants, try_one, |at, found| {
        let verdict = match found {
            None => "does not compile".to_owned(),
            Some((None, None)) => "no change".to_owned(),
            Some((None, Some(by))) => format!("no witness, but failed by {by}"),
            Some((Some(witness), None)) => format!("MISSED, though it changes {witness}"),
            Some((Some(_), Some(by))) => format!("caught by {by}"),
        };

        println!("{}\t{verdict}", mutants[at].name);
        if let Some((witness, caught_by)) = found {
            let tally = match witness {
                None => &mut results.unchanged,
                Some(_) if mutants[at].is_a_free_choice() => &mut results.free_choices,
                Some(_) => &mut results.rules,
            };
            tally.tried += 1;
            tally.caught += usize::from(caught_by.is_some());
        }
    })
}

/// What says whether a change is one of behaviour, and owes nothing to the unseen boards: every
/// scene of the step's snapshot tests, `exact` or not, and long games of those scenes' actions in a
/// random order.
fn witnesses(repo: &Repo, step: Step) -> Result<Vec<(String, String)>> {
    let folder = format!("tests/scenes/{}", step.game.unwrap().name());
    let mut scenes = Vec::new();
    let mut actions = Vec::new();
    for name in repo.names(&folder, "scene") {
        let text = Scene::load(repo, &folder, &name)?.text;
        let script = scene::Script::parse(&text);
        if script
            .steps()
            .is_some_and(|steps| steps.contains(&step.number))
        {
            use scene::Kind::{Lasting, Other, Press};
            let lines = script.lines.iter();
            let lines =
                lines.filter(|line| matches!(line.kind, Press(_) | Other | Lasting(..=180)));
            actions.extend(lines.map(|line| line.text.clone()));
            scenes.push((name, text));
        }
    }
    for seed in 1..=RANDOM_GAMES {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut text = format!("seed {seed}\nshow\n");
        let length = if actions.is_empty() {
            0
        } else {
            ACTIONS_PER_GAME
        };
        for _ in 0..length {
            text += &format!("{}\nshow\n", actions[rng.random_range(0..actions.len())]);
        }
        scenes.push((format!("random game {seed}"), text));
    }
    Ok(scenes)
}

fn shows(program: &Path, scene: &str) -> Result<Vec<scene::Shown>> {
    let levels = None;
    Ok(Game {
        program,
        levels,
        cancel: None,
    }
    .play(scene)?
    .shows)
}
