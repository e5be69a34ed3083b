//! Replacing a learner's code, and taking that back.

use std::path::Path;

use super::files;
use crate::folder::{self, read_work};
use crate::project::backups::{Backups, Kind, Replacement, SRC};

fn catch_up(backups: &Backups, code: &str) {
    let change = Replacement {
        kind: Kind::Code,
        step: Some(1),
        files: files(&[("src/main.rs", code)]),
        places: [SRC.into()].into(),
        undoable: vec![SRC.into()],
    };
    backups.replace(change).unwrap();
}

fn backups_of(dir: &Path) -> Backups {
    folder::write_all(
        dir,
        &files(&[("src/main.rs", "mine"), ("src/extra.rs", "more")]),
    )
    .unwrap();
    Backups {
        code: "src".into(),
        dir: dir.to_owned(),
        root: dir.join("backups"),
    }
}

#[test]
fn after_three_catch_ups_the_learners_own_code_is_named_and_one_undo_brings_it_back() {
    let project = tempfile::tempdir().unwrap();
    let dir = project.path();
    let backups = backups_of(dir);
    let mine = read_work(dir).unwrap();
    for code in ["one", "two", "three"] {
        catch_up(&backups, code);
    }
    assert_eq!(
        backups.own_code().unwrap(),
        Some(dir.join("backups/step1_code/src"))
    );
    assert!(!backups.would_undo_replace_own_code().unwrap());
    backups.undo().unwrap();
    assert_eq!(read_work(dir).unwrap(), mine);
    assert!(backups.undo().is_err());
}

#[test]
fn undoing_keeps_what_was_typed_since_and_goes_back_one_version_at_a_time() {
    let project = tempfile::tempdir().unwrap();
    let dir = project.path();
    let backups = backups_of(dir);
    let main = |dir: &Path| std::fs::read_to_string(dir.join("src/main.rs")).unwrap();
    for typed in ["second", "third"] {
        catch_up(&backups, "ours");
        folder::write(&dir.join("src/main.rs"), typed).unwrap();
    }
    assert!(backups.would_undo_replace_own_code().unwrap());
    assert_eq!(main(&backups.undo().unwrap().backup), "third");
    assert_eq!(main(dir), "second");
    backups.undo().unwrap();
    assert_eq!(main(dir), "mine");
}

#[test]
fn a_move_that_fails_undoes_those_before_it() {
    let project = tempfile::tempdir().unwrap();
    let dir = project.path();
    let backups = backups_of(dir);
    // A file stands where the second move needs a folder.
    folder::write(&dir.join("tests"), "in the way").unwrap();
    let before = folder::read_program(dir).unwrap();
    let change = Replacement {
        kind: Kind::Task,
        step: Some(1),
        files: files(&[("src/main.rs", "ours"), ("tests/checks.rs", "ours")]),
        places: [SRC.into(), "tests/checks.rs".into()].into(),
        undoable: vec![SRC.into()],
    };
    assert!(backups.replace(change).is_err());
    assert_eq!(folder::read_program(dir).unwrap(), before);
    assert!(!dir.join("backups").exists());
}
