//! What Moodle and Canvas are sent: in any language, and beside a person's own marks.

use std::io::{Cursor, read_to_string};

use grid_games_marking::download::{Owner, System};
use grid_games_marking::gradebook::{ClassList, Entry, Match, Upload, match_all};

use crate::{Folder, has};

pub const DATE: &str = "\"Tuesday, 2 December 2025, 10:37 AM\"";
const GERMAN_DATE: &str = "\"Dienstag, 2. Dezember 2025, 10:37\"";
const ENGLISH: &str = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
    Last modified (submission),Online text,Last modified (grade),Feedback comments\n";

pub fn list(text: &str) -> ClassList {
    ClassList::parse(text.as_bytes()).unwrap()
}

pub fn owner(system: System, name: &str, id: &str) -> Owner {
    Owner {
        name: name.to_owned(),
        id: Some((system, id.to_owned())),
        is_late: false,
    }
}

pub fn matches(owners: &[Owner], list: &ClassList) -> Vec<Match> {
    match_all(&Vec::from_iter(owners), list)
}

pub fn entry(share: Option<f64>) -> Option<Entry> {
    Some(Entry {
        share,
        uploaded_before: Vec::new(),
        summary: "Rules: passed.".into(),
        feedback: format!("A name\nShare: {share:?}"),
    })
}

/// All that comes of one upload.
pub struct Sent {
    /// With the headings.
    rows: Vec<Vec<String>>,
    shares: Vec<Option<f64>>,
    pub advice: String,
    /// The name and the text of each file in Moodle's zip.
    pub files: Vec<(String, String)>,
}

impl Sent {
    pub fn new(list: &ClassList, owners: &[Owner], entries: &[Option<Entry>]) -> Sent {
        let upload = Upload::new(list, None, "Task", None).unwrap().unwrap();
        let upload = upload.with_owners(owners).unwrap();
        let table = upload.table(entries).unwrap();
        let mut reader = csv::ReaderBuilder::new();
        let records = reader.has_headers(false).from_reader(&table[..]);
        let rows = records.into_deserialize().map(Result::unwrap).collect();
        let mut files = Vec::new();
        if upload.system == System::Moodle {
            let zip = Cursor::new(upload.feedback(entries).unwrap());
            let mut zip = zip::ZipArchive::new(zip).unwrap();
            for at in 0..zip.len() {
                let file = zip.by_index(at).unwrap();
                let name = file
                    .name()
                    .replace("_assignsubmission_file_feedback.txt", "");
                files.push((name, read_to_string(file).unwrap()));
            }
        }
        Sent {
            rows,
            shares: upload.shares_sent(entries),
            advice: upload.advice(entries).join("\n") + "\n",
            files,
        }
    }

    pub fn column(&self, at: usize) -> Vec<&str> {
        self.rows[1..].iter().map(|row| row[at].as_str()).collect()
    }

    pub fn file_names(&self) -> Vec<&str> {
        self.files.iter().map(|(name, _)| name.as_str()).collect()
    }
}

