//! One assignment's marks over a term: a teacher's edits, late work, and runs that would lose marks.

use std::fs;

use engine::exercise::Topic;
use engine::folder::{Files, files_under};

use crate::{Folder, has, repo, step};

const GRADE: [&str; 5] = [
    "grade",
    "macros",
    "--class",
    "grades.csv",
    "--csv=marks.csv",
];

fn table(folder: &Folder, file: &str) -> Vec<Vec<String>> {
    let text = folder.read(file);
    let mut reader = csv::ReaderBuilder::new();
    let rows = reader.has_headers(false).from_reader(text.as_bytes());
    let cells = |row: csv::Result<csv::StringRecord>| row.unwrap().iter().map(From::from).collect();
    rows.into_records().map(cells).collect()
}

fn column(folder: &Folder, file: &str, heading: &str) -> Vec<String> {
    let rows = table(folder, file);
    let at = rows[0].iter().position(|it| it == heading).expect(heading);
    rows[1..].iter().map(|row| row[at].clone()).collect()
}

/// Types into the last row that has this name, and saves the file with this separator.
fn type_in(folder: &Folder, file: &str, name: &str, cells: &[(&str, &str)], separator: u8) {
    let mut rows = table(folder, file);
    let row = rows.iter().rposition(|row| row.contains(&name.to_owned()));
    for (heading, cell) in cells {
        let at = rows[0].iter().position(|it| it.starts_with(heading));
        rows[row.expect(name)][at.expect(heading)] = cell.to_string();
    }
    let mut writer = csv::WriterBuilder::new();
    let writer = writer.delimiter(separator).from_path(folder.path(file));
    let mut writer = writer.unwrap();
    for row in rows {
        writer.write_record(row).unwrap();
    }
}

pub fn decide(folder: &Folder, name: &str, heading: &str, cell: &str) {
    type_in(
        folder,
        "marks-decisions.csv",
        name,
        &[(heading, cell)],
        b',',
    );
}

/// Moodle's worksheet for four students, of whom the third is late.
fn write_worksheet(folder: &Folder, marks: [&str; 4]) {
    let mut sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),\
                     Last modified (grade),Feedback comments\n"
        .to_owned();
    for (id, mark) in (1..).zip(marks) {
        let late = if id == 3 { " - 2 days late" } else { "" };
        sheet += &format!(
            "Participant {id},Student {id},Submitted for grading{late},{mark},10.00,\
             \"Monday, 2 March 2026, 9:00 AM\",-,\n"
        );
    }
    folder.write("grades.csv", sheet);
}

/// Hands in our answers to the topic's first exercises.
fn hand_in(folder: &Folder, download: &str, id: usize, exercises: usize) {
    let repo = &repo();
    for exercise in &Topic::load(repo, "macros").unwrap().exercises[..exercises] {
        let name = &exercise.name;
        let path = format!("{download}/Student {id}_{id}_assignsubmission_file/{name}.rs");
        folder.write(&path, exercise.answer_text(repo).unwrap());
    }
}

/// Checks that a run is refused for this reason, and that it changes no file.
#[track_caller]
fn assert_refused(folder: &Folder, words: &[&str], why: &str) {
    let all = || -> Files {
        let read = |path: String| (path.clone(), fs::read(folder.path(&path)).unwrap());
        files_under(folder.root()).into_iter().map(read).collect()
    };
    let before = all();
    has(&folder.course(1, words), why);
    assert!(all() == before);
}

fn grade<'a>(words: &[&'a str]) -> Vec<&'a str> {
    [&GRADE, words].concat()
}

