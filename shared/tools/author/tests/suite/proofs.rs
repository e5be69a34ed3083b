//! `cargo course checkpoints`: each claim can be proved, and each can fail.

use std::sync::Mutex;

use engine::checkpoint::Checkpoint;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::claim::{Claim, Play, Sight};
use engine::repo::Repo;
use engine::step::Step;
use grid_games_author::checkpoints::{Verifier, cache::Cache};
use grid_games_author::picture::Picture;
use grid_games_author::workbench::Workbench;

use crate::fixture::{Fixture, Run, assert_has};

/// A game with no window. Its picture is a file of the course, and it leaves a mark when it runs.
const OLD: &str = r#"const PICTURE: &str = "dark.png";

fn main() {
    std::fs::write("ran", "").unwrap();
    let words: Vec<String> = std::env::args().collect();
    if let Some(at) = words.iter().position(|word| word == "--screenshot") {
        std::fs::copy(PICTURE, &words[at + 1]).unwrap();
    }
    println!("old");
}
"#;

const MORE: &str = r#"
fn greet() {
    println!("hello");
}

#[test]
fn adds() {
    assert_eq!(1 + 1, 2);
}
"#;

const STRETCHES: [&str; 4] = ["greet", "main", "PICTURE", "adds"];
const TRUE: [&str; 4] = ["compiles", "prints=hello", "picture", "test=adds"];
const TASK: &str =
    "rules = 'a'\nhints = ['a']\njudge = ['a']\n[[gap]]\nfile = 'a'\nfunction = 'a'\njob = 'a'";
const RECORD: &str = "book/checkpoints/pop_drop_step3.toml";

fn course() -> Fixture {
    let course = Fixture::new();
    let new = OLD
        .replace("dark", "light")
        .replace("\"old\");", "\"old\");\n    greet();")
        + MORE;
    for (number, main) in [(2, OLD), (3, &new)] {
        course.write(&format!("steps/pop_drop_step{number}/src/main.rs"), main);
    }
    for number in 1..=3 {
        course.write(&format!("book/tasks/pop_drop/step{number}.toml"), TASK);
    }
    for (name, shade) in [("dark.png", 0), ("light.png", 200)] {
        let picture = Picture {
            width: 16,
            height: 16,
            pixels: vec![[shade; 3]; 256],
        };
        picture.save(&course.repo.path(name)).unwrap();
    }
    course
}

fn run(course: &Fixture, items: [&str; 4], claims: [&str; 4], flags: &str) -> Run {
    let stretch = |(item, claim)| {
        format!("{{{{#diff main.rs {item}}}}}\n{{{{#checkpoint {claim} Aim}}}}\n{{{{#end}}}}\n")
    };
    let stretches: String = items.into_iter().zip(claims).map(stretch).collect();
    course.write(
        "book/src/pop_drop/step3.md",
        &format!("# Pop Drop 3: T\n{stretches}{{{{#rest}}}}\n"),
    );
    course.run(&format!("checkpoints pop_drop_step3{flags}"))
}

#[track_caller]
fn assert_ends(ran: &Run, code: i32, words: &str) {
    assert_has(&ran.text, words);
    assert_eq!(ran.code, Some(code), "{}", ran.text);
}

#[test]
fn true_claims_are_stored_and_then_held_to_what_is_stored() {
    let course = course();
    let check = || run(&course, STRETCHES, TRUE, "");
    assert_ends(&check(), 1, "nothing is stored for it");
    assert_ends(
        &run(&course, STRETCHES, TRUE, " --write"),
        0,
        "4 checkpoints proved",
    );
    assert_has(
        &course.read(RECORD),
        "lint = \"dead_code\", file = \"src/main.rs\"",
    );
    assert_has(&course.read(RECORD), "printed = [\n  \"hello\",\n]");
    let picture = course
        .repo
        .path("book/src/checkpoints/pop_drop_step3-3.png");
    assert_eq!(Picture::load(&picture).unwrap().pixels[0], [200; 3]);
    assert_ends(&course.run("proof pop_drop/step3"), 0, "ok");

    // Nothing runs again until something that it rests on changes.
    let mark = course.repo.path("ran");
    std::fs::remove_file(&mark).unwrap();
    course.edit(
        RECORD,
        "is never used",
        "is idle, in another compiler's words",
    );
    assert_ends(&check(), 0, "ok       3  +1   picture");
    assert!(!mark.exists());
    course.write("shared/kit/src/lib.rs", "// Changed.\n");
    assert_ends(&check(), 0, "proved");
    assert!(mark.exists());

    course.edit(RECORD, "dead_code", "unused_imports");
    course.edit(RECORD, "\"hello\"", "\"goodbye\"");
    std::fs::copy(course.repo.path("dark.png"), &picture).unwrap();
    let stale = check();
    for words in [
        "its warnings is stale",
        "what it prints is stale",
        "the stored picture differs",
    ] {
        assert_ends(&stale, 1, words);
    }
}