#[test]
fn a_worksheet_is_read_by_the_order_of_its_columns_with_any_of_its_settings() {
    let languages = [
        (
            "Participante",
            "10,00",
            "martes, 2 de diciembre de 2025, 10:37",
        ),
        (
            "Teilnehmer/in",
            "10,00",
            "Dienstag, 2. Dezember 2025, 10:37",
        ),
        ("Участник", "10,00", "вторник, 2 декабря 2025, 10:37"),
        ("參與者", "10.00", "2025年 12月 2日(二) 10:37"),
    ];
    // Each bit turns on one optional part, and the last chooses a class of one.
    for settings in 0_u32..1 << 8 {
        let (word, maximum, date) = languages[settings.count_ones() as usize % 4];
        let is_on = |bit: u32| settings & (1 << bit) != 0;
        let cells = |n: usize| {
            let status = ["Sent - 2 d 3 h ago -  - ", "Sent -  - "][n];
            [
                (true, "id", format!("{word}1{n}")),
                (is_on(0), "name", format!("Student {n}")),
                (is_on(0) && is_on(1), "number", format!("700{n}")),
                (true, "status", status.into()),
                (is_on(2), "due", date.into()),
                (is_on(3), "group", "1".into()),
                (true, "grade", String::new()),
                (true, "maximum", maximum.into()),
                (is_on(4), "workflow", "Open".into()),
                (true, "can change", "Ja".into()),
                (true, "submitted", date.into()),
                (is_on(5), "text", "5".into()),
                (true, "graded", "-".into()),
                (is_on(6), "comments", String::new()),
            ]
            .into_iter()
            .filter(|cell| cell.0)
        };
        let size = if is_on(7) { 1 } else { 2 };
        let mut text = Vec::from_iter(cells(0).map(|cell| format!("é{}", cell.1))).join(",");
        for n in 0..size {
            let row = Vec::from_iter(cells(n).map(|cell| format!("\"{}\"", cell.2)));
            text += &format!("\n{}", row.join(","));
        }
        let list = list(&text);
        let first = &list.students[0];
        let name = if is_on(0) {
            "Student 0".into()
        } else {
            format!("{word}10")
        };
        assert_eq!((&first.name, &*first.ids[0]), (&name, "10"), "{text}");
        let late = Vec::from_iter(list.students.iter().map(|one| one.is_late));
        assert_eq!(late, [true, false][..size], "{text}");
        let written = if is_on(0) {
            name
        } else {
            word.replace('/', "")
        };
        let owners = [owner(System::Moodle, &written, "10")];
        assert_eq!(
            matches(&owners, &list),
            [Match::Students(vec![0])],
            "{text}"
        );

        let sent = Sent::new(&list, &owners, &[entry(Some(0.75)), None][..size]);
        for ((_, heading, old), new) in cells(0).zip(&sent.rows[1]) {
            match heading {
                "grade" => assert_eq!(*new, format!("7{}5", &maximum[2..3]), "{text}"),
                "comments" => has(new, "Rules: passed."),
                _ => assert_eq!(new, old.trim(), "{text}"),
            }
        }
        assert_eq!(sent.files.len(), 1, "{text}");
    }
}

#[test]
fn a_scale_is_refused_and_a_schools_own_list_is_no_worksheet() {
    let scale = list("ID,Name,Status,Bewertung,Skala,x,y,z\nTeilnehmer/in1,A,x,,ja nein,Ja,-,-\n");
    let error = Upload::new(&scale, None, "", Some(10.0)).err().unwrap();
    has(&error.to_string(), "on a scale");
    let own = list("id,name,form,year,house,notes\npupil1,A,9X,9,Red,-\npupil2,B,9X,9,Blue,-\n");
    assert_eq!((own.system, &*own.students[1].ids[0]), (None, "pupil2"));
}

#[test]
fn only_late_work_is_late() {
    let statuses = [
        ("Submitted for grading - 3 mins 2 secs late - Graded", DATE),
        (
            "Submitted for grading - Graded - follow-up submission received",
            DATE,
        ),
        (
            "Submitted for grading - Extension granted until: 2 May 2026 10:37 AM",
            DATE,
        ),
        ("No submission - Assignment is overdue by: 3 days", "-"),
    ];
    let rows = statuses.iter().enumerate();
    let rows =
        rows.map(|(n, (status, date))| format!("Participant {n},A,{status},,10,Yes,{date}\n"));
    let list = list(&(ENGLISH.to_owned() + &String::from_iter(rows)));
    let late = list.students.iter().map(|one| one.is_late);
    assert_eq!(Vec::from_iter(late), [true, false, false, false]);
}

/// A worksheet with these marks and comments, for students called A, B, C…
fn marked(rows: &[(&str, &str)]) -> ClassList {
    let row = |(name, (mark, comment)): (char, &(&str, &str))| {
        let id = u32::from(name);
        let comment = comment.replace('"', "\"\"");
        format!("Participant {id},{name},,{mark},10.00,Yes,-,=1+1,{DATE},\"{comment}\"\n")
    };
    list(&(ENGLISH.to_owned() + &String::from_iter(('A'..).zip(rows).map(row))))
}

