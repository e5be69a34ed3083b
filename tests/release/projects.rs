//! Projects that a release started, under today's `check`, `grade`, `next` and `catch-up`.

use crate::archive::{A039339, Archive, LATEST, RELEASES, assert_contains, run};

/// Grades the archive's projects, of which one answers this step, and returns the marks.
fn assert_graded_as_passed(archive: &Archive, step: &str) -> String {
    archive.course(0, &format!("grade {step} ./projects --csv ./{step}.csv"));
    let marks = archive.read(&format!("{step}.csv"));
    assert_contains(&marks, &format!("\n{step},passed,"));
    marks
}

fn assert_cargo_test_passes(archive: &Archive, project: &str) {
    let printed = run(archive.cargo(&archive.path(project)).arg("test"), 0);
    assert_contains(&printed, "Rules that hold");
}

/// Takes a finished project through the next step, with edits of the learner's in these files.
fn assert_moves_on(archive: &Archive, project: &str, assets_module: &str) {
    let edits = [
        ("src/settings.rs", "// mine\n"),
        (assets_module, "// mine\n"),
        ("Cargo.toml", "# mine\n"),
    ];
    for (file, line) in edits {
        let path = format!("{project}/{file}");
        archive.write(&path, &(archive.read(&path) + line));
    }
    archive.course(0, &format!("next ./{project}"));
    assert!(!archive.path(project).join("course/home.txt").exists());
    for (file, line) in edits {
        assert_contains(&archive.read(&format!("{project}/{file}")), line);
    }
    let printed = archive.course(1, &format!("check ./{project}"));
    assert!(printed.starts_with("Not yet: "), "{printed}");
    archive.course(0, &format!("catch-up ./{project} --answer"));
    assert_cargo_test_passes(archive, project);
}

#[test]
#[ignore = "builds projects"]
fn its_projects_are_checked_marked_and_moved_on() {
    for release in RELEASES {
        let archive = Archive::unpack(release);
        for step in archive.names("projects") {
            let printed = archive.course(0, &format!("check ./projects/{step}"));
            assert_contains(&printed, "Well done");
        }

        let marks = assert_graded_as_passed(&archive, "pop_drop_step4");
        let released_marks = archive.read("marks.csv");
        let released_header = released_marks.lines().next().unwrap();
        assert!(marks.starts_with(released_header), "{marks}");

        let project = "projects/pop_drop_step4";
        assert_moves_on(&archive, project, "assets/src/pop_drop.rs");
    }
}

#[test]
#[ignore = "builds a project"]
fn a_sokoban_project_that_uses_the_levels_library_is_marked() {
    assert_graded_as_passed(&Archive::unpack(LATEST), "sokoban_step9");
}

/// Its readers need quick-xml and serde_json, which its own manifest lists.
#[test]
#[ignore = "builds a project"]
fn a_sokoban_project_with_its_own_level_readers_is_tested_and_moved_on() {
    let archive = Archive::unpack(A039339);
    let project = "projects/sokoban_step9";
    assert_cargo_test_passes(&archive, project);
    assert_moves_on(&archive, project, "assets/src/sokoban.rs");
}
