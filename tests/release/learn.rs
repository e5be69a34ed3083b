//! `cargo course` typed inside a released project, which goes through that project's own launcher,
//! and what `learn` remembered.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use engine::project::progress::last_project;
use engine::repo::Repo;
use harness::root;

use crate::archive::{Archive, LATEST, assert_contains, run};

/// Makes a project's `course/home.txt` name this checkout, and returns the project's folder. A
/// backup has that file too, as it does if the course has ever been moved.
fn link_to_checkout(archive: &Archive, project: &str) -> PathBuf {
    let home = format!("{project}/course/home.txt");
    let text = archive.read(&home);
    archive.write(&home, &text.replace("@COURSE@", root().to_str().unwrap()));
    let backup = format!("{project}/backups/step4_libraries/course");
    fs::create_dir_all(archive.path(&backup)).unwrap();
    archive.write(&format!("{backup}/home.txt"), &archive.read(&home));
    archive.path(project)
}

/// Checks that the project has lost its `home.txt`, and finds the course without it.
fn assert_migrated(archive: &Archive, project: &Path) {
    let mut notes = engine::folder::files_under(project);
    notes.retain(|path| path.ends_with("home.txt"));
    assert!(notes.is_empty(), "{notes:?}");
    let printed = run(archive.cargo(project).args(["course", "list"]), 0);
    assert_contains(&printed, "pop_drop_step4");
}

/// Runs `learn` until its first verdict, and returns what it printed.
fn learn(course: &mut Command) -> String {
    let mut input = tempfile::tempfile().unwrap();
    writeln!(input, "q").unwrap();
    input.rewind().unwrap();
    run(course.args(["learn", "--no-window"]).stdin(input), 0)
}

#[test]
#[ignore = "builds a project"]
fn check_and_learn_work_inside_a_started_project_and_learn_carries_on() {
    let archive = Archive::unpack(LATEST);
    let project = link_to_checkout(&archive, "projects/pop_drop_step4");
    let printed = run(archive.cargo(&project).args(["course", "check"]), 0);
    assert_contains(&printed, "Well done");

    let printed = learn(archive.cargo(&project).arg("course"));
    assert_contains(&printed, "Pop Drop, step 4 of 7");
    assert_contains(&printed, "Well done");
    // This comes from the way through that `course/progress.toml` holds.
    assert_contains(&printed, "the gaps are marked TODO");
    assert_migrated(&archive, &project);

    let remembered = archive.read("last-project");
    let remembered = remembered.replace("@RELEASE@", archive.dir().to_str().unwrap());
    archive.write(".last-project", &remembered);
    // By default, the file is looked for at the top of the checkout.
    let checkout = Repo::at(archive.dir().to_owned()).unwrap();
    assert_eq!(last_project(&checkout), Some(project));
    let printed = learn(archive.cargo(root()).arg("course"));
    assert_contains(&printed, "Pop Drop, step 4 of 7");
    assert_contains(&printed, "Well done");
}

#[test]
#[ignore = "builds a project"]
fn a_game_from_new_is_tested_and_opened_by_learn() {
    let archive = Archive::unpack(LATEST);
    let project = link_to_checkout(&archive, "own_game");
    assert_contains(&run(archive.cargo(&project).arg("test"), 0), "Well done");

    assert_contains(
        &learn(archive.cargo(&project).arg("course")),
        "Rules that hold",
    );
    assert_migrated(&archive, &project);
    assert_contains(&run(archive.cargo(&project).arg("test"), 0), "Well done");
}
