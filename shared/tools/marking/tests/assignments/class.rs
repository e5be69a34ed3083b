//! Marking a class of thirty, as a school's system exports it.

use std::collections::BTreeMap;

use engine::folder::{Files, files_under, only_src, read_program};

use crate::answers::Answer;
use crate::{Folder, has, oversized_zip, repo, step, zipped};

const POP: &str = "self.score += POP_POINTS;";

/// Our answer, with this done whenever a piece pops.
fn popping(code: &str) -> Files {
    let mut files = only_src(step("pop_drop_step4").files(&repo()).unwrap());
    let game = String::from_utf8(files["src/game.rs"].clone()).unwrap();
    has(&game, POP);
    files.insert(
        "src/game.rs".into(),
        game.replace(POP, &format!("{POP} {code}")).into(),
    );
    files
}

/// Makes the class, and returns each row's name and status.
fn hand_in(folder: &Folder) -> BTreeMap<String, &'static str> {
    let mut expected = BTreeMap::new();
    let unchanged = only_src(step("pop_drop_step3").files(&repo()).unwrap());
    let folders = [
        ("copy", popping("// Mine, honestly."), "passed"),
        ("unchanged", unchanged, "unwired"),
        (
            "typo",
            popping("let x: u32 = \"<script>\";"),
            "compile error",
        ),
        ("panics", popping("None::<u32>.unwrap();"), "panic"),
        ("loops", popping("loop {}"), "timeout"),
        (
            "eats",
            popping("let mut all = Vec::new(); loop { all.push(vec![1_u8; 1 << 20]); }"),
            "out of memory",
        ),
        (
            "floods",
            popping("loop { println!(\"here\"); }"),
            "too much output",
        ),
        (
            "twin",
            Answer::load(repo().game("pop_drop").unwrap(), "more_than_three").code(),
            "failed",
        ),
        (
            "nothing",
            Files::from([("essay.txt".into(), Vec::new())]),
            "no code",
        ),
    ];
    for (name, files, status) in folders {
        folder.write_all(&format!("class/{name}"), &files);
        expected.insert(name.to_owned(), status);
    }
    folder.write("class/twin/build.rs", "compile_error!(\"never read\");");
    folder.write("class/twin/Cargo.toml", "not a manifest");
    folder.write("class/twin.zip", zipped(popping("")));
    folder.write("class/=1+1.zip", zipped(popping("let _ = 1;")));
    folder.write("class/damaged.zip", &zipped(popping(""))[..900]);
    folder.write("class/huge.zip", oversized_zip());
    folder.write("class/__MACOSX/._copy", "");
    folder.write("class/index.html", "");
    let zips = [
        ("twin (2)", "passed"),
        ("'=1+1", "passed"),
        ("damaged", "bad zip"),
        ("huge", "too large"),
    ];
    expected.extend(zips.map(|(name, status)| (name.to_owned(), status)));

    for number in expected.len()..30 {
        let (mut files, status) = match number % 3 {
            0 => (
                Answer::load(repo().game("pop_drop").unwrap(), "only_near_neighbours").code(),
                "failed",
            ),
            _ => (popping(&format!("println!(\"score {number}\");")), "passed"),
        };
        files.insert("target/debug/stale".into(), "stale".into());
        let crlf = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\n', "\r\n");
        let files = files
            .iter()
            .map(|(path, bytes)| (format!("my game/{path}"), crlf(bytes)));
        let name = format!("Élève {number}, R&D");
        folder.write(&format!("class/{name}/work.zip"), zipped(files));
        expected.insert(name, status);
    }
    expected
}

#[test]
#[ignore = "builds thirty games"]
fn a_class_of_thirty_is_marked() {
    let folder = Folder::new();
    let expected = hand_in(&folder);
    let before = read_program(&folder.path("class")).unwrap();
    let printed = folder.course(
        0,
        &["grade", "pop_drop_step4", "class", "--csv", "out/marks.csv"],
    );
    has(&printed, "[30/30]");
    has(&printed, "The work is sealed");
    has(&printed, "Skipping index.html");
    has(&printed, "\n  copy; twin (2): The same code as our answer");
    assert!(read_program(&folder.path("class")).unwrap() == before);

    let sheet = folder.read("out/marks.csv");
    assert!(sheet.starts_with("\u{feff}name,status,passed,total,"));
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let headings = reader.headers().unwrap().clone();
    let column = |name| headings.iter().position(|it| it == name).unwrap();
    let rules = column("total") + 1..column("unseen");
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let statuses: BTreeMap<String, &str> = rows
        .iter()
        .map(|row| (row[0].to_owned(), &row[1]))
        .collect();
    assert_eq!(statuses, expected);
    for row in &rows {
        let ones = rules.clone().filter(|&rule| &row[rule] == "1").count();
        assert_eq!(ones.to_string(), row[column("passed")]);
        assert_eq!(rules.len().to_string(), row[column("total")]);
        if ["twin", "panics", "loops"].contains(&&row[0]) {
            assert!(ones > 0 && &row[column("three_pop")] == "0", "{row:?}");
        }
    }

    assert_eq!(files_under(&folder.path("out/marks-feedback")).len(), 30);
    has(
        &folder.read("out/marks-feedback/twin.txt"),
        "Not yet: three_pop",
    );
    has(
        &folder.read("out/marks-feedback/panics.txt"),
        "src/game.rs:",
    );
    let report = folder.read("out/marks-report.html");
    has(&report, "error[E0308]");
    has(&report, "With no changes, the starting code scores");
    has(&report, "Élève 29, R&amp;D");
    has(&report, "The starting code, unchanged");
    assert!(!report.contains("<script>"));
    // `copy` and `twin.zip`, each in the table and in its own section.
    assert_eq!(report.matches("Our answer, except").count(), 4);
    has(&report, "The same changes as twin (2)");
    has(&report, "It is not proof of copying");
}

#[test]
fn results_never_go_inside_a_submission() {
    let folder = Folder::new();
    folder.write("class/one/src/main.rs", "");
    let grade = |dir, csv| folder.course(1, &["grade", "pop_drop_step4", dir, "--csv", csv]);
    has(&grade("class", "class/one/marks.csv"), "never changed");
    has(&grade("class/one", "marks.csv"), "is one project");
    has(&grade("missing", "marks.csv"), "cannot read the folder");
    assert_eq!(files_under(folder.root()), ["class/one/src/main.rs"]);
}

#[test]
fn a_file_that_grade_did_not_write_is_left_alone() {
    let folder = Folder::new();
    folder.write("class/one/src/main.rs", "");
    for name in ["gradebook.csv", "gradebook-report.html"] {
        folder.write(name, "name,term 1\nOne,7\n");
        let words = ["grade", "pop_drop_step4", "class", "--csv", "gradebook.csv"];
        has(&folder.course(1, &words), "not a file that grade wrote");
        assert_eq!(folder.read(name), "name,term 1\nOne,7\n");
        std::fs::remove_file(folder.path(name)).unwrap();
    }
}
