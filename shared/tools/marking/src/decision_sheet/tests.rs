//! The sheet of decisions, as teachers fill it in and spreadsheets save it.

use super::Sheet;
use crate::class::Class;
use crate::gradebook::ClassList;
use crate::message;
use crate::record::Handin;
use crate::row::Row;
use crate::update::tests::handin;

const OUT_OF: Option<f64> = Some(10.0);
const LIST: &str = "name,id\nZoë,007\n李明,2\nAbsent,3\n";
const HEADINGS: &str = "name,id,what grade found,mark out of 10,comment,out of 1: Looks,key for s";

/// The sheet, with each row's mark, comment and score in place.
fn typed(sheet: &str, cells: &[&str]) -> String {
    let mut lines: Vec<String> = sheet.lines().map(str::to_owned).collect();
    for (line, cells) in lines[1..].iter_mut().zip(cells) {
        if !cells.is_empty() {
            assert!(line.contains(",,,,k"), "{line}");
            *line = line.replace(",,,,k", &format!(",{cells},k"));
        }
    }
    lines.join("\n")
}

/// The class, and the sheet as a run leaves it.
fn run<'a>(sheet: &[u8], work: &'a [Handin], list: Option<&str>) -> (Class<'a>, String) {
    let list = list.map(|list| ClassList::parse(list.as_bytes()).unwrap());
    let mut class = Class::new(work, list.as_ref());
    let mut sheet = Sheet::parse(sheet, "s").unwrap();
    sheet.apply(&mut class, OUT_OF).unwrap();
    (class, files::decode_text(&sheet.bytes().unwrap()).unwrap())
}

fn work() -> Vec<Handin> {
    vec![handin("Zoë", 1), handin("李明", 2)]
}

fn first_sheet(work: &[Handin], list: Option<&str>) -> String {
    run(HEADINGS.as_bytes(), work, list).1
}

fn marks(class: &Class) -> Vec<String> {
    class.rows.iter().map(|row| row.mark_out_of(10.0)).collect()
}

#[track_caller]
fn assert_says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}

#[test]
fn a_sheet_means_the_same_however_it_is_saved() {
    let work = work();
    let [zoe, li, absent] = &run(HEADINGS.as_bytes(), &work, Some(LIST)).0.rows[..] else {
        panic!("there are three students");
    };
    let excel = format!(
        "Term 1;;;;;;\r\nMine;Comment;Mark out of 10;Name;ID;out of 1: Looks;key for s\r\n\
         ;;0;Absent;3;;{}\r\n;;;;;;\r\nseen;;;??;2;0,5;{}\r\n;\"- Très bien; merci\"; 8,5 ;Zoë;7;;{}\r\n",
        absent.key, li.key, zoe.key
    );
    let windows_1252 = excel.chars().map(|c| u8::try_from(c).unwrap()).collect();
    let tabs = format!(
        "\u{feff}{}",
        excel.replace(';', "\t").replace("\t m", "; m")
    );
    let utf16 = tabs.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let utf8 = format!("\u{feff}{excel}").into_bytes();
    for saved in [windows_1252, utf16, utf8] {
        let (class, sheet) = run(&saved, &work, Some(LIST));
        assert_eq!(marks(&class), ["8.5", "5", "0"]);
        assert_eq!(class.rows[0].decision.comment, "- Très bien; merci");
        assert_eq!(class.rows[1].decision.scores[0].earned, 0.05);
        let sheet = sheet.replace('\t', ";").replace('"', "");
        assert!(sheet.starts_with("Term 1;"));
        assert_says(&sheet, "\nseen;;;李明;2;0,5;k");
        assert_says(&sheet, "\n;- Très bien; merci; 8,5 ;Zoë;007;;k");
    }
}

#[test]
fn a_cell_that_would_be_misread_is_refused() {
    let sheet = first_sheet(&work(), None);
    for (cells, why) in [
        (
            "85,,",
            "`Zoë`: `85` is not a number from 0 to 10, `ok` or `hold`",
        ),
        ("08. Mai,,", "is not a number"),
        ("-1,,", "is not a number"),
        (",,2", "Looks: `2` is not a number from 0 to 1"),
        ("8,5,,", "out of place"),
        (",\"Good,", "out of place"),
    ] {
        let error = Sheet::parse(typed(&sheet, &[cells]).as_bytes(), "s").err();
        assert_says(&format!("{:#}", error.expect(cells)), why);
    }
    let in_one_column = sheet.lines().map(|line| format!("{line};8\n"));
    for (sheet, why) in [
        (in_one_column.collect(), "`key for s;8`"),
        (sheet.replace("for s", "for t"), "its own --csv"),
        (sheet.replace("out of 1:", "out of 11:"), "worth more"),
        (sheet.replace("out of 1:", "out of one:"), "like this"),
    ] {
        let error = Sheet::parse(sheet.as_bytes(), "s").err();
        assert_says(&format!("{:#}", error.expect(why)), why);
    }
}