#[test]
#[ignore = "compiles exercises"]
fn late_work_and_resubmissions_lose_nothing() {
    let folder = &Folder::new();
    let marks = || column(folder, "marks.csv", "mark");
    let uploaded = |heading| column(folder, "marks-moodle.csv", heading);
    write_worksheet(folder, [""; 4]);
    hand_in(folder, "all", 1, 1);
    hand_in(folder, "all", 2, 1);
    let printed = folder.course(0, &grade(&["all"]));
    has(&printed, "  Student 1; Student 2: The same changes");
    assert_eq!(uploaded("Grade"), ["5", "5", "", ""]);
    let first_comment = uploaded("Feedback comments").remove(1);

    decide(folder, "Student 1", "mark", "8,5");
    decide(folder, "Student 1", "comment", "Good <try>");
    decide(folder, "Student 4", "mark", "0");
    hand_in(folder, "late", 3, 1);
    let lost = "would lose the marks of Student 1 and Student 2. Add --update";
    assert_refused(folder, &grade(&["late"]), lost);
    let rescaled = grade(&["late", "--update", "--out-of", "20"]);
    assert_refused(folder, &rescaled, "another --out-of (10)");
    assert_refused(folder, &["grade", "macros", "all"], "Give --class again");
    assert_refused(folder, &["grade", "tetris_step4", "all"], "its own --csv");

    let feedback = folder.read("marks-feedback/Student 2.txt");
    let printed = folder.course(0, &grade(&["late", "--update"]));
    has(&printed, "[1/1] Student 3");
    has(&printed, "since the last run: Student 1 (5 to 8.5)\n");
    has(&printed, "\nLate: Student 3\n");
    assert_eq!(marks(), ["8.5", "5", "5", "0"]);
    assert_eq!(uploaded("Grade"), marks());
    assert_eq!(column(folder, "marks.csv", "late"), ["0", "0", "1", "0"]);
    has(&uploaded("Feedback comments")[0], "Good &lt;try&gt;");
    assert_eq!(folder.read("marks-feedback/Student 2.txt"), feedback);
    has(
        &folder.read("marks-feedback/Student 1.txt"),
        "Mark: 8.5 out of 10.\n\nYour teacher gave this mark, in place of the 5 that the checks \
         give.\n\nYour teacher's comment: Good <try>\n",
    );

    // The upload has gone in, and the teacher has changed the third mark in the gradebook.
    write_worksheet(folder, ["8.50", "5.00", "7.00", "0.00"]);
    let comment = [("Feedback comments", first_comment.as_str())];
    type_in(folder, "grades.csv", "Student 2", &comment, b',');
    hand_in(folder, "all", 2, 2);
    hand_in(folder, "all", 3, 1);

    // This run stops after it has written some of its files.
    let stuck = folder.path("marks-feedback/Student 3.txt");
    let writable = fs::metadata(&stuck).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&stuck, read_only).unwrap();
    has(
        &folder.course(1, &grade(&["all", "--update"])),
        "[1/1] Student 2",
    );
    has(&folder.read("marks-feedback/Student 2.txt"), "Mark: 10");
    assert_eq!(marks()[1], "5");
    fs::set_permissions(&stuck, writable).unwrap();

    folder.course(0, &grade(&["all", "--update"]));
    assert!(!folder.path("marks-earlier").exists());
    assert_eq!(uploaded("Grade"), ["8.5", "10", "7.00", "0"]);
    has(
        &uploaded("Feedback comments")[1],
        "passed, 2 of 2 (resubmitted)",
    );
    has(
        &folder.read("marks.csv"),
        "after work that earned 5 out of 10",
    );

    let decisions = folder.read("marks-decisions.csv");
    fs::remove_file(folder.path("marks-decisions.csv")).unwrap();
    assert_refused(folder, &grade(&["all"]), "your decisions were in it");
    folder.write("marks-decisions.csv", decisions);
    folder.course(0, &grade(&["late", "--update", "--forget", "Student 2"]));
    assert_eq!(marks(), ["8.5", "", "5", "0"]);
}

