//! One test for each scene in `tests/scenes/<game>/`, in each step that its `// steps:` line names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use libtest_mimic::{Arguments, Trial};
use scene::Script;

use crate::{State, Step, fuzz, random_play, root};

struct Rule {
    name: String,
    scene: String,
}

pub fn test_step(step: Step) {
    let rules = rules_of(&step);
    assert!(!rules.is_empty(), "no scene names {}", step.package);
    let names: Vec<String> = rules.iter().map(|rule| rule.name.clone()).collect();
    let scenes: Vec<String> = rules.iter().map(|rule| rule.scene.clone()).collect();

    let mut trials = Vec::new();
    let mut add = |name: &str, test: Box<dyn FnOnce(&Step) + Send>| {
        let step = step.clone();
        trials.push(Trial::test(name, move || {
            test(&step);
            Ok(())
        }));
    };
    for rule in rules {
        add(
            &rule.name.clone(),
            Box::new(move |step| matches_snapshot(step, &rule)),
        );
    }
    add(
        "every_snapshot_has_a_scene",
        Box::new(move |step| has_no_stray_snapshot(step, &names)),
    );
    add("show_is_itself_a_scene", Box::new(show_is_itself_a_scene));
    add("survives_random_play", Box::new(random_play::survives));
    add(
        "survives_damaged_scenes",
        Box::new(move |step| fuzz::survives(step, &scenes)),
    );
    if RECORDED.contains(&step.package.as_str()) {
        add(
            "a_stored_recording_still_replays",
            Box::new(replays_stored_recording),
        );
    }

    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// Only compares the step's scenes with their snapshots. Returns how many there were.
pub fn match_snapshots(step: &Step) -> usize {
    let rules = rules_of(step);
    rules.iter().for_each(|rule| matches_snapshot(step, rule));
    rules.len()
}

fn rules_of(step: &Step) -> Vec<Rule> {
    let (game, number) = step.game_and_number();
    let mut rules = Vec::new();
    for (name, path) in files(&root().join("tests/scenes").join(game), "scene") {
        let scene = fs::read_to_string(&path).unwrap();
        let steps = Script::parse(&scene).steps();
        let missing = || panic!("{} needs a line like `// steps: 2,4-7`", path.display());
        if steps.unwrap_or_else(missing).contains(&number) {
            rules.push(Rule { name, scene });
        }
    }
    rules
}

/// Each file with this extension, by its name without it.
fn files(folder: &Path, extension: &str) -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| {
            (
                path.file_stem().unwrap().to_string_lossy().into_owned(),
                path,
            )
        })
        .collect();
    files.sort();
    files
}

fn snapshots_of(step: &Step) -> PathBuf {
    root().join("tests/snapshots").join(&step.package)
}

fn matches_snapshot(step: &Step, rule: &Rule) {
    let printed = step.replay(&rule.scene);
    let sentence = rule
        .scene
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches("// ");
    // One comparison at a time, so that two failures do not print their diffs over each other.
    static LOCK: Mutex<()> = Mutex::new(());
    let _lock = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    insta::with_settings!({
        snapshot_path => snapshots_of(step),
        prepend_module_to_snapshot => false,
        omit_expression => true,
        description => sentence,
    }, {
        insta::assert_snapshot!(rule.name.as_str(), printed);
    });
}

fn has_no_stray_snapshot(step: &Step, rules: &[String]) {
    for (name, path) in files(&snapshots_of(step), "snap") {
        assert!(rules.contains(&name), "no scene runs {}", path.display());
    }
}

fn show_is_itself_a_scene(step: &Step) {
    for seed in 2..6 {
        let shown = step.replay(&format!("seed {seed}"));
        assert_eq!(step.replay(&shown), shown);
    }
}

/// The steps that have a recording, made by real play. It must replay in every later release.
const RECORDED: [&str; 4] = [
    "block_slide_step6",
    "pop_drop_step7",
    "tetris_step7",
    "sokoban_step9",
];

fn recording_of(step: &Step) -> PathBuf {
    root().join(format!("tests/fixtures/{}.scene", step.package))
}

fn replays_stored_recording(step: &Step) {
    let recording = fs::read_to_string(recording_of(step)).unwrap();
    let ended = State::at_end_of(&recording);
    let now = step.states(&recording).remove(0);
    assert_eq!(now.board, ended.board);
    // A later release may print more fields.
    for (name, value) in &ended.fields {
        assert_eq!(now.field(name), value, "{name}");
    }
}
