//! Every step, as a started project.

use std::fs::File;
use std::path::Path;

use engine::assignment::Assignment;
use engine::cargo;
use engine::folder::files_under;
use engine::project::id;

use crate::support::{Folder, has, repo, run};

/// Runs a started project's own `cargo test`.
fn cargo_test(dir: &Path, status: i32) -> String {
    // Every project has the same kit. Dated as the checkout's, it is built only once.
    for file in files_under(&dir.join("course")) {
        if let Ok(original) = std::fs::metadata(repo().path("shared").join(&file)) {
            let copy = File::options()
                .write(true)
                .open(dir.join("course").join(file));
            copy.unwrap()
                .set_modified(original.modified().unwrap())
                .unwrap();
        }
    }
    let mut test = cargo::command(dir);
    test.args(["test", "--locked", "--test", "checks"]);
    test.env(
        "CARGO_TARGET_DIR",
        repo().target().unwrap().join("course/started"),
    );
    // The kit would be compiled again for each project's own ID.
    test.env(id::VARIABLE, "started");
    run(test.env("CARGO_INCREMENTAL", "0"), dir, status)
}

#[test]
#[ignore = "builds every step with Cargo"]
fn every_started_project_builds_by_itself_and_fails_its_checks() {
    let repo = &repo();
    for step in repo.games().into_iter().flat_map(|game| game.steps()) {
        let has_new_rules = !Assignment::new(repo, step, None).unwrap().task.is_visual;
        let folder = Folder::new();
        folder.course(0, &["start", &step.name(), "new"]);
        let moved = folder.path("moved");
        std::fs::rename(folder.path("new"), &moved).unwrap();
        let printed = cargo_test(&moved, if has_new_rules { 1 } else { 0 });
        assert_eq!(printed.contains("Not yet: "), has_new_rules, "{printed}");
        assert!(!printed.contains("warning"), "{printed}");
        if step.next().is_none() {
            folder.course(0, &["catch-up", "moved", "--answer"]);
            let printed = cargo_test(&moved, 0);
            has(&printed, "boards that you have not seen");
            assert!(!printed.contains("Well done"), "{printed}");
        }
    }
}
