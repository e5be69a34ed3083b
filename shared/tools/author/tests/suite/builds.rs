//! What the tools and the book cost to build.

use std::collections::BTreeMap;
use std::fs::File;
use std::time::{Duration, SystemTime};

use engine::cargo;
use engine::folder::files_under;
use engine::repo::Repo;
use grid_games_author::page_cache::PageCache;

use crate::fixture::{Fixture, assert_has};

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
fn a_page_is_kept_only_while_all_that_it_was_made_from_stands() {
    let course = Fixture::new();
    let page = "{{#scene three_pop step=pop_drop_step2}}\n{{#quote board.rs ROWS}}";
    // Makes a file old enough to be trusted.
    let age = |path: &str| {
        let file = File::options().write(true).open(course.repo.path(path));
        let earlier = SystemTime::now() - Duration::from_secs(60);
        file.unwrap().set_modified(earlier).unwrap();
    };
    for path in files_under(&course.repo.root) {
        age(&path);
    }
    let render = |text: &str| {
        let repo = Repo::at(course.repo.root.clone()).unwrap();
        PageCache::open(&repo)
            .unwrap()
            .render("pop_drop/index.md", text)
    };
    let first = render(page).0;
    let kept = course.repo.scratch("pages").unwrap().dir;
    let kept = kept.join(&files_under(&kept)[0]);
    std::fs::write(
        &kept,
        "Kept.".to_owned() + &std::fs::read_to_string(&kept).unwrap(),
    )
    .unwrap();
    assert_eq!(render(page).0, format!("Kept.{first}"));

    for (file, from, to) in [
        ("steps/pop_drop_step3/src/board.rs", "12", "47"),
        (
            "tests/snapshots/pop_drop_step2/three_pop.snap",
            "score 30",
            "score 99",
        ),
        ("book/games/pop_drop.toml", "A letter", "A symbol"),
    ] {
        let before = render(page).0;
        course.edit(file, from, to);
        age(file);
        assert_ne!(render(page).0, before, "{file}");
    }
    course.write("book/src/play/pop_drop_step2.json", "");
    assert_has(&render(page).0, "data-playable");
    assert_has(&render("Other words.").0, "Other words.");
    for _ in 0..2 {
        assert_eq!(render("{{#quote board.rs COLS}}").1.len(), 1);
    }
}