#[test]
#[ignore = "compiles exercises"]
fn what_a_teacher_types_into_the_outputs_is_kept() {
    let folder = &Folder::new();
    write_worksheet(folder, [""; 4]);
    hand_in(folder, "all", 1, 1);
    hand_in(folder, "all", 2, 1);
    let update = grade(&["all", "--update"]);
    folder.course(0, &update);
    for file in ["marks.csv", "marks-moodle.csv"] {
        type_in(folder, file, "Student 1", &[], b';');
    }
    folder.course(0, &update);
    assert!(!folder.path("marks-earlier").exists());

    let comment = column(folder, "marks-moodle.csv", "Feedback comments").remove(0) + " Neat.";
    let cells = [("Grade", "7,25"), ("Feedback comments", &comment)];
    type_in(folder, "marks-moodle.csv", "Student 1", &cells, b';');
    let edited = "marks-moodle.csv has been edited for Student 1,";
    assert_refused(folder, &grade(&["all"]), edited);
    let cells = [("mark", "1"), ("notes", "Was ill")];
    type_in(folder, "marks.csv", "Student 4", &cells, b';');
    let edited = "marks.csv has been edited for Student 4,";
    assert_refused(folder, &grade(&["all"]), edited);
    folder.edit("marks-feedback/Student 2.txt", "Mark:", "See me. Mark:");
    assert_refused(folder, &grade(&["all"]), "Student 2.txt has been edited");

    has(&folder.course(0, &update), "Moved what you typed");
    let decided = |heading| column(folder, "marks-decisions.csv", heading);
    assert_eq!(decided("mark out of 10"), ["7.25", "", "", "1"]);
    assert_eq!(decided("comment"), ["Neat.", "", "", ""]);
    has(&folder.read("marks-earlier/1/marks.csv"), "Was ill");
    let copy = folder.read("marks-earlier/1/marks-feedback/Student 2.txt");
    has(&copy, "See me.");

    type_in(folder, "marks.csv", "Student 1", &[("mark", "2")], b',');
    assert_refused(folder, &update, "both `7.25` and `2`");
    type_in(folder, "marks.csv", "Student 1", &[("mark", "7.25")], b',');
    folder.course(0, &grade(&["all", "--out-of", "20"]));
    assert_eq!(column(folder, "marks.csv", "mark"), ["14.5", "10", "", "2"]);
    let uploaded = column(folder, "marks-moodle.csv", "Grade");
    assert_eq!(uploaded, ["7.25", "5", "", "1"]);
}

#[test]
#[ignore = "builds a game"]
fn the_marks_of_release_2d91a73_are_kept() {
    let folder = &Folder::new();
    write_worksheet(folder, [""; 4]);
    folder.write(
        "marks.csv",
        "\u{feff}name,status,passed,total,a_block_falls,one_square_holds_it_up,mark,id,unseen,notes\r\n\
         Student 1,failed,1,2,1,0,13.72,1,,\r\nStudent 2,compile error,0,2,0,0,0,2,,\r\n\
         Student 3,missing,0,2,0,0,,3,,\r\nStudent 4,missing,0,2,0,0,3,4,,\r\n",
    );
    folder.write(
        "marks-moodle.csv",
        "\u{feff}Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments,Marked with\r\n\
         Participant 1,Student 1,,6.86,10.00,\"Rules: failed, 1 of 2.\",cargo course grade\r\n\
         Participant 2,Student 2,,8.5,10.00,\"Rules: compile error, 0 of 2. So close\",cargo course grade\r\n",
    );
    let feedback = |id, mark| {
        format!("Student {id}\nBlock Slide, step 4: Old\n\nMark: {mark} out of 20.\n\nOld words.\n")
    };
    folder.write("marks-feedback/Student 1.txt", feedback(1, "13.72"));
    folder.write("marks-feedback/Student 2.txt", feedback(2, "0"));
    let code = step("block_slide_step4").files(&repo()).unwrap();
    folder.write_all("late/Student 3", &code);
    let options = ["late", "--class=grades.csv", "--out-of=20", "--no-unseen"];
    let grade = |step, more: &[&'static str]| [&["grade", step], &options[..], more].concat();

    let other_step = grade("block_slide_step5", &["--update"]);
    assert_refused(folder, &other_step, "another assignment");
    assert_refused(folder, &grade("block_slide_step4", &[]), "Add --update");
    folder.course(0, &grade("block_slide_step4", &["--update"]));
    let marks = column(folder, "marks.csv", "mark");
    assert_eq!(marks, ["13.72", "17", "20", "3"]);
    let uploaded = column(folder, "marks-moodle.csv", "Grade");
    assert_eq!(uploaded, ["6.86", "8.5", "10", "1.5"]);
    let comments = column(folder, "marks-moodle.csv", "Feedback comments");
    has(&comments[1], "0 of 2. So close");
    has(&folder.read("marks-feedback/Student 1.txt"), "Old words.");
    let copy = folder.read("marks-earlier/1/marks-feedback/Student 1.txt");
    assert_eq!(copy, feedback(1, "13.72"));
}
