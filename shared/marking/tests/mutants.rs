//! How many wrong answers marking catches: cargo-mutants' changes to each step's new rules.
//!
//! It takes about half an hour of processor time, so CI does not run it. `reference/figures.md` has
//! the command. `MUTANTS` may hold texts with `;` between them: only the changes whose lines, as
//! printed here, contain one of those are tried. `PART=2/5` shuffles each step's changes, always in
//! the same way, deals them into five parts, and tries the second.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use checker::judge;
use checker::play::Game;
use course::assignment::Assignment;
use course::repo::Repo;
use course::scene::Scene;
use course::step::{Files, Step};
use grid_games_marking::compiler::Compiler;
use grid_games_marking::jobs;
use grid_games_marking::unseen::Unseen;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

const RANDOM_GAMES: u64 = 10;
const ACTIONS_A_GAME: usize = 200;
/// Code where the task leaves the choice to the student, so that to catch a change would be to fail
/// a right answer. A change is there if its name has both texts. These are tried, and counted apart.
const FREE_CHOICES: [(&str, &str); 5] = [
    // Which block an arrow chooses, and how a block is drawn on its way.
    ("block_slide", "/keys.rs"),
    ("block_slide", "glide"),
    // Where the menu's entries and the buttons are, and when a search gives up.
    ("sokoban", "/menu.rs"),
    ("sokoban", "::buttons"),
    ("sokoban", "::effort"),
];

/// Each change to a line that the step brings in: its name, and the step's code with it made.
fn mutants(repo: &Repo, assignment: &Assignment) -> Result<Vec<(String, Files)>> {
    let step = assignment.step;
    let mut list = course::cargo::command(&repo.root);
    list.arg("mutants");
    // What is no rule in a finished game is none in its earlier steps.
    for glob in repo.data(".cargo/mutants.toml")?.texts("exclude_globs")? {
        let game = format!("steps/{}_", step.game.unwrap().name());
        if glob.starts_with(&game) || glob.starts_with("steps/*/") {
            list.args(["--exclude", glob.rsplit('/').next().unwrap()]);
        }
    }
    let listed = list
        .args(["--no-config", "--list", "--json", "--package", &step.name()])
        .output()?;
    assert!(
        listed.status.success(),
        "this needs `cargo install cargo-mutants`: {listed:?}"
    );
    let (old, answer) = (
        assignment.starting_code(repo, false)?,
        assignment.answer(repo)?,
    );
    let mut mutants = Vec::new();
    for mutant in serde_json::from_slice::<Vec<Value>>(&listed.stdout)? {
        let path = &mutant["file"].as_str().unwrap()[step.folder().len() + 1..];
        let text = str::from_utf8(&answer[path])?;
        let lines: Vec<&str> = text.lines().collect();
        let old = String::from_utf8_lossy(old.get(path).map_or(&[], Vec::as_slice));
        let old: BTreeSet<&str> = old.lines().map(str::trim).collect();
        let [start, end] = ["start", "end"].map(|end| {
            ["line", "column"].map(|part| mutant["span"][end][part].as_u64().unwrap() as usize - 1)
        });
        let is_new = lines[start[0]..=end[0]]
            .iter()
            .any(|line| !old.contains(line.trim()));
        if !is_new {
            continue;
        }
        let [start, end] = [start, end].map(|[line, column]| {
            let above: usize = lines[..line].iter().map(|line| line.len() + 1).sum();
            above
                + lines[line]
                    .chars()
                    .take(column)
                    .map(char::len_utf8)
                    .sum::<usize>()
        });
        let mut code = answer.clone();
        let replacement = mutant["replacement"].as_str().unwrap();
        code.insert(
            path.into(),
            [&text[..start], replacement, &text[end..]].concat().into(),
        );
        let name = mutant["name"].as_str().unwrap();
        mutants.push((name.trim_start_matches("steps/").to_owned(), code));
    }
    Ok(mutants)
}

