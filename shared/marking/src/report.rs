//! The teacher's report on a class, as one HTML file.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use checker::judge::Verdict;
use checker::report::Style;
use similar::{Algorithm, ChangeTag};

use super::compiler::Compiler;
use super::mark::{Mark, Outcome};
use course::assignment::Assignment;
use course::html::escape;
use course::names::count;
use course::repo::Repo;
use course::step::Files;

const MOST_DIFF_LINES: usize = 3000;

/// `skipped` names the files that were neither a folder nor a zip.
pub fn html(
    repo: &Repo,
    assignment: &Assignment,
    compiler: &Compiler,
    marks: &[Mark],
    skipped: &[String],
) -> Result<String> {
    let title = escape(&assignment.title());
    let (answer, total) = (assignment.answer(repo)?, assignment.checks.len());
    let starts = [
        ("the starting code", assignment.starting_code(repo, false)?),
        (
            "the starting code with gaps",
            assignment.starting_code(repo, true)?,
        ),
    ];
    let [plain, gapped] = starts.each_ref().map(|(_, code)| {
        Mark::new(
            String::new(),
            Ok(code.clone()),
            compiler,
            &assignment.checks,
        )
    });
    let (plain, gapped) = (plain?.passed(), gapped?.passed());
    let (mut rows, mut sections) = (String::new(), String::new());
    for (index, mark) in marks.iter().enumerate() {
        let note = if is_same_code(&mark.code, &answer) {
            "Our answer, but for comments and spacing"
        } else if starts
            .iter()
            .any(|(_, start)| is_same_code(&mark.code, start))
        {
            "The starting code, unchanged"
        } else {
            ""
        };
        let (name, status, passed) = (escape(&mark.name), mark.status(), mark.passed());
        let class = if status == "passed" { "good" } else { "bad" };
        let status = format!("<span class=\"{class}\">{status}</span>");
        rows += &format!(
            "<tr><td><a href=\"#work{index}\">{name}</a><td>{status}\
             <td class=\"number\">{passed} of {total}<td>{note}\n"
        );
        sections += &format!(
            "<section id=\"work{index}\"><h3>{name}</h3>\n<p>{status}, {passed} of {total}. {note}</p>\n{}</section>\n",
            details(assignment, mark, &starts)
        );
    }
    let all_hold = marks
        .iter()
        .filter(|mark| mark.status() == "passed")
        .count();
    let skipped = match skipped {
        [] => String::new(),
        _ => format!(
            "<p>Not marked, being neither a folder nor a zip: {}</p>",
            escape(&skipped.join(", "))
        ),
    };
    let judge = assignment.task.judge.iter();
    let judge: String = judge
        .map(|item| format!("<li>{}", escape(&item.replace('`', ""))))
        .collect();
    Ok(format!(
        "<!doctype html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Marks for {title}</title>\n<style>\n{}</style>\n<main>\n<h1>{title}</h1>\n\
         <p>{}, {}. Passed every rule: {all_hold}.</p>\n\
         <p>Untouched, the starting code scores {plain} of {total}, or {gapped} if it is the version with gaps.</p>\n{skipped}\n\
         <h2>Rules most often failed</h2>\n{}\n\
         <h2>Submissions</h2>\n<table><tr><th>Name<th>Status<th>Rules<th>Note\n{rows}</table>\n\
         <h2>Left for you to judge</h2>\n<ul>{judge}</ul>\n\
         <h2>Each submission</h2>\n{sections}</main>\n</html>\n",
        include_str!("report.css"),
        count(marks.len(), "submission"),
        count(total, "rule"),
        most_failed(assignment, marks),
    ))
}

fn most_failed(assignment: &Assignment, marks: &[Mark]) -> String {
    const MOST: usize = 10;
    let mut rules = Vec::new();
    for (index, check) in assignment.checks.iter().enumerate() {
        let tried = marks
            .iter()
            .filter_map(|mark| mark.verdicts().get(index).copied());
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

fn details(assignment: &Assignment, mark: &Mark, starts: &[(&str, Files)]) -> String {
    let feedback = escape(&mark.feedback(&assignment.checks, &Style::default()));
    let feedback = format!("<pre tabindex=\"0\">{feedback}</pre>\n");
    let mut html = match &mark.outcome {
        Outcome::Refused(_) => return feedback,
        Outcome::DoesNotCompile(_) => feedback,
        Outcome::Judged(_) => format!("<details><summary>Feedback</summary>{feedback}</details>\n"),
    };
    let diffs = starts
        .iter()
        .map(|(from, start)| (from, diff(start, &mark.code)));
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

/// Whether two programs differ only in comments and spacing.
pub fn is_same_code(theirs: &Files, ours: &Files) -> bool {
    let bare = |bytes: &Vec<u8>| {
        let text = String::from_utf8_lossy(bytes);
        let code = text.lines().flat_map(|line| line.split("//").next());
        let mut code: String = code.flat_map(str::split_whitespace).collect();
        while let Some(start) = code.find("/*")
            && let Some(length) = code[start..].find("*/")
        {
            code.replace_range(start..start + length + 2, "");
        }
        // A formatter adds and removes the last comma of a list.
        code.replace(",)", ")")
            .replace(",]", "]")
            .replace(",}", "}")
    };
    ours.iter().all(|(path, ours)| {
        let theirs = theirs
            .get(path)
            .filter(|theirs| theirs.len() < 100 * ours.len());
        theirs.is_some_and(|theirs| bare(theirs) == bare(ours))
    })
}
