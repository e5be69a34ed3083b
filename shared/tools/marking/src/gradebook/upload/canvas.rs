//! The table that Canvas's gradebook imports. It follows Canvas's `lib/gradebook_importer.rb`.

use anyhow::{Result, bail};
use engine::names::unknown;

use super::{Column, Line, Upload, listed, names};
use crate::csv_writer::{self, as_text};
use crate::download::Owner;
use crate::gradebook::list::ClassList;
use crate::gradebook::matching::groups::{Groups, has_id, has_name};
use crate::gradebook::normalize::normalized;

/// The columns that say who a student is, in the order that Canvas wants whichever it has.
const STUDENT: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
/// Opens the row of what each assignment is out of.
const POINTS: &str = "    Points Possible";

/// An assignment's heading is its title, and then its number in brackets.
pub fn column(list: &ClassList, wanted: Option<&str>, title: &str) -> Result<Column> {
    let title_of = |at: usize| {
        let (title, id) = list.headings[at].strip_suffix(')')?.rsplit_once(" (")?;
        id.parse::<u64>().ok().map(|_| title)
    };
    let name = normalized(wanted.unwrap_or(title));
    let is_it = |&at: &usize| {
        title_of(at).is_some_and(|title| normalized(title) == name)
            || normalized(&list.headings[at]) == name
    };
    let columns = 0..list.headings.len();
    let found: Vec<usize> = columns.clone().filter(is_it).collect();
    match (found.as_slice(), wanted) {
        (&[at], _) => Ok(Column {
            index: Some(at),
            maximum: list.points.as_ref().map_or("", |row| row.get(at)).into(),
        }),
        ([], None) => Ok(Column::default()),
        ([], Some(wanted)) => Err(unknown("assignment", wanted, columns.filter_map(title_of))),
        ([first, ..], _) => bail!(
            "several assignments have that title. Give --column a whole heading, such as \"{}\"",
            list.headings[*first]
        ),
    }
}

pub fn table(upload: &Upload, lines: &[Line]) -> Result<Vec<u8>> {
    let find = |heading: &&str| {
        Some((
            upload.list.column(&normalized(heading))?,
            heading.to_string(),
        ))
    };
    let (columns, mut headings): (Vec<usize>, Vec<String>) =
        STUDENT.iter().filter_map(find).unzip();
    let mut points = vec![String::new(); columns.len()];
    points[0] = POINTS.into();
    points.push(upload.figure(1.0));
    headings.push(as_text(&upload.heading));
    let mut rows = vec![headings, points];
    // Canvas gives one member's mark to the whole group, so another's old mark could undo it.
    let has_unknown_members = !unlisted_groups(upload).is_empty();
    for line in lines {
        // An empty cell would erase a mark that was entered after the export.
        let is_echoed = !line.old_mark.is_empty() && !has_unknown_members;
        if line.share_sent().is_some() || is_echoed {
            let cells = columns.iter().map(|&at| as_text(line.student.row.get(at)));
            rows.push(cells.chain([line.mark(upload)]).collect());
        }
    }
    csv_writer::unguarded_table(rows)
}

/// Ours has one column after `Section`, which no export has.
pub fn is_table(headings: &[&str], table: &[u8]) -> bool {
    let has_points = String::from_utf8_lossy(table).contains(&format!("\r\n{POINTS},"));
    has_points && matches!(headings, [.., "Section", _])
}

/// The names on work that has a student's number, but not their name or that of a known group.
fn unlisted_groups(upload: &Upload) -> Vec<String> {
    let owners: Vec<&Owner> = upload.owners.iter().collect();
    let groups = Groups::new(upload.list, &owners);
    let is_unlisted = |owner: &&Owner| {
        let member = upload.list.students.iter().find(|it| has_id(it, owner));
        member.is_some_and(|member| !has_name(member, owner)) && groups.named_by(owner).is_none()
    };
    let unlisted = owners.iter().copied().filter(is_unlisted);
    unlisted.map(|owner| owner.name.clone()).collect()
}

pub fn advice(upload: &Upload, lines: &[Line]) -> Vec<String> {
    let is_unassigned = |line: &Line| {
        let cell = upload.column.index.map(|at| line.student.row.get(at));
        line.share_sent().is_some() && cell == Some("N/A")
    };
    let stale = "The import replaces any mark that was entered after you exported the gradebook. \
                 If there is one, export it again, and mark again.";
    let advice = [
        listed(
            "Some work seems to be a group's. Canvas gives its mark to every member, even one who \
             is listed as missing. Add --groups to name the members of",
            unlisted_groups(upload),
        ),
        listed(
            "Canvas takes no mark while the work is anonymous or not assigned, as it is for",
            names(lines, is_unassigned),
        ),
        Some(stale.to_owned()),
    ];
    advice.into_iter().flatten().collect()
}