/// What says whether a change is one of behaviour, and owes nothing to the unseen boards: every
/// scene of the step's snapshot tests, `exact` or not, and long games of those scenes' actions in a
/// random order.
fn witnesses(repo: &Repo, step: Step) -> Result<Vec<(String, String)>> {
    let folder = format!("tests/scenes/{}", step.game.unwrap().name());
    let (mut scenes, mut actions) = (Vec::new(), Vec::new());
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
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut text = format!("seed {seed}\nshow\n");
        for _ in (0..ACTIONS_A_GAME).filter(|_| !actions.is_empty()) {
            text += &format!("{}\nshow\n", actions[dice.random_range(0..actions.len())]);
        }
        scenes.push((format!("random game {seed}"), text));
    }
    Ok(scenes)
}

fn shows(program: &Path, scene: &str) -> Result<Vec<scene::Shown>> {
    let levels = None;
    Ok(Game { program, levels }.play(scene)?.shows)
}

#[test]
#[ignore = "needs cargo-mutants, and half an hour"]
fn marking_catches_changes_to_the_rules() -> Result<()> {
    let repo = &Repo::find()?;
    let wanted = std::env::var("MUTANTS").unwrap_or_default();
    let part = std::env::var("PART").unwrap_or("1/1".into());
    let (part, parts) = part.split_once('/').expect("PART is such as 2/5");
    let (part, parts): (u32, u32) = (part.parse()?, parts.parse()?);
    let mut is_sampled = (1..=parts).cycle().map(|place| place == part);
    // For the rules, and then for the free choices.
    let (mut changed, mut caught) = ([0, 0], [0, 0]);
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
        let (compiler, profile) = (Compiler::new(repo, game)?, game.profile());
        for step in steps {
            let assignment = Assignment::new(repo, step, None)?;
            let mut mutants = mutants(repo, &assignment)?;
            mutants.retain(|(name, _)| wanted.split(';').any(|text| name.contains(text)));
            let listed = mutants.len();
            mutants.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
            mutants.retain(|_| is_sampled.next() == Some(true));
            println!("{}: {} of {listed} changes", step.name(), mutants.len());
            if mutants.is_empty() {
                continue;
            }
            let right = compiler.build(&assignment.answer(repo)?)?;
            let witnesses = witnesses(repo, step)?;
            let ours = witnesses
                .iter()
                .map(|(_, scene)| shows(right.program.as_ref().unwrap(), scene));
            let ours = ours.collect::<Result<Vec<_>>>()?;
            let unseen = Unseen::new(&assignment, right)?;

            // The witness that it changes, and what catches it.
            let try_one = |(_, code): &(String, Files)| {
                let built = compiler.build(code)?;
                let Ok(program) = &built.program else {
                    return Ok(None);
                };
                let mut witness = None;
                for ((name, scene), ours) in witnesses.iter().zip(&ours) {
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
            jobs::each(&mutants, try_one, |at, found| {
                let verdict = match found {
                    None => "does not compile".to_owned(),
                    Some((None, None)) => "no change".to_owned(),
                    Some((None, Some(by))) => format!("no witness, but failed by {by}"),
                    Some((Some(witness), None)) => format!("MISSED, though it changes {witness}"),
                    Some((Some(_), Some(by))) => format!("caught by {by}"),
                };
                let name = &mutants[at].0;
                let is_free =
                    |(game, code): &(&str, &str)| name.contains(game) && name.contains(code);
                let kind = usize::from(FREE_CHOICES.iter().any(is_free));
                changed[kind] += usize::from(matches!(found, Some((Some(_), _))));
                caught[kind] += usize::from(matches!(found, Some((Some(_), Some(_)))));
                println!("{name}\t{verdict}");
            })?;
        }
    }
    for (kind, what) in ["a rule", "a free choice"].iter().enumerate() {
        println!(
            "Caught {} of the {} that change {what}.",
            caught[kind], changed[kind]
        );
    }
    assert!(changed[0] > 0 && caught[0] * 100 >= changed[0] * 95);
    Ok(())
}
