//! Class lists, and the way from one download to one upload.

use std::io::{Cursor, Read};

use course::assignment::Assignment;
use course::repo::files_under;
use grid_games_marking::download::{Owner, System};
use grid_games_marking::gradebook::{ClassList, Entry, Match, Upload, match_all};

use crate::answers::Answer;
use crate::{Folder, has, repo, step, zipped};

const WORKSHEET: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\
    \"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";
const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Popping (71),Current Score\n\
    ,,,,,,Manual Posting,\n    Points Possible,,,,,5.00,20.00,(read only)\n\
    \"A, Student\",123,s1,a,9X,4.00,,80\n\"B, Student\",124,s2,b,9X,,EX,\n\"C, Student\",125,s3,c,9X,,7.50,\n";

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
        Vec::from_iter(utf16),
    ];
    for file in files {
        let students = ClassList::parse(&file).unwrap().students;
        let read = Vec::from_iter(students.iter().map(|one| (&*one.name, &*one.ids[0])));
        assert_eq!(read, [("Zoë Š", "7")]);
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
        let id = id.map(|(system, id)| (system, id.to_owned()));
        let (name, is_late) = (name.to_owned(), false);
        match_all(&[&Owner { name, id, is_late }], list).remove(0)
    };
    let one = |place| Match::Students(vec![place]);
    let plain = &list(
        "name,id\nZoë One,1001\nZoé One,1002\nSame Name,1003\nSame Name,1004\n\"O'Five, Léa\",1005\n",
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
        let (summary, feedback) = (String::new(), String::new());
        Some(Entry {
            share,
            summary,
            feedback,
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
         \"A, Student\",123,s1,a,9X,10\n\"B, Student\",124,s2,b,9X,EX\n\"C, Student\",125,s3,c,9X,7.5\n"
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
    let reordered = "Full name,Status,Maximum grade,Grade,Identifier\nA,x,,,Participant 1\nB,x,4,,Participant 2\n";
    has(&uploaded(&list(reordered), None), "\nA,x,,2,Participant 1,");
    let german = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n\
                  Teilnehmer/in1;A;x;;15,00;-\nTeilnehmer/in2;B;x;;15,00;-\n";
    has(
        &uploaded(&list(german), None),
        "\nTeilnehmer/in1,A,x,7.5,\"15,00\",-,",
    );
}

#[test]
#[ignore = "builds a class's games"]
fn a_moodle_download_becomes_an_upload() {
    let folder = Folder::new("upload");
    let repo = &repo();
    let task = Assignment::new(repo, step("block_slide_step4"), None).unwrap();
    let (right, gapped) = (
        task.answer(repo).unwrap(),
        task.starting_code(repo, true).unwrap(),
    );
    let slip = Answer::load(task.game, "sets_the_score").code();
    let work = [
        ("Right_1", "work.zip", zipped(right.clone())),
        ("Changed files_2", "Board.rs", right["src/board.rs"].clone()),
        ("Changed files_2", "game-1.rs", right["src/game.rs"].clone()),
        ("Half_3", "board.rs", right["src/board.rs"].clone()),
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
    let rows = (1..=9).map(|id| format!("Participant {id},Student {id},,,,100.00,Yes,-,-,\n"));
    folder.write(
        "grades.csv",
        WORKSHEET.to_owned() + &String::from_iter(rows),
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
    has(&printed, "marks-canvas.csv is not from this run");
    has(&printed, "Stranger: Matches no one");
    has(&printed, "\nPacked: Not marked: `work.7z`");
    has(
        &printed,
        "\nOther step: Wrong step? This looks like block_slide_step2",
    );

    let sheet = folder.read("marks.csv");
    let rows: Vec<_> = csv::Reader::from_reader(sheet.as_bytes())
        .into_records()
        .flatten()
        .collect();
    let marks = Vec::from_iter(rows.iter().map(|row| &row[row.len() - 4]));
    let half: f64 = marks[2].parse().unwrap();
    assert!(half > 1.0 && half < 7.0, "{half}");
    assert_eq!(
        marks,
        ["10", "10", marks[2], "0", "0", "8", "0", "", "", ""]
    );
    has(&sheet, "Student 9,missing,");
    has(&sheet, "`work.7z` is a .7z archive");
    has(&sheet, "The same changes as Student 2");
    has(
        &folder.read("marks-moodle.csv"),
        "\nParticipant 6,Student 6,,,80,100.00,Yes,-,-,",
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
    assert!(slip.lines().count() < 45, "{slip}");
    let zip = std::fs::read(folder.path("marks-moodle-feedback.zip")).unwrap();
    let (mut zip, mut sent) = (
        zip::ZipArchive::new(Cursor::new(zip)).unwrap(),
        String::new(),
    );
    let file = zip.by_name("Student 6_6_assignsubmission_file_feedback.txt");
    file.unwrap().read_to_string(&mut sent).unwrap();
    assert_eq!(sent, slip.replace("8 out of 10", "80 out of 100"));

    folder.course(0, &grade);
    assert_eq!(folder.read("marks.csv"), sheet);
    assert_eq!(folder.read("marks-feedback/Student 6.txt"), slip);
}
