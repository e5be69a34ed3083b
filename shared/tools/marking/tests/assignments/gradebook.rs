//! Class lists, and the way from one download to one upload.

use std::io::{Cursor, Read};

use engine::assignment::Assignment;
use engine::folder::files_under;
use grid_games_marking::download::{Owner, System};
use grid_games_marking::gradebook::{ClassList, Entry, Match, Upload, match_all};

use crate::answers::Answer;
use crate::uploads::DATE;
use crate::{Folder, has, repo, step, zipped};

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\
    \"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\
    \"Last modified (grade)\",\"Feedback comments\"\n";
const CANVAS: &str = "\
    Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Popping (71),Current Score\n\
    ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,20.00,(read only)\n\
    \"A, Student\",123,s1,a,9X,4.00,,80\n\
    \"B, Student\",124,s2,b,9X,,EX,\n\
    \"C, Student\",125,s3,c,9X,,7.50,\n";

fn list(text: &str) -> ClassList {
    ClassList::parse(text.as_bytes()).unwrap()
}

#[test]
fn a_list_reads_as_spreadsheets_save_it() {
    let utf16 = "\u{feff}ID\tName\r\n7\tZoë Š\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let files = [
        "id,name\n7,Zoë Š\n".into(),
        "name,id\nZoë Š,7.0\n---\n".into(),
        "Class 9X\n\n,,\nSurname, First Name ,Student ID\nŠ,Zoë,=\"7\"\n,,\n".into(),
        b"sep=;\r\nName;ID\r\nZo\xeb \x8a;7\r\n".into(),
        utf16.collect::<Vec<u8>>(),
    ];
    for file in files {
        let students = ClassList::parse(&file).unwrap().students;
        let read = students.iter().map(|one| (&*one.name, &*one.ids[0]));
        assert_eq!(read.collect::<Vec<_>>(), [("Zoë Š", "7")]);
    }
    assert_eq!(
        list("A, Student X\nStudent B\n").students[0].name,
        "A, Student X"
    );
    assert_eq!(list("name,id\nA,-\nB,-\n").students.len(), 2);
    let error = |bytes: &[u8]| ClassList::parse(bytes).err().unwrap().to_string();
    has(&error(b"PK\x03\x04"), "Save it as CSV");
    has(&error(b"a,1,x\n"), "no row of headings");
    has(&error(b"name,id\nA,1.2E+11\nB,1.2E+11\n"), "lines 2 and 3");
}

#[test]
fn work_is_matched_by_id_or_else_by_name_and_never_guessed() {
    let matched = |list: &ClassList, name: &str, id: Option<(System, &str)>| {
        let owner = Owner {
            name: name.to_owned(),
            id: id.map(|(system, id)| (system, id.to_owned())),
            is_late: false,
        };
        match_all(&[&owner], list).remove(0)
    };
    let one = |place| Match::Students(vec![place]);
    let plain = &list(
        "name,id\nZoë One,1001\nZoé One,1002\nSame Name,1003\nSame Name,1004\n\
         \"O'Five, Léa\",1005\n",
    );
    for (name, wanted) in [
        ("Zoe\u{308} One", one(0)),
        ("one_zoé", one(1)),
        ("Zoe One", Match::Ambiguous(vec![0, 1])),
        ("Same Name", Match::Ambiguous(vec![2, 3])),
        ("Same Name 1004", one(3)),
        ("1003", one(2)),
        ("my_game - Lea OFive", one(4)),
        ("Lea OFive 1001", Match::Ambiguous(vec![0, 4])),
        ("Lea", Match::NoOne),
        ("my_game(1)", Match::NoOne),
    ] {
        assert_eq!(matched(plain, name, None), wanted, "{name}");
    }
    assert_eq!(
        matched(plain, "ofiveléa", Some((System::Canvas, "9"))),
        one(4)
    );
    let clash = matched(plain, "Léa O'Five", Some((System::Moodle, "1001")));
    assert_eq!(clash, Match::Ambiguous(vec![0, 4]));
    assert_eq!(
        matched(&list(CANVAS), "renamed", Some((System::Canvas, "124"))),
        one(1)
    );
    let namesake = matched(&list(CANVAS), "astudent", Some((System::Canvas, "999")));
    assert_eq!(namesake, Match::Ambiguous(vec![0]));

    let groups = "Identifier,Full name,Group,Grade,Maximum Grade\n\
                  Participant 1,A,Red,,10\nParticipant 2,B,Blue,,10\nParticipant 3,C,Red,,10\n";
    let red = matched(&list(groups), "Red", Some((System::Moodle, "2")));
    assert_eq!(red, Match::Students(vec![0, 2]));
}

