//! A project names nobody's folders, and `cargo course` still works inside it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{DATA_DIR, Folder, has, repo, run};

/// Fails if any file under `dir`, hidden or not, contains one of the paths. Returns how many files
/// there are.
fn assert_names_none(dir: &Path, paths: &[&Path]) -> usize {
    let mut count = 0;
    for entry in fs::read_dir(dir).unwrap() {
        let file = entry.unwrap().path();
        if file.is_dir() {
            count += assert_names_none(&file, paths);
            continue;
        }
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        for path in paths {
            let path = path.to_str().unwrap();
            assert!(!text.contains(path), "{} names {path}", file.display());
        }
        count += 1;
    }
    count
}

#[test]
#[ignore = "makes a project of every kind"]
fn no_file_of_a_project_names_the_course_or_the_project() {
    let folder = Folder::new();
    let course = repo().root;
    let variant = course.join("book/tasks/pop_drop/variant");
    let handout = folder.path("handout");
    let handout = handout.to_str().unwrap();
    let checks = variant.to_str().unwrap();
    for words in [
        &["start", "pop_drop_step4", handout, "--checks", checks][..],
        &["catch-up", handout, "--gaps"],
        &["next", handout],
        &["undo", handout],
        &["new", "own"],
        &["start", "stage2", "stage"],
    ] {
        folder.course(0, words);
    }
    let exercises = folder.path("exercises");
    engine::practice::Practice::open(&repo(), &exercises, None).unwrap();
    let count = assert_names_none(folder.root(), &[&course, folder.root()]);
    assert!(count > 300, "{count}");
}

#[test]
#[ignore = "builds the launcher and the tool"]
fn cargo_course_works_inside_a_project_for_anyone_who_has_used_the_course() {
    let folder = Folder::new();
    let in_course = |user: &str, words: &[&str]| {
        let mut course = Command::new(env!("CARGO_BIN_EXE_course"));
        course.args(words).env(DATA_DIR, folder.path(user));
        run(&mut course, folder.root(), 0)
    };
    let inside = |user: &str, status| {
        let dir = folder.path("work/src");
        let mut cargo = engine::cargo::command(&dir);
        cargo.args(["course", "catch-up", "--answer"]);
        run(cargo.env(DATA_DIR, folder.path(user)), &dir, status)
    };
    in_course("teacher", &["start", "pop_drop_step4", "work"]);
    inside("teacher", 0);
    has(&folder.read("work/src/main.rs"), "step 4");
    has(
        &folder.read("work/backups/step4_code/src/main.rs"),
        "step 3",
    );

    let printed = inside("student", 1);
    has(&printed, "does not know where the course is");
    has(&printed, "cargo course learn \"");
    has(&printed, "work\"\n");
    in_course("student", &["next", "work"]);
    inside("student", 0);
    has(&folder.read("work/src/main.rs"), "step 5");

    let gone = folder.path("gone");
    folder.write("student/course.txt", gone.to_str().unwrap());
    has(&inside("student", 1), "the course is no longer in");
}