#[test]
fn a_doubtful_mark_waits_for_the_teacher_each_time_the_work_changes() {
    let doubtful = |work| {
        let mut handin = handin("Zoë", work);
        handin.projects[0].doubts.push("Wrong step?".into());
        [handin]
    };
    let is_sent = |row: &Row| message::entry(row, "", "", 10.0, &[]).is_some();
    let work = doubtful(1);
    let (class, sheet) = run(HEADINGS.as_bytes(), &work, None);
    assert!(marks(&class) == [""] && !is_sent(&class.rows[0]));
    assert_says(&class.to_look_into(OUT_OF)[0], "Held back, at 5 out of 10");

    let accepted = typed(&sheet, &["OK,,"]);
    let (class, _) = run(accepted.as_bytes(), &work, None);
    assert!(marks(&class) == ["5"] && is_sent(&class.rows[0]));
    assert!(class.to_look_into(OUT_OF).is_empty());
    assert_eq!(marks(&run(accepted.as_bytes(), &doubtful(2), None).0), [""]);
}

#[test]
fn a_teachers_mark_stands_after_a_resubmission_until_they_give_another() {
    let sheet = typed(
        &first_sheet(&work(), Some(LIST)),
        &["3,Try again,", "", "0,,"],
    );
    let later = [handin("Zoë", 5), handin("李明", 6), handin("Absent", 7)];
    let (class, sheet) = run(sheet.as_bytes(), &later, Some(LIST));
    assert_eq!(marks(&class), ["3", "5", "0"]);
    let queries = class.to_look_into(OUT_OF);
    assert!(queries.len() == 2 && queries[1].starts_with("Absent: The work has changed"));
    let text = message::body(&class.rows[0], OUT_OF, "");
    assert_says(&text, "comment: (before your latest work) Try again");
    assert_eq!(sheet.lines().count(), 6, "{sheet}");

    let sheet = typed(&sheet, &["", "", "", "ok,Better,", "4,,"]);
    let (class, sheet) = run(sheet.as_bytes(), &later, Some(LIST));
    assert_eq!(marks(&class), ["5", "5", "4"]);
    assert_eq!(class.rows[0].decision.comment, "Better");
    assert!(class.to_look_into(OUT_OF).is_empty());
    assert_says(&sheet, ",3,Try again,");
    let third = [handin("Zoë", 8)];
    assert_eq!(marks(&run(sheet.as_bytes(), &third, Some(LIST)).0)[0], "5");
}

#[test]
fn a_decision_follows_its_student_and_no_one_else() {
    let work = work();
    let sheet = typed(&first_sheet(&work, None), &["9,,"]);
    let (class, sheet) = run(sheet.as_bytes(), &work, Some(LIST));
    assert_eq!(marks(&class), ["9", "5", ""]);
    let other_ids = LIST.replace("007", "8");
    assert_eq!(
        marks(&run(sheet.as_bytes(), &work, Some(&other_ids)).0)[0],
        "9"
    );

    let zoes = sheet.lines().nth(1).unwrap();
    for (line, expected, query) in [
        ("absent,,,2", ["9", "5", "2"], ""),
        ("Nobody,,,2", ["9", "5", ""], "no one has this name"),
        ("Zoë,,,2", ["", "5", ""], "disagree"),
        (
            &zoes.replace("Zoë", "李明"),
            ["9", "5", ""],
            "someone else's",
        ),
    ] {
        let (class, sheet) = run(format!("{sheet}{line}").as_bytes(), &work, Some(LIST));
        assert_eq!(marks(&class), expected, "{line}");
        assert_eq!(class.queries.len(), usize::from(!query.is_empty()));
        assert_says(&class.queries.concat(), query);
        assert_eq!(sheet.lines().count(), 5);
    }
}

#[test]
fn feedback_adds_up_with_a_teachers_scores() {
    let mut work = work();
    work[0].projects[0].share = Some(0.686);
    let sheet = typed(&first_sheet(&work, None), &[",,0.5"]);
    let (class, _) = run(sheet.as_bytes(), &work, None);
    assert_eq!(
        message::body(&class.rows[0], Some(20.0), "The rest"),
        "Mark: 13.35 out of 20.\n\nIt is made up of:\n  \
         12.35 out of 18: The checks, scaled from the 13.72 out of 20 that they give\n  \
         1 out of 2: Looks (judged by your teacher)\n\nThe rest"
    );
    assert_says(&class.to_look_into(OUT_OF)[0], "李明: Not scored");
}
