//! Marking what is not a step: a topic of exercises, and a challenge.

use engine::challenge::Challenge;
use engine::exercise::TESTS;
use engine::exercise::Topic;

use crate::{Folder, has, repo};

#[test]
#[ignore = "compiles exercises"]
fn a_topic_is_marked_by_the_share_of_its_exercises_that_pass() {
    let repo = &repo();
    let folder = Folder::new();
    let topic = Topic::load(repo, "macros").unwrap();
    let [first, second] = &topic.exercises[..] else {
        panic!("this test expects two exercises");
    };
    for exercise in [first, second] {
        let answer = exercise.answer_text(repo).unwrap();
        folder.write(&format!("class/whole/{}", exercise.path()), answer);
        let start = exercise.starting_text(repo).unwrap();
        let without_tests = start.split(TESTS).next().unwrap();
        folder.write(
            &format!("class/no tests/{}.rs", exercise.name),
            without_tests,
        );
    }
    folder.write("class/whole/src/main.rs", "fn main() {}");
    let crlf = first.answer_text(repo).unwrap().replace('\n', "\r\n");
    folder.write(&format!("class/half/{} (1).rs", first.name), crlf);

    let printed = folder.course(0, &["grade", "macros", "class", "--out-of", "10"]);
    for line in [
        "whole: passed, 2 of 2",
        "half: failed, 1 of 2",
        "no tests: failed, 0 of 2",
    ] {
        has(&printed, line);
    }
    let feedback = folder.read("marks-feedback/half.txt");
    has(&feedback, "Mark: 5 out of 10.");
    has(&feedback, "It was not handed in.");
}

#[test]
#[ignore = "compiles games"]
fn a_challenge_earns_nothing_untouched_and_all_with_our_answer() {
    let repo = &repo();
    let folder = Folder::new();
    let challenge = Challenge::load(repo, "pop_drop_swap").unwrap();
    folder.write_all("class/untouched", &challenge.starting_code(repo).unwrap());
    folder.write_all("class/right", &challenge.answer_code(repo).unwrap());
    folder.course(0, &["grade", "pop_drop_swap", "class", "--out-of", "10"]);
    has(
        &folder.read("marks-feedback/untouched.txt"),
        "Mark: 0 out of 10.",
    );
    has(
        &folder.read("marks-feedback/right.txt"),
        "Mark: 10 out of 10.",
    );
}
