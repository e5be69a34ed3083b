//! Telling what each handed-in file is, whatever it was called.

use engine::folder::Files;
use grid_games_marking::download::{Download, Fault, Work};

use crate::submissions::{OURS, assert_rows, class, found, project, tar_gz};
use crate::{Folder, has, zipped};

/// One student's work for Pop Drop's step 4, from each kind of place that it may be in.
fn read_each_way(files: &[(&str, &[u8])]) -> Vec<Result<Work, Fault>> {
    let folder = Folder::new();
    folder.write("packed.tgz", tar_gz(files));
    folder.write("zipped.zip", zipped(files.iter().copied()));
    for (name, bytes) in files {
        folder.write(&format!("A_1_assignsubmission_file/{name}"), bytes);
    }
    let submissions = Download::open(folder.root(), &[]).unwrap().submissions;
    let found = submissions.iter().map(|one| one.read(&OURS).unwrap());
    let works: Vec<_> = found.flatten().map(|found| found.work).collect();
    assert_eq!(works.len(), 3);
    works
}

#[test]
fn a_spare_copy_never_beats_the_real_file() {
    let real = &OURS["src/game.rs"];
    let old = [real, &b"// Old"[..]].concat();
    let spares = ["game (1).rs", "game(2).rs", "game-3.rs", "game - Copy.rs"];
    for place in ["", "src/"] {
        for name in ["game.rs", "Game.rs", "game.rs.txt", "game.txt"] {
            for spare in spares {
                let name = format!("{place}{name}");
                let path = format!("{place}{spare}");
                for work in read_each_way(&[(&name, real), (&path, &old)]) {
                    let work = work.unwrap();
                    assert!(work.files["src/game.rs"] == *real, "{name} and {path}");
                    let note = format!("{spare} was taken as a spare copy of game.rs");
                    assert!(work.renamed.contains(&note), "{:?}", work.renamed);
                }
            }
        }
    }
    let folder = Folder::new();
    folder.write("a/main (1).rs", "");
    folder.write("a/work.zip", project());
    assert_eq!(found(&folder, "a").len(), 2, "the zip is not passed over");
}

#[test]
fn rust_in_a_text_file_of_any_name_is_read() {
    let ours = &*OURS;
    let essay = b"My essay.\nI wrote\nfn pop() {\nand it works.\nThat is all.\n";
    for (path, code) in ours {
        for name in ["My homework.TXT", "answer (1).txt"] {
            for work in read_each_way(&[(name, code), ("README.txt", essay)]) {
                assert_eq!(
                    work.unwrap().files,
                    Files::from([(path.clone(), code.clone())])
                );
            }
        }
    }
    for work in read_each_way(&[("essay.txt", essay)]) {
        assert!(matches!(work, Err(Fault::NoCode)));
    }
    for work in read_each_way(&[("part.txt", b"fn pop() {\n}\n")]) {
        has(&work.err().unwrap().to_string(), "`part.txt` is not like");
    }
    let game = || ours["src/game.rs"].clone();
    let files = [
        ("Task/Student A.txt", game()),
        ("Task/Student B.txt", game()),
        ("Task/essay.txt", essay.into()),
    ];
    let rows = ["Student A.txt/: src/game.rs", "Student B.txt/: src/game.rs"];
    assert_rows(&files, &rows);
}

#[test]
fn drives_numbered_files_are_never_taken_for_one_students() {
    for stem in ["board", "main"] {
        let names = ["", "(1)", "(2)"].map(|copy| format!("Task/{stem}{copy}.rs"));
        let folder = Folder::new();
        folder.write("drive.zip", zipped(names.iter().map(|name| (name, ""))));
        for name in &names {
            folder.write(&format!("unpacked/{name}"), "");
        }
        for way in ["drive.zip", "unpacked", "unpacked/Task"] {
            let error = Download::open(&folder.path(way), &[]).err().unwrap();
            let question = format!("whose are `{stem}(1).rs`, `{stem}(2).rs`, `{stem}.rs`?");
            has(&error.to_string(), &question);
        }
    }
    let files = [
        ("Task/main.rs", vec![]),
        ("Task/main(1).rs", vec![]),
        ("Task/Student A.zip", project()),
    ];
    let rows = [
        "main(1).rs/: src/main.rs",
        "main.rs/: src/main.rs",
        "Student A/: src/main.rs",
    ];
    assert_rows(&files, &rows);
    let alone = [("A/game.rs", vec![]), ("A/game (1).rs", vec![])];
    let folder = Folder::new();
    folder.write("late.zip", zipped(alone));
    assert_eq!(class(&folder, "late.zip"), ["A/: src/game.rs"]);
}

#[test]
fn the_checks_that_a_project_carries_are_read_apart_from_its_code() {
    let files: [(&str, &[u8]); 3] = [
        ("g/src/main.rs", b""),
        ("g/checks/a.scene", b"tick\r\n"),
        ("g/checks/unseen/b.scene", b""),
    ];
    for work in read_each_way(&files) {
        let work = work.unwrap();
        assert_eq!(Vec::from_iter(work.files.keys()), ["src/main.rs"]);
        assert_eq!(
            Vec::from_iter(work.checks.keys()),
            ["a.scene", "unseen/b.scene"]
        );
        assert_eq!(work.checks["a.scene"], b"tick\n");
    }
}
