//! What the tools cost to build, and what the benchmark measures.

use std::collections::BTreeMap;

use course::cargo;
use course::repo::Repo;
use grid_games_author::bench::plan::{self, Place};

#[test]
#[ignore = "asks Cargo about every dependency"]
fn the_book_the_tool_and_a_step_build_nothing_twice() {
    let repo = Repo::find().unwrap();
    assert!(!repo.read("book/book.toml").unwrap().contains("--profile"));
    let mut packages = vec!["grid_games_course".into(), "grid_games_author".into()];
    packages.extend(repo.games().iter().map(|game| game.last_step().name()));
    let mut seen = BTreeMap::new();
    for package in packages {
        let mut tree = cargo::command(&repo.root);
        tree.args(["tree", "--edges=normal", "--prefix=none", "--no-dedupe"]);
        let tree = tree.args(["--format={p}|{f}", "--package", &package]);
        let output = tree.output().unwrap();
        assert!(output.status.success());
        for line in String::from_utf8(output.stdout).unwrap().lines() {
            let (name, features) = line.split_once('|').unwrap();
            let first = seen.entry(name.to_owned()).or_insert(features.to_owned());
            assert_eq!(first, features, "{package} builds {name} again");
        }
    }
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn the_benchmark_finds_what_each_game_names() {
    let repo = Repo::find().unwrap();
    for key in ["rebuild", "marking"] {
        let (_, place) = Place::named(&repo, key).unwrap();
        assert_ne!(place.with("1"), place.text);
    }
    for game in repo.games() {
        let program = game.last_step().build(&repo).unwrap();
        let hour = plan::hours_of_play(game, 1).unwrap();
        for scene in [
            plan::fullest(&repo, game).unwrap(),
            hour.lines().take(500).collect::<Vec<_>>().join("\n"),
        ] {
            let mut replay = std::process::Command::new(&program);
            let limits = checker::process::Limits::seconds(60);
            let outcome =
                checker::process::run(replay.args(["--replay", "-"]), &scene, limits).unwrap();
            assert!(outcome.succeeded(), "{game:?}: {}", outcome.complaint());
        }
    }
}
