//! The teacher's report on a class, as one HTML file.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use checker::judge::Verdict;
use checker::report::Style;
use course::assignment::Assignment;
use course::html::escape;
use course::names::count;
use course::step::Files;
use similar::{Algorithm, ChangeTag};

use crate::class::{Class, Row};
use crate::mark::{Mark, Outcome};
use crate::marker::Marker;
use crate::score::figure;

const MOST_DIFF_LINES: usize = 3000;
const CAUTION: &str = "Honest answers to a small gap can be the same as ours, or as each other's. \
                       Take such a note as a reason to ask, not as proof.";

/// `unseen` says what was done about the unseen boards. `skipped` names the files that were no one's work.
pub fn html(
    marker: &Marker,
    class: &Class,
    out_of: Option<f64>,
    unseen: &str,
    skipped: &[String],
) -> String {
    let assignment = marker.assignment;
    let (title, total) = (escape(&assignment.title()), assignment.checks.len());
    let [plain, gapped] = marker.handouts.each_ref().map(|one| one.mark.passed());
    let (mut rows, mut sections) = (String::new(), String::new());
    for (index, row) in class.rows.iter().enumerate() {
        let (mut name, notes, mark) = (escape(&row.name), escape(&row.notes()), &row.mark);
        let colour = if mark.status() == "passed" {
            "good"
        } else {
            "bad"
        };
        if row.has_work() {
            sections += &format!(
                "<section id=\"work{index}\"><h3>{name}</h3>\n\
                 <p><span class=\"{colour}\">{}.</span> {notes}</p>\n{}</section>\n",
                mark.summary(total),
                details(marker, mark)
            );
            name = format!("<a href=\"#work{index}\">{name}</a>");
        }
        let rules = mark
            .was_marked()
            .then(|| format!("{} of {total}", mark.passed()));
        let boards = mark
            .unseen
            .as_ref()
            .map(|all| if all.is_ok() { "right" } else { "wrong" });
        let figure = out_of.map(|most| {
            row.share
                .map_or(String::new(), |share| figure(share * most))
        });
        rows += &format!(
            "<tr><td class=\"name\">{name}<td class=\"{colour}\">{}{}<td class=\"number\">{}<td class=\"number\">{}<td>{notes}\n",
            mark.status(),
            figure.map_or(String::new(), |figure| format!(
                "<td class=\"number\">{figure}"
            )),
            rules.unwrap_or_default(),
            boards.unwrap_or_default(),
        );
    }
    let all_hold = class
        .rows
        .iter()
        .filter(|row| row.mark.status() == "passed")
        .count();
    let mark_heading = out_of.map_or(String::new(), |most| format!("<th>Out of {}", figure(most)));
    let skipped = skipped
        .iter()
        .map(|name| format!("{name}: Not a folder, an archive or Rust code"));
    let queries = class.queries.iter().cloned().chain(skipped);
    let mut queries: String = queries
        .map(|query| format!("<li>{}", escape(&query)))
        .collect();
    if !queries.is_empty() {
        queries = format!("<h2>To look into</h2>\n<ul>{queries}</ul>");
    }
    let judge = assignment.task.judge.iter();
    let judge: String = judge
        .map(|item| format!("<li>{}", escape(&item.replace('`', ""))))
        .collect();
    format!(
        "<!doctype html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Marks for {title}</title>\n<style>\n{}</style>\n<main>\n<h1>{title}</h1>\n\
         <p>{}, {}. Passed every rule: {all_hold}.</p>\n\
         <p>Untouched, the starting code scores {plain} of {total}, or {gapped} if it is the version with gaps. {unseen}</p>\n{queries}\n\
         <h2>Rules most often failed</h2>\n{}\n\
         <h2>Submissions</h2>\n<table><tr><th>Name<th>Status{mark_heading}<th>Rules<th>Unseen<th>Notes\n{rows}</table>\n<p>{CAUTION}</p>\n\
         <h2>Left for you to judge</h2>\n<ul>{judge}</ul>\n\
         <h2>Each submission</h2>\n{sections}</main>\n</html>\n",
        include_str!("report.css"),
        count(
            class.rows.iter().filter(|row| row.has_work()).count(),
            "submission"
        ),
        count(total, "rule"),
        most_failed(assignment, &class.rows),
    )
}

