//! What `grade` prints about the class when it has finished.

use engine::assignment::Assignment;

use super::Run;
use crate::class::Class;
use crate::grid::number;
use crate::names::printable;
use crate::record::{Ruling, Table};
use crate::report::About;
use crate::row::{Row, Source};
use crate::score::figure;

/// `before` is the marks as the last run wrote them.
pub fn lines(run: &Run, class: &Class, before: &Table, about: &About) -> Vec<String> {
    let assignment = run.request.assignment;
    let mut lines = Vec::new();
    if assignment.changed_rule.is_some() {
        lines.extend(unplayable_scenes(assignment, class));
    }
    let is_missing = |row: &Row| matches!(row.source, Source::Missing);
    let lists = [
        ("Missing", class.named(is_missing)),
        ("Late", class.named(|row| row.is_late)),
        (
            "Changed since the last run",
            changes(class, before, about.out_of),
        ),
    ];
    for (what, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
        lines.push(format!("{what}: {}", names.join("; ")));
    }
    let queries = class.to_look_into(about.out_of);
    if !queries.is_empty() {
        lines.push("To look into:".into());
        lines.extend(queries.iter().map(|query| format!("  {query}")));
    }
    if class.rows.iter().any(Row::is_held) {
        lines.push(format!(
            "A mark that is held back is not uploaded. In {},\n\
             type a mark, or `ok` to accept ours. Then mark again with --update.",
            about.decisions
        ));
    }
    if let Some(upload) = run.upload {
        let heading = printable(&upload.heading);
        let max = figure(upload.out_of);
        lines.push(format!(
            "The upload fills the column \"{heading}\", out of {max}."
        ));
    }
    lines.extend_from_slice(about.advice);
    let right = class.named(Row::is_right).len();
    let handed_in = class.named(Row::has_work).len();
    lines.push(format!("Passed every rule: {right} of {handed_in}."));
    lines
}

/// The students whose marks have changed, with the old mark and the new.
fn changes(class: &Class, before: &Table, out_of: Option<f64>) -> Vec<String> {
    let change = |row: &Row| {
        let old = before.rows.values().find(|old| old.name == row.name)?;
        let old_max = before.out_of?;
        if old.mark.is_empty() || old.mark == row.mark_out_of(old_max) {
            return None;
        }
        let max = out_of?;
        let old = figure(number(&old.mark)? * max / old_max);
        let new = row.share().map_or("none".into(), |it| figure(it * max));
        Some(format!("{} ({old} to {new})", row.name))
    };
    class.rows.iter().filter_map(change).collect()
}

/// If no one's game understands one of a teacher's scenes, the scene is likely to be at fault.
fn unplayable_scenes(assignment: &Assignment, class: &Class) -> Vec<String> {
    let mut lines = Vec::new();
    for name in assignment.checks.iter().map(|check| &check.name) {
        let tried = class.rows.iter().filter_map(|row| row.ruling(name));
        let tried: Vec<&Ruling> = tried.filter(|it| **it != Ruling::NotRun).collect();
        if let [Ruling::Unwired(why), _, ..] = tried[..]
            && tried.iter().all(|one| matches!(one, Ruling::Unwired(_)))
        {
            lines.push(format!(
                "No game could play {name}.scene. Is it mistyped? {why}"
            ));
        }
    }
    lines
}
