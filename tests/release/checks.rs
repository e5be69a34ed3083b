//! Checks that a teacher made, or copied from our variants, with a release.

use std::fs;
use std::path::Path;

use harness::root;

use crate::archive::{A039339, Archive, RELEASES, assert_contains, game_of};

/// Grades a step's code with a folder of checks, and returns the status in its mark.
fn grade(archive: &Archive, step: &str, checks: &str) -> String {
    // That release's Sokoban 9 needs quick-xml, which `grade` does not supply.
    let course: &Path = if archive.release.commit == A039339.commit && step == "sokoban_step9" {
        root()
    } else {
        archive.dir()
    };
    let answer = archive.path(&format!("class_{step}/answer/src"));
    fs::create_dir_all(&answer).unwrap();
    for file in fs::read_dir(course.join(format!("steps/{step}/src"))).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), answer.join(file.file_name())).unwrap();
    }
    let command = format!("grade {step} ./class_{step} --csv ./{step}.csv --checks {checks}");
    archive.course(0, &command);
    let marks = archive.read(&format!("{step}.csv"));
    let row = marks.lines().nth(1).unwrap();
    row.split(',').nth(1).unwrap().to_owned()
}

#[test]
#[ignore = "builds eight answers for each release"]
fn its_teachers_checks_still_judge() {
    for release in RELEASES {
        let commit = release.commit;
        let archive = Archive::unpack(release);
        let finished = archive.names("checks");
        assert_eq!(finished.len(), 4);
        for step in finished {
            let status = grade(&archive, &step, &format!("./checks/{step}"));
            assert_eq!(status, "passed", "{commit}, {step}");
        }

        // A variant changes a rule, so our own step fails it.
        for step in [
            "block_slide_step4",
            "pop_drop_step4",
            "tetris_step4",
            "sokoban_step6",
        ] {
            let variant = format!("./variants/{}", game_of(step));
            let status = grade(&archive, step, &variant);
            assert_eq!(status, "failed", "{commit}, {step}");
            archive.course(0, &format!("start {step} ./new_{step} --checks {variant}"));
            let readme = archive.read(&format!("new_{step}/README.md"));
            assert_contains(&readme, "Your teacher's rules");
        }
    }
}