fn most_failed(assignment: &Assignment, rows: &[Row]) -> String {
    const MOST: usize = 10;
    let mut rules = Vec::new();
    for (index, check) in assignment.checks.iter().enumerate() {
        let tried = rows
            .iter()
            .filter_map(|row| row.mark.verdicts().get(index).copied());
        let tried: Vec<&Verdict> = tried
            .filter(|one| !matches!(one, Verdict::NotRun))
            .collect();
        let failed = tried.iter().filter(|verdict| !verdict.holds()).count();
        rules.extend((failed > 0).then_some((failed, tried.len(), check)));
    }
    if rules.is_empty() {
        return "<p>No work that ran failed a rule.</p>".into();
    }
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.0));
    let rows = rules.iter().take(MOST).map(|(failed, tried, check)| {
        format!(
            "<tr><td class=\"number\"><meter max=\"{tried}\" value=\"{failed}\" aria-hidden=\"true\"></meter> \
             {failed} of {tried}<td><code>{}</code><td>{}\n",
            escape(&check.name),
            escape(&check.rule())
        )
    });
    format!(
        "<p>Counting only the work that ran.</p>\n<table><tr><th>Failed<th>Rule<th>What it says\n{}</table>",
        rows.collect::<String>()
    )
}

fn details(marker: &Marker, mark: &Mark) -> String {
    let feedback = escape(&mark.feedback(&marker.assignment.checks, &Style::default()));
    let feedback = format!("<pre tabindex=\"0\">{feedback}</pre>\n");
    let mut html = match &mark.outcome {
        Outcome::Missing | Outcome::Ambiguous | Outcome::Refused(_) => return feedback,
        Outcome::DoesNotCompile(_) => feedback,
        Outcome::Judged(_) => format!("<details><summary>Feedback</summary>{feedback}</details>\n"),
    };
    let diffs = marker
        .handouts
        .iter()
        .map(|start| (start.name, diff(&start.mark.code, &mark.code)));
    let diffs: Vec<_> = diffs.collect();
    // Nothing says which was handed out, so work that is close to the gaps gets both.
    let shown = 1 + usize::from(diffs[1].1.changed * 2 < diffs[0].1.changed);
    for (from, Diff { changed, lines }) in diffs[..shown].iter().filter(|pair| pair.1.changed > 0) {
        let cut = if lines.len() > MOST_DIFF_LINES {
            "<b>(the rest is left out)</b>"
        } else {
            ""
        };
        html += &format!(
            "<details><summary>Changes from {from}: {}</summary><pre tabindex=\"0\">{}{cut}</pre></details>\n",
            count(*changed, "line"),
            lines[..lines.len().min(MOST_DIFF_LINES)].concat()
        );
    }
    html
}

#[derive(Default)]
struct Diff {
    changed: usize,
    /// As HTML.
    lines: Vec<String>,
}

/// Line by line, since the code need not parse.
fn diff(old: &Files, new: &Files) -> Diff {
    let deadline = Some(Instant::now() + Duration::from_secs(2));
    let mut diff = Diff::default();
    for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let texts =
            [old, new].map(|files| files.get(path).map(|bytes| String::from_utf8_lossy(bytes)));
        let [old, new] = texts
            .each_ref()
            .map(|text| text.as_deref().unwrap_or("").lines().collect::<Vec<_>>());
        let edits =
            similar::capture_diff_slices_deadline(Algorithm::Patience, &old, &new, deadline);
        for (index, group) in similar::group_diff_ops(edits, 3).iter().enumerate() {
            let heading = if index == 0 {
                escape(path)
            } else {
                "…".into()
            };
            diff.lines.push(format!("<b>{heading}</b>"));
            for change in group.iter().flat_map(|edit| edit.iter_changes(&old, &new)) {
                let line = escape(&change.value().chars().take(300).collect::<String>());
                diff.changed += usize::from(change.tag() != ChangeTag::Equal);
                diff.lines.push(match change.tag() {
                    ChangeTag::Equal => format!("  {line}\n"),
                    ChangeTag::Insert => format!("<ins>+ {line}</ins>"),
                    ChangeTag::Delete => format!("<del>- {line}</del>"),
                });
            }
        }
    }
    diff
}
