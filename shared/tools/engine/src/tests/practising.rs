//! Exercises: what passes, what does not, and the folder in which they are done.

use crate::exercise::{self, TESTS};
use crate::folder;
use crate::lesson::Lesson;
use crate::practice::{self, Practice};
use crate::repo::Repo;

const NAME: &str = "lend_the_board";

#[test]
#[ignore = "compiles several files"]
fn only_the_given_tests_and_limits_decide_whether_an_exercise_passes() {
    let repo = &Repo::find().unwrap();
    let exercise = exercise::select(repo, NAME).unwrap().remove(0);
    let problem = |text: &str| exercise.judge(repo, text).unwrap().describe();
    let right = exercise.answer_text(repo).unwrap();
    let wrong = right.replace("gaps += 1", "gaps += 2");
    let without_tests = |text: &str| text.split(TESTS).next().unwrap().to_owned();
    assert_eq!(problem(&right), "");
    assert_eq!(problem(&without_tests(&right)), "");
    for (text, words) in [
        (wrong.clone(), "This test fails"),
        (without_tests(&wrong), "This test fails"),
        (
            wrong.replace("assert_eq!", "assert_ne!"),
            "changed the tests",
        ),
        (
            wrong.replace("#[test]", "#[test] #[ignore]"),
            "This test fails",
        ),
        (wrong.replace(TESTS, "#[cfg(any())]"), "switched off"),
        (
            wrong.replace("gaps += 2", "std::process::exit(0)"),
            "This test fails",
        ),
        (
            right.replace("(&row)", "(&row.clone())"),
            "not to use `clone`",
        ),
    ] {
        assert!(problem(&text).contains(words), "{text}\n{}", problem(&text));
    }
}

#[test]
#[ignore = "compiles several files"]
fn a_test_that_catches_no_bug_does_not_pass() {
    let repo = &Repo::find().unwrap();
    let all = exercise::all(repo).unwrap();
    let exercise = all.iter().find(|it| it.asks_for_tests()).unwrap();
    let start = exercise.starting_text(repo).unwrap();
    let code = start.split(TESTS).next().unwrap();
    let idle = format!("{code}{TESTS}\nmod tests {{\n#[test]\nfn idle() {{}}\n}}\n");
    let problem = exercise.judge(repo, &idle).unwrap().describe();
    assert!(problem.contains("they miss this bug"), "{problem}");
}

#[test]
fn a_folder_keeps_the_learners_work_and_skips_what_is_done() {
    let repo = &Repo::find().unwrap();
    let parent = tempfile::tempdir().unwrap();
    let dir = &parent.path().join("my exercises");
    let first = Practice::open(repo, dir, Some("ownership")).unwrap();
    let second = first.next().unwrap();
    let file = dir.join(first.exercise().path());
    folder::write(&file, "// mine").unwrap();
    practice::passed(dir).set(first.exercise().id(), true);
    let again = Practice::open(repo, dir, Some("ownership")).unwrap();
    assert_eq!(again.exercise().name, second.exercise().name);
    assert_eq!(first.read().unwrap(), "// mine");

    let mut lesson = Lesson::of_exercise(first.clone()).unwrap();
    let backup = lesson.reset(repo).unwrap().own_code.unwrap();
    assert_eq!(std::fs::read_to_string(backup).unwrap(), "// mine");
    assert_eq!(
        first.read().unwrap(),
        first.exercise().starting_text(repo).unwrap()
    );
    lesson.undo(repo).unwrap();
    assert_eq!(first.read().unwrap(), "// mine");

    let error = Practice::open(repo, parent.path(), None).err().unwrap();
    assert!(error.to_string().contains("overwrites nothing"));
}