fn uploaded(list: &ClassList, column: Option<&str>) -> String {
    let upload = Upload::new(list, column, "New", Some(10.0))
        .unwrap()
        .unwrap();
    let entries = [Some(0.5), Some(1.0), None].map(|share| {
        Some(Entry {
            share,
            uploaded_before: Vec::new(),
            summary: String::new(),
            feedback: String::new(),
        })
    });
    let table = upload.table(&entries).unwrap();
    assert!(Upload::is_table(&table));
    String::from_utf8(table)
        .unwrap()
        .replace(['\r', '\u{feff}'], "")
}

#[test]
fn canvas_is_sent_one_column_out_of_its_own_points() {
    assert_eq!(
        uploaded(&list(CANVAS), Some("popping")),
        "Student,ID,SIS User ID,SIS Login ID,Section,Popping (71)\n    Points Possible,,,,,20\n\
         \"A, Student\",123,s1,a,9X,10\n\"B, Student\",124,s2,b,9X,EX\n\
         \"C, Student\",125,s3,c,9X,7.50\n"
    );
    has(
        &uploaded(&list(CANVAS), None),
        "Section,New\n    Points Possible,,,,,10\n",
    );
    let moved =
        "Section,Popping (71),SIS Login ID,ID,Student\n,20,,,Points Possible\n9X,,a,123,A\n";
    assert_eq!(
        uploaded(&list(moved), Some("Popping")),
        "Student,ID,SIS Login ID,Section,Popping (71)\n    Points Possible,,,,20\nA,123,a,9X,10\n"
    );
    let error = Upload::new(&list(CANVAS), Some("Poping"), "", None).err();
    has(&error.unwrap().to_string(), "did you mean `Popping`");
    assert!(!Upload::is_table(CANVAS.as_bytes()) && !Upload::is_table(WORKSHEET.as_bytes()));
    assert!(!Upload::is_table(b"Name,Section,Grade\r\nA,9X,7\r\n"));
}

#[test]
fn moodles_worksheet_is_filled_in_whatever_its_language() {
    let reordered = "Full name,Status,Maximum grade,Grade,Identifier\n\
                     A,x,,,Participant 1\nB,x,4,,Participant 2\n";
    has(&uploaded(&list(reordered), None), "\nA,x,,2,Participant 1,");
    let german = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n\
                  Teilnehmer/in1;A;x;;15,00;-\nTeilnehmer/in2;B;x;;15,00;-\n";
    has(
        &uploaded(&list(german), None),
        "\nTeilnehmer/in1,A,x,\"7,5\",\"15,00\",-,",
    );
}

