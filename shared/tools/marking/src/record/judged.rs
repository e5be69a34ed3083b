//! Marking one project, and keeping only the plain data that the outputs need.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;
use checker::judge::Outcome;
use engine::verdict::Verdict;

use super::{Likeness, Project, Ruling, Settings, digest};
use crate::diff::Diff;
use crate::download::Found;
use crate::mark::Mark;
use crate::marker::Marker;

/// What tells some work from the same student's other work.
pub fn digest_of(found: &Found) -> u32 {
    match &found.work {
        Err(fault) => digest([fault.to_string()]),
        Ok(work) => {
            let files = work.files.iter();
            let pieces = files.flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
            digest(pieces.chain(work.step.iter().map(String::as_bytes)))
        }
    }
}

/// `private` lists the folders of this computer that a compiler or a game might name.
pub fn judge(
    found: Found,
    marker: &Marker,
    settings: &Settings,
    private: &[PathBuf],
) -> Result<Project> {
    let digest = Some(digest_of(&found));
    let mark = marker.mark(found.work)?;
    let checks = &marker.assignment.checks;
    let ruling = |index| match mark.outcome(index) {
        None | Some(Outcome::NotRun) => Ruling::NotRun,
        Some(Outcome::Unwired(why)) => Ruling::Unwired(why.clone()),
        Some(outcome) if outcome.holds() => Ruling::Holds,
        Some(_) => Ruling::Fails,
    };
    let rules = checks.iter().enumerate();
    let rules = rules.map(|(index, check)| (check.name.clone(), ruling(index)));
    let feedback = |out_of| without_folders(marker.feedback(&mark, out_of), private);
    let other_maximum = settings
        .upload_out_of
        .filter(|max| Some(*max) != settings.out_of);
    Ok(Project {
        place: found.place,
        digest,
        status: mark.status().to_string(),
        summary: mark.summary(checks.len()),
        was_marked: mark.was_marked(),
        is_right: mark.is_right(),
        rules: rules.collect(),
        passed_unseen: mark.passed_unseen(),
        share: marker.share(&mark),
        notes: mark.all_notes(),
        doubts: mark.doubts.clone(),
        likeness: likeness(marker, &mark),
        feedback: feedback(settings.out_of),
        upload_feedback: other_maximum.map(|max| feedback(Some(max))),
        has_compile_error: mark.verdict.iter().any(|it| it.first_error().is_some()),
        changes: changes(marker, &mark),
    })
}

fn likeness(marker: &Marker, mark: &Mark) -> Likeness {
    if !mark.was_marked() {
        return Likeness::Unknown;
    }
    let fingerprint = marker.fingerprint(mark);
    let is_same = |other: &Mark| marker.fingerprint(other) == fingerprint;
    if marker.handouts.iter().any(|handout| is_same(&handout.mark)) {
        Likeness::StartingCode
    } else if is_same(&Mark::of(marker.answer.clone(), Verdict::default())) {
        Likeness::OurAnswer
    } else {
        Likeness::Fingerprint(fingerprint)
    }
}

/// Nothing says which starting code was handed out, so work that is close to the gaps gets both.
fn changes(marker: &Marker, mark: &Mark) -> Vec<Diff> {
    let handouts = marker.handouts.iter().filter(|_| mark.was_marked());
    let diffs = handouts.map(|handout| Diff::new(handout.name, &handout.mark.code, &mark.code));
    let mut diffs: Vec<Diff> = diffs.collect();
    if let [plain, gapped] = &diffs[..]
        && gapped.changed * 2 >= plain.changed
    {
        diffs.pop();
    }
    diffs.retain(|diff| diff.changed > 0);
    diffs
}

/// Cuts each path that starts in one of the folders down to the part below it.
fn without_folders(mut text: String, folders: &[PathBuf]) -> String {
    let mut folders: Vec<&Path> = folders.iter().map(PathBuf::as_path).collect();
    folders.retain(|folder| folder.is_absolute() && folder.parent().is_some());
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.as_os_str().len()));
    for folder in folders {
        let folder = folder.to_string_lossy();
        let folder = folder.trim_end_matches(MAIN_SEPARATOR);
        for separator in ['/', MAIN_SEPARATOR] {
            text = text.replace(&format!("{folder}{separator}"), "…/");
        }
    }
    text
}

#[test]
fn feedback_names_no_folder_of_the_teachers() {
    let home = std::path::absolute("home").unwrap();
    let course = home.join("year 9").join("course");
    let text = format!("--> {}/kit.rs:3\n--> src/game.rs:4", course.display());
    assert_eq!(
        without_folders(text, &[home, course, "/".into(), "src".into()]),
        "--> …/kit.rs:3\n--> src/game.rs:4"
    );
}