#[test]
fn a_persons_mark_and_comment_stay_and_ours_are_replaced() {
    let comments = ["x&nbsp;+ 1", "- Late; -1 ", "\"Quoted\"", "", "", ""];
    let marks = ["8.50", "0.00", "", "6.67", "6.67", "5.00"];
    let list = marked(&Vec::from_iter(marks.into_iter().zip(comments)));
    let mut entries = [Some(0.0), Some(1.0), Some(0.0), Some(1.0), None, Some(0.5)].map(entry);
    for entry in entries.iter_mut().flatten() {
        entry.uploaded_before = vec![0.2, 2.0 / 3.0];
    }
    let sent = Sent::new(&list, &[], &entries);
    assert_eq!(sent.column(3), ["8.50", "0.00", "0", "10", "6.67", "5.00"]);
    assert_eq!(sent.shares, [None, None, Some(0.0), Some(1.0), None, None]);
    assert_eq!(sent.column(9)[..3], comments[..3]);
    assert_eq!(sent.column(7)[0], "'=1+1", "a student's text stays text");
    let date = DATE.trim_matches('"');
    assert_eq!(
        sent.column(8)[..3],
        ["-", "-", date],
        "Moodle skips the first two"
    );
    assert_eq!(sent.file_names(), ["C_67", "D_68", "E_69", "F_70"]);
    has(
        &sent.advice,
        "own mark for: A (8.50, not 0); B (0.00, not 10)\n",
    );
    has(&sent.advice, "own comment for: A; B; C\n");
    has(&sent.advice, "if you want to: A; B\n");
    has(
        &sent.advice,
        "skip a mark of 0. After the upload, check the mark of: C\n",
    );
    assert!(!sent.advice.contains("Tick"));
}

#[test]
fn our_comment_is_renewed_until_someone_edits_it() {
    let mut first = entry(None);
    first.as_mut().unwrap().summary = "=a<b & \"c\"\n- d".into();
    let sent = Sent::new(&marked(&[("", "")]), &[], &[first]);
    let ours = sent.column(9)[0];
    let (html, signature) = ours.split_at(ours.find(" (Automatic").unwrap());
    assert_eq!(html, "&#61;a&lt;b &amp; &quot;c&quot;&#10;&#45; d");
    let versions = [
        (ours.to_owned(), true),
        (format!("<p>{ours}</p>"), true),
        (format!("=a<b & \"c\"   - d{signature}   "), true),
        (format!("{ours} See me."), false),
        (format!("See me. {ours}"), false),
        (html.to_owned(), false),
    ];
    for (old, is_renewed) in versions {
        let sent = Sent::new(&marked(&[("", &old)]), &[], &[entry(None)]);
        let new = sent.column(9)[0];
        assert_eq!(new.starts_with("Rules: passed."), is_renewed, "{old}");
        assert_eq!(new == old, !is_renewed, "{old}");
    }
}

#[test]
fn the_teacher_is_told_whom_moodle_will_skip() {
    let german = format!(
        "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n\
         Teilnehmer/in1,A,x,,10,Ja,-,{GERMAN_DATE}\nTeilnehmer/in2,B,x,,10,Ja,-,-\n"
    );
    let entries = [entry(Some(1.0)), entry(Some(1.0))];
    let advice = Sent::new(&list(&german), &[], &entries).advice;
    has(&advice, "more recently\", or it will skip: A\n");
    let locked = format!("{ENGLISH}Participant 1,A,,,10,Yes,-\nParticipant 2,B,,,10,No,-\n");
    let advice = Sent::new(&list(&locked), &[], &entries).advice;
    has(&advice, "be changed for: B\n");
}

pub const CANVAS: &str = "Student;ID;SIS Login ID;Section;Task (71)\n    Points Possible;;;;10,00\n\
    One, Student;101;a;9X;\nTwo, Student;102;b;9X;\nThree, Student;103;c;9X;8,50\n";

#[test]
fn canvas_keeps_a_persons_mark_and_its_decimal_mark() {
    let owners = [owner(System::Canvas, "onestudent", "101")];
    let entries = [entry(Some(0.75)), None, entry(Some(0.0))];
    let sent = Sent::new(&list(CANVAS), &owners, &entries);
    assert_eq!(sent.column(4), ["10", "7,5", "8,50"]);
    has(&sent.advice, "own mark for: Three, Student (8,50, not 0)\n");
    assert!(!sent.advice.contains("--groups"));
}

#[test]
fn canvass_anonymous_grading_is_explained_before_anything_is_marked() {
    let folder = Folder::new();
    folder.write("work/anon_Ab3Cd_459_main.rs", "");
    folder.write("export.csv", CANVAS);
    let words = "grade pop_drop_step4 work --class export.csv --column Task";
    let printed = folder.course(1, &Vec::from_iter(words.split(' ')));
    has(&printed, "graded anonymously");
    assert!(!folder.path("marks.csv").exists());
}