#[test]
#[ignore = "builds a class's games"]
fn a_moodle_download_becomes_an_upload() {
    let folder = Folder::new();
    let repo = &repo();
    let task = Assignment::new(repo, step("block_slide_step4"), None).unwrap();
    let right = task.answer(repo).unwrap();
    let gapped = task.starting_code(repo, true).unwrap();
    let slip = Answer::load(task.subject.game().unwrap(), "sets_the_score").code();
    let work = [
        ("Right_1", "work.zip", zipped(right.clone())),
        ("Changed files_2", "Board.rs", right["src/board.rs"].clone()),
        ("Changed files_2", "game-1.rs", right["src/game.rs"].clone()),
        ("Most_3", "board.rs", right["src/board.rs"].clone()),
        (
            "Untouched_4",
            "work.zip",
            zipped(task.starting_code(repo, false).unwrap()),
        ),
        ("Gaps_5", "work.zip", zipped(gapped)),
        ("Slip_6", "work.zip", zipped(slip)),
        (
            "Other step_7",
            "work.zip",
            zipped(step("block_slide_step2").files(repo).unwrap()),
        ),
        ("Packed_8", "work.7z", b"7z".into()),
        ("Stranger_99", "work.7z", b"7z".into()),
    ];
    let work =
        work.map(|(who, file, bytes)| (format!("{who}_assignsubmission_file/{file}"), bytes));
    folder.write("download.zip", zipped(work));
    let rows = (1..=9).map(|id| match id {
        2 => format!("Participant 2,Student 2,,Submitted - 1 day late,8.50,100.00,Yes,{DATE},-,\n"),
        _ => format!("Participant {id},Student {id},,,,100.00,Yes,-,-,\n"),
    });
    folder.write(
        "grades.csv",
        WORKSHEET.to_owned() + &rows.collect::<String>(),
    );
    folder.write(
        "marks-feedback/Left.txt",
        "Left\nPop Drop, step 1: A title\n\nOld",
    );
    folder.write("marks-feedback/notes.txt", "The teacher's own");
    let copy = folder.read("marks-feedback/Left.txt");
    folder.write("marks-feedback/Left, with my notes.txt", copy);
    folder.write("marks-canvas.csv", "Old");
    let grade = [
        "grade",
        "block_slide_step4",
        "download.zip",
        "--class",
        "grades.csv",
        "--out-of",
        "10",
    ];
    let printed = folder.course(0, &grade);
    has(&printed, "Missing: Student 9");
    has(&printed, "check the mark of: Student 4; Student 5");
    has(&printed, "own mark for: Student 2 (8.50, not 100)");
    has(&printed, "marks-canvas.csv is not from this run");
    has(&printed, "Stranger: Matches no one");
    has(&printed, "\n  Student 8: Not marked: `work.7z`");
    has(
        &printed,
        "\n  Student 7: Wrong step? This looks like block_slide_step2",
    );

    let sheet = folder.read("marks.csv");
    let mut reader = csv::Reader::from_reader(sheet.as_bytes());
    let column = reader.headers().unwrap().iter().position(|it| it == "mark");
    let rows: Vec<_> = reader.into_records().flatten().collect();
    let marks: Vec<&str> = rows.iter().map(|row| &row[column.unwrap()]).collect();
    // Student 3 lacks a function that is a ninth of the work, and Student 6 has a slip in it.
    assert_eq!(marks, ["10", "10", "8", "0", "0", marks[5], "", "", "", ""]);
    let for_the_slip: f64 = marks[5].parse().unwrap();
    assert!(for_the_slip > 8.0 && for_the_slip < 9.0, "{for_the_slip}");
    has(&sheet, "Student 9,missing,");
    let is_late = |row: &&csv::StringRecord| row.as_slice().contains("Late");
    let late: Vec<&str> = rows.iter().filter(is_late).map(|row| &row[0]).collect();
    assert_eq!(late, ["Student 2"]);
    has(&sheet, "`work.7z` is a .7z archive");
    has(&sheet, "The same changes as Student 2");
    has(
        &folder.read("marks-moodle.csv"),
        "\nParticipant 3,Student 3,,,80,100.00,Yes,-,-,",
    );
    has(
        &folder.read("marks-moodle.csv"),
        "\nParticipant 9,Student 9,,,,100.00,Yes,-,-,,",
    );

    let feedback = files_under(&folder.path("marks-feedback"));
    assert_eq!(
        feedback.len(),
        11,
        "nine submissions, and the teacher's two: {feedback:?}"
    );
    let slip = folder.read("marks-feedback/Student 6.txt");
    has(&slip, "a board that you have not seen");
    assert!(slip.lines().count() < 60, "{slip}");
    let zip = std::fs::read(folder.path("marks-moodle-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let mut sent = String::new();
    let file = zip.by_name("Student 6_6_assignsubmission_file_feedback.txt");
    file.unwrap().read_to_string(&mut sent).unwrap();
    let (sum, verdict) = sent.split_once(" of 100  In all\n").unwrap();
    has(sum, " out of 100.");
    assert!(slip.ends_with(verdict), "{sent}");

    assert!(!zip.file_names().any(|name| name.starts_with("Student 7")));
    let upload = folder.read("marks-moodle.csv");
    has(&upload, "\nParticipant 7,Student 7,,,,100.00,Yes,-,-,,");
    has(
        &folder.read("marks-report.html"),
        "<li>Student 7: Wrong step?",
    );

    folder.course(0, &grade);
    assert_eq!(folder.read("marks.csv"), sheet);
    assert_eq!(folder.read("marks-feedback/Student 6.txt"), slip);

    crate::term::decide(&folder, "Student 7", "mark out of 10", "ok");
    let printed = folder.course(0, &[&grade[..], &["--update"]].concat());
    assert!(!printed.contains("Held back"), "{printed}");
    let upload = folder.read("marks-moodle.csv");
    has(&upload, "\nParticipant 7,Student 7,,,0,100.00,");
}
