//! Reading an upload that we wrote, to find what a teacher has typed into it since.

use super::comment;
use super::list::{ClassList, Student};
use super::table::number;
use super::upload::moodle;

pub struct FilledUpload {
    pub out_of: Option<f64>,
    pub rows: Vec<FilledRow>,
}

pub struct FilledRow {
    pub id: String,
    pub name: String,
    pub mark: String,
    /// Without the signature of an automatic one.
    pub comment: String,
}

impl FilledUpload {
    /// `None` if it is not an upload of ours, as we wrote it or as a spreadsheet saved it.
    pub fn parse(bytes: &[u8]) -> Option<FilledUpload> {
        let list = ClassList::parse(bytes).ok()?;
        let headings: Vec<&str> = list.headings.iter().map(String::as_str).collect();
        let last = headings.len() - 1;
        let (mark, comments, maximum) = match (&list.worksheet, &list.points, &headings[..]) {
            (Some(sheet), ..) if moodle::is_table(&headings) => {
                let comments = sheet.comments.filter(|at| *at < last);
                let maximum = moodle::column(&list, sheet).ok()?.maximum;
                (sheet.grade?, comments, maximum)
            }
            (None, Some(points), [.., "Section", _]) => (last, None, points.get(last).to_owned()),
            _ => return None,
        };
        let row = |student: &Student| FilledRow {
            id: student.ids[0].clone(),
            name: student.name.clone(),
            mark: student.row.get(mark).to_owned(),
            comment: comment::unsigned(comments.map_or("", |at| student.row.get(at))),
        };
        Some(FilledUpload {
            out_of: number(&maximum),
            rows: list.students.iter().map(row).collect(),
        })
    }
}

#[test]
fn canvass_upload_is_read_as_a_spreadsheet_saves_it_and_its_export_is_not() {
    let saved = "Student;ID;SIS Login ID;Section;Popping (71)\n    Points Possible;;;;20\n\
                 A, Student;123;a;9X;7,5\n";
    let upload = FilledUpload::parse(saved.as_bytes()).unwrap();
    let rows = Vec::from_iter(upload.rows.iter().map(|row| (&*row.id, &*row.mark)));
    assert_eq!((upload.out_of, rows), (Some(20.0), vec![("123", "7,5")]));
    let export = saved.replace("(71)", "(71);Current Score");
    assert!(FilledUpload::parse(export.as_bytes()).is_none());
}
