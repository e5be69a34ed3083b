//! `carry`, in a git repository of the test's own.

use std::process::Command;

use crate::fixture::{BOARD_2, Fixture, assert_has};

fn committed(prepare: impl Fn(&Fixture)) -> Fixture {
    let course = Fixture::new();
    prepare(&course);
    let commit = "-c user.name=test -c user.email=test@example.invalid \
        -c commit.gpgsign=false commit -qm start";
    for words in ["init -q", "add .", commit] {
        let mut git = Command::new("git");
        git.args(words.split(' ')).current_dir(&course.repo.root);
        assert!(git.status().unwrap().success());
    }
    course
}

fn board(step: u32) -> String {
    format!("steps/pop_drop_step{step}/src/board.rs")
}

#[test]
#[ignore = "needs git"]
fn a_change_reaches_every_later_step_and_keeps_their_own() {
    let course = committed(|_| ());
    assert_has(
        &course.run("carry pop_drop_step1").text,
        "no uncommitted changes",
    );
    course.edit(&board(1), "= 12", "= 13");
    course.write("steps/pop_drop_step1/src/new.rs", "// New.\n");
    std::fs::remove_file(course.repo.path("steps/pop_drop_step1/src/main.rs")).unwrap();
    course.write(
        &board(3),
        &BOARD_2.replace("30", "31").replace('\n', "\r\n"),
    );
    // A second run finds nothing left to do.
    for _ in 0..2 {
        assert_eq!(course.run("carry pop_drop_step1").code, Some(0));
        assert_eq!(course.read(&board(2)), BOARD_2.replace("12", "13"));
        assert_eq!(
            course.read(&board(3)),
            BOARD_2
                .replace("12", "13")
                .replace("30", "31")
                .replace('\n', "\r\n")
        );
        assert_eq!(course.read("steps/pop_drop_step3/src/new.rs"), "// New.\n");
        assert!(
            !course
                .repo
                .path("steps/pop_drop_step3/src/main.rs")
                .exists()
        );
    }
}

#[test]
#[ignore = "needs git"]
fn a_conflict_is_named_loses_nothing_and_can_be_carried_on_from() {
    let course = committed(|course| {
        for step in [2, 3] {
            course.edit(&board(step), "= 12", "= 20");
        }
    });
    course.edit(&board(1), "= 12", "= 13");
    let ran = course.run("carry pop_drop_step1");
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.text, "steps/pop_drop_step2/src/board.rs:3: ");
    assert_has(&course.read(&board(2)), "= 13;");
    assert_has(&course.read(&board(2)), "= 20;");
    assert_has(
        &course.run("carry pop_drop_step2").text,
        "resolve this conflict first",
    );
    assert_eq!(course.read(&board(3)), BOARD_2.replace("12", "20"));

    course.write(&board(2), &BOARD_2.replace("12", "21"));
    assert_eq!(course.run("carry pop_drop_step2").code, Some(0));
    assert_eq!(course.read(&board(3)), BOARD_2.replace("12", "21"));
}

#[test]
#[ignore = "needs git"]
fn a_file_that_a_later_step_has_changed_is_not_deleted() {
    let course = committed(|_| ());
    std::fs::remove_file(course.repo.path(&board(1))).unwrap();
    assert_has(&course.run("carry pop_drop_step1").text, "left alone");
    assert_eq!(course.read(&board(2)), BOARD_2);
}