#[test]
fn false_claims_fail() {
    let course = course();
    let ran = run(
        &course,
        STRETCHES,
        ["prints=hello", "picture", "prints=old", "test=subtracts"],
        " --write",
    );
    for words in [
        "step3.md:3: it does not print `hello`",
        "step3.md:6: it looks just like the checkpoint before",
        "step3.md:9: the checkpoint before prints `old` too",
        "step3.md:12: there is no test `subtracts`",
    ] {
        assert_ends(&ran, 1, words);
    }
    let items = ["adds", "PICTURE", "main", "greet"];
    let claims = ["test=adds", "test=adds", "prints=hello", "compiles"];
    let ran = run(&course, items, claims, " --write");
    assert_ends(&ran, 1, "`adds` passed at the checkpoint before");
    assert_has(
        &ran.text,
        "step3.md:9: it does not compile, at a line that book/src/pop_drop/step3.md:8 shows",
    );
    assert_has(&ran.text, "cannot find function `greet`");
    course.edit("steps/pop_drop_step3/src/main.rs", "1 + 1", "1 + 2");
    assert_ends(&run(&course, items, claims, " --write"), 1, "`adds` fails");
}

/// Why each of a real chapter's checkpoints fails, after a change to them.
fn failures(step: &str, change: impl Fn(&mut Chapter)) -> Vec<String> {
    let repo = &Repo::find().unwrap();
    let mut chapter = Chapter::read(repo, Step::named(repo, step).unwrap(), None).unwrap();
    change(&mut chapter);
    let verifier = Verifier {
        repo,
        cache: Cache::open(repo).unwrap(),
        bench: Mutex::new(Workbench::new(repo).unwrap()),
        write: false,
    };
    let verdicts = verifier.verify(&chapter).unwrap().into_iter();
    verdicts
        .map(|it| {
            it.err()
                .map(|error| format!("{error:#}"))
                .unwrap_or_default()
        })
        .collect()
}

#[test]
#[ignore = "builds a real step"]
fn a_rule_must_hold_and_be_new() {
    let failures = failures("pop_drop_step4", |chapter| {
        for checkpoint in &mut chapter.checkpoints {
            let name = if checkpoint.number == 1 {
                "three_pop"
            } else {
                "bank_shot"
            };
            checkpoint.claim.sight = Sight::Rule(name.into());
            checkpoint.claim.play = Play::Nothing;
        }
    });
    assert_has(&failures[0], "`three_pop` does not hold");
    assert_has(
        failures.last().unwrap(),
        "`bank_shot` held at the checkpoint before. New here: three_pop",
    );
}

#[test]
#[ignore = "builds a real stage, and needs Xvfb, xdotool and ImageMagick"]
fn a_stage_must_look_different_in_its_window() {
    let failures = failures("stage2", |chapter| {
        let claim = Claim {
            sight: Sight::Picture,
            play: Play::Nothing,
            size: None,
            crop: None,
        };
        chapter.checkpoints = vec![Checkpoint {
            turn: None,
            number: 1,
            aim: String::new(),
            page: String::new(),
            line: 0,
            files: chapter.before.clone(),
            added: 0,
            notes: 0,
            claim,
            rules: Vec::new(),
        }];
    });
    assert_eq!(failures, ["it looks just like the checkpoint before"]);
}
