//! The teacher's report on a class, as one HTML file.

use engine::assignment::Assignment;
use engine::html::escape;
use engine::names::count;

use crate::class::Class;
use crate::diff::Diff;
use crate::marker::Marker;
use crate::record::{Project, Ruling};
use crate::row::Row;
use crate::score::figure;

const MAX_FAILED_RULES: usize = 10;

/// What the report says of a run, besides its marks.
pub struct About<'a> {
    pub out_of: Option<f64>,
    /// What was done about the unseen boards.
    pub unseen: &'a str,
    /// The files that were no one's work.
    pub skipped: &'a [String],
    /// What the teacher needs to know before uploading.
    pub advice: &'a [String],
    /// The name of the teacher's sheet of decisions.
    pub decisions: &'a str,
}

pub fn html(marker: &Marker, class: &Class, about: &About) -> String {
    let assignment = marker.assignment;
    let out_of = about.out_of;
    let total = assignment.checks.len();
    let decisions = escape(about.decisions);
    let mut rows = String::new();
    let mut sections = String::new();
    for (index, row) in class.rows.iter().enumerate() {
        rows += &table_row(index, row, out_of);
        if let Some(project) = row.project() {
            sections += &section(index, row, project, out_of);
        }
    }
    let skipped = about.skipped.iter();
    let skipped = skipped.map(|name| format!("{name}: Not a folder, an archive or Rust code"));
    let mut queries = list_items(class.to_look_into(out_of).into_iter().chain(skipped));
    if !queries.is_empty() {
        queries = format!("<h2>To look into</h2>\n<ul>{queries}</ul>");
    }
    if class.rows.iter().any(Row::is_held) {
        queries += &format!(
            "\n<p>A mark that is held back is not uploaded. In <code>{decisions}</code>, type a \
             mark, or <code>ok</code> to accept ours. Then mark again with <code>--update</code>.</p>"
        );
    }
    if !about.advice.is_empty() {
        let advice = list_items(about.advice.iter().cloned());
        queries += &format!("\n<h2>Before you upload</h2>\n<ul>{advice}</ul>");
    }
    let mut parts = escape(marker.describe_parts().trim_end());
    if !parts.is_empty() {
        parts = format!("<h2>How the mark is made</h2>\n<pre tabindex=\"0\">{parts}</pre>");
    }
    let gapped = marker.handouts.get(1).map(|it| it.mark.passed());
    let gapped = gapped.map(|passed| format!(", or {passed} if it is the version with gaps"));
    format!(
        include_str!("report.html"),
        title = escape(&assignment.title()),
        style = include_str!("report.css"),
        submissions = count(class.named(Row::has_work).len(), "submission"),
        rules = count(total, "rule"),
        all_hold = class.named(Row::is_right).len(),
        plain = marker.handouts[0].mark.passed(),
        gapped = gapped.unwrap_or_default(),
        total = total,
        unseen = about.unseen,
        queries = queries,
        parts = parts,
        most_failed = most_failed(assignment, &class.rows),
        mark_heading = out_of.map_or(String::new(), |max| format!("<th>Out of {}", figure(max))),
        rows = rows,
        decisions = decisions,
        to_judge = list_items(assignment.task.judge.iter().map(|it| it.replace('`', ""))),
        sections = sections,
    )
}

fn list_items(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("<li>{}", escape(&item))).collect()
}

fn css_class(row: &Row) -> &'static str {
    if row.is_right() { "good" } else { "bad" }
}

fn table_row(index: usize, row: &Row, out_of: Option<f64>) -> String {
    let mut name = escape(&row.name);
    if row.has_work() {
        name = format!("<a href=\"#work{index}\">{name}</a>");
    }
    let class = css_class(row);
    let status = escape(&row.status());
    let mut html = format!("<tr><td class=\"name\">{name}<td class=\"{class}\">{status}");
    match out_of {
        Some(_) if row.is_held() => html += "<td class=\"bad\">held back",
        Some(max) => html += &format!("<td class=\"number\">{}", row.mark_out_of(max)),
        None => {}
    }
    html += "<td class=\"number\">";
    if let Some(project) = row.project().filter(|project| project.was_marked) {
        html += &format!("{} of {}", project.passed(), project.rules.len());
    }
    let unseen = match row.project().and_then(|project| project.passed_unseen) {
        None => "",
        Some(true) => "right",
        Some(false) => "wrong",
    };
    let notes = escape(&row.notes(out_of));
    format!("{html}<td class=\"number\">{unseen}<td>{notes}\n")
}

fn section(index: usize, row: &Row, project: &Project, out_of: Option<f64>) -> String {
    let feedback = escape(&crate::message::body(row, out_of, &project.feedback));
    let mut details = format!("<pre tabindex=\"0\">{feedback}</pre>\n");
    if project.was_marked && !project.has_compile_error {
        details = format!("<details><summary>Feedback</summary>{details}</details>\n");
    }
    details.extend(project.changes.iter().map(changes));
    format!(
        "<section id=\"work{index}\"><h3>{}</h3>\n\
         <p><span class=\"{}\">{}.</span> {}</p>\n{details}</section>\n",
        escape(&row.name),
        css_class(row),
        escape(&project.summary),
        escape(&row.notes(out_of)),
    )
}

fn most_failed(assignment: &Assignment, rows: &[Row]) -> String {
    let mut rules = Vec::new();
    for check in assignment.checks.iter() {
        let tried = rows.iter().filter_map(|row| row.ruling(&check.name));
        let tried: Vec<&Ruling> = tried.filter(|one| **one != Ruling::NotRun).collect();
        let failed = tried.iter().filter(|one| ***one != Ruling::Holds).count();
        if failed > 0 {
            rules.push((failed, tried.len(), check));
        }
    }
    if rules.is_empty() {
        return "<p>No work that ran failed a rule.</p>".into();
    }
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.0));
    rules.truncate(MAX_FAILED_RULES);
    let mut rows = String::new();
    for (failed, tried, check) in rules {
        rows += &format!(
            "<tr><td class=\"number\">\
             <meter max=\"{tried}\" value=\"{failed}\" aria-hidden=\"true\"></meter> \
             {failed} of {tried}<td><code>{}</code><td>{}\n",
            escape(&check.name),
            escape(&check.rule())
        );
    }
    format!(
        "<p>Counting only the work that ran.</p>\n\
         <table><tr><th>Failed<th>Rule<th>What it says\n{rows}</table>"
    )
}

fn changes(diff: &Diff) -> String {
    let line = |line: &str| match line.split_at_checked(1).unwrap_or((" ", line)) {
        ("@", heading) => format!("<b>{}</b>", escape(heading)),
        ("+", code) => format!("<ins>+ {}</ins>", escape(code)),
        ("-", code) => format!("<del>- {}</del>", escape(code)),
        (_, code) => format!("  {}\n", escape(code)),
    };
    format!(
        "<details><summary>Changes from {}: {}</summary>\
         <pre tabindex=\"0\">{}</pre></details>\n",
        escape(&diff.from),
        count(diff.changed, "line"),
        diff.text.lines().map(line).collect::<String>()
    )
}
