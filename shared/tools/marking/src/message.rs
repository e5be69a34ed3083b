//! What a student is sent: the mark, the teacher's part in it, and then what marking found.

use crate::gradebook::Entry;
use crate::row::{Row, Source, out_of_text};
use crate::score::figure;

/// The file in the folder of feedback.
pub fn file(row: &Row, title: &str, out_of: Option<f64>) -> String {
    let found = row.project().map_or("", |project| &project.feedback);
    format!("{}\n{title}\n\n{}", row.name, body(row, out_of, found))
}

/// What goes into the upload for a student, unless it is held back or there is nothing to say.
pub fn entry(row: &Row, name: &str, title: &str, out_of: f64, before: &[f64]) -> Option<Entry> {
    if row.is_held() || !row.has_feedback() {
        return None;
    }
    let mut summary = String::new();
    let mut found = "";
    if let Source::Work(handin, project) = row.source {
        let again = handin.history.is_resubmission.then_some(" (resubmitted)");
        summary = format!("Rules: {}{}.", project.summary, again.unwrap_or_default());
        found = project
            .upload_feedback
            .as_ref()
            .unwrap_or(&project.feedback);
    }
    Some(Entry {
        share: row.share(),
        uploaded_before: before.to_vec(),
        summary: format!("{summary} {}", comment(row)).trim().to_owned(),
        feedback: format!("{name}\n{title}\n\n{}", body(row, Some(out_of), found)),
    })
}

/// All of the feedback below the student's name and the title.
pub fn body(row: &Row, out_of: Option<f64>, found: &str) -> String {
    let mut paragraphs = Vec::new();
    match (row.share(), out_of) {
        (Some(share), Some(max)) => {
            paragraphs.push(format!("Mark: {}.", out_of_text(share, out_of)));
            paragraphs.extend(teachers_part(row, share, max));
        }
        (None, Some(_)) if row.is_held() => {
            paragraphs.push("Your teacher has not decided your mark yet.".into());
        }
        _ => {}
    }
    if !row.decision.comment.is_empty() {
        paragraphs.push(format!("Your teacher's comment: {}", comment(row)));
    }
    if matches!(row.source, Source::Work(handin, _) if handin.history.is_resubmission) {
        paragraphs.push("What follows is about the latest work that you handed in.".into());
    }
    let opening: String = paragraphs.iter().map(|it| format!("{it}\n\n")).collect();
    opening + found
}

fn comment(row: &Row) -> String {
    let decision = &row.decision;
    match decision.is_earlier_comment {
        true => format!("(before your latest work) {}", decision.comment),
        false => decision.comment.clone(),
    }
}

/// How the teacher's decision leads from the automatic mark to the one that counts.
fn teachers_part(row: &Row, share: f64, max: f64) -> Option<String> {
    let automatic = row.automatic().map(|share| figure(share * max));
    if row.given().is_some() {
        return Some(match automatic {
            Some(automatic) if automatic != figure(share * max) => format!(
                "Your teacher gave this mark, in place of the {automatic} that the checks give."
            ),
            _ => "Your teacher gave this mark.".into(),
        });
    }
    let scores = &row.decision.scores;
    if scores.is_empty() {
        return None;
    }
    // The checks get what the rounded scores leave, so that the lines add up as they are printed.
    let rounded = |share: f64| (share * max * 100.0).round() / 100.0;
    let line = |earned: f64, worth: f64, what: &str| {
        let earned = figure(earned.max(0.0));
        format!("\n  {earned} out of {}: {what}", figure(worth.max(0.0)))
    };
    let mut earned = rounded(share);
    let mut worth = max;
    let mut lines = String::new();
    for score in scores {
        earned -= rounded(score.earned);
        worth -= rounded(score.worth);
        let what = format!("{} (judged by your teacher)", score.what);
        lines += &line(rounded(score.earned), rounded(score.worth), &what);
    }
    let checks = format!(
        "The checks, scaled from the {} out of {} that they give",
        automatic?,
        figure(max)
    );
    Some(format!(
        "It is made up of:{}{lines}",
        line(earned, worth, &checks)
    ))
}
