//! What a chapter as a whole must do: show every change, in stretches that a beginner can manage.

use course::checkpoint::chapter::Chapter;
use course::checkpoint::claim::Sight;
use course::code::align::Mark;
use course::step::{BARE_WINDOW, Step};

use super::Fault;

/// Lines between two checkpoints.
const LONGEST_STRETCH: usize = 50;
const MEDIAN_STRETCH: usize = 30;
const MOST_NOTES: usize = 2;
/// Lines of Rust, as `cargo course list` counts them.
const LONGEST_STEP: usize = 350;

pub fn faults(chapter: &Chapter) -> Vec<Fault> {
    let mut faults = unshown(chapter);
    faults.extend(stretches(chapter));
    faults.extend(whole(chapter));
    faults
}

/// The middle size of a stretch, or the mean of the middle two.
pub fn median(chapter: &Chapter) -> f32 {
    let mut sizes: Vec<usize> = chapter.checkpoints.iter().map(|it| it.added).collect();
    sizes.sort_unstable();
    match sizes.len() {
        0 => 0.0,
        count => (sizes[(count - 1) / 2] + sizes[count / 2]) as f32 / 2.0,
    }
}

fn stretches(chapter: &Chapter) -> Vec<Fault> {
    let mut faults = Vec::new();
    let (mut was_blind, mut files) = (false, &chapter.before);
    for checkpoint in &chapter.checkpoints {
        let mut fault = |message: String| {
            faults.push(Fault {
                place: checkpoint.place(),
                message: format!("checkpoint {} {message}", checkpoint.number),
            })
        };
        let (added, notes) = (checkpoint.added, checkpoint.notes);
        if added > LONGEST_STRETCH {
            fault(format!(
                "adds {added} lines, and the most is {LONGEST_STRETCH}"
            ));
        }
        if notes > MOST_NOTES {
            fault(format!(
                "follows {notes} notes, and the most is {MOST_NOTES}"
            ));
        }
        if checkpoint.files == *files {
            fault("changes nothing".into());
        }
        let is_blind = matches!(checkpoint.claim.sight, Sight::Compiles);
        if is_blind && was_blind {
            fault("has nothing new to see, and nor has the one before".into());
        }
        (was_blind, files) = (is_blind, &checkpoint.files);
    }
    for (entry, listing) in chapter.listings() {
        let is_typed = listing
            .edits
            .iter()
            .any(|edit| !chapter.is_supplied(&edit.path));
        if listing.checkpoint > chapter.checkpoints.len()
            && (is_typed || !listing.binaries.is_empty())
        {
            faults.push(Fault {
                place: entry.place(),
                message: "no checkpoint follows this change; the last must be the finished step"
                    .into(),
            });
        }
    }
    faults
}

fn whole(chapter: &Chapter) -> Vec<Fault> {
    let (step, mut faults) = (chapter.step, Vec::new());
    let mut fault = |page: &str, message: String| {
        let place = format!("book/src/{page}");
        faults.push(Fault { place, message })
    };
    let course = step.game.map_or("On your own", |game| game.title());
    let start = format!("# {course} {}: ", step.number);
    for (page, heading) in &chapter.pages {
        if !heading.starts_with(&start) {
            fault(
                page,
                format!("its heading should name its step: `{start}TITLE`"),
            );
        }
    }
    let (median, size) = (median(chapter), chapter.size);
    if median > MEDIAN_STRETCH as f32 {
        let message =
            format!("the median checkpoint adds {median} lines, and the most is {MEDIAN_STRETCH}");
        fault(&step.chapter(), message);
    }
    if size > LONGEST_STEP {
        let message = format!(
            "{} adds {size} lines, and the most is {LONGEST_STEP}",
            step.name()
        );
        fault(&step.chapter(), message);
    }
    faults
}

/// A fault for each item that the step changes and its chapter has not shown.
fn unshown(chapter: &Chapter) -> Vec<Fault> {
    let (step, page) = (chapter.step, format!("book/src/{}", chapter.step.chapter()));
    let before = step.previous().map(Step::folder);
    let before = before.unwrap_or(step.game.map_or("cargo new", |_| BARE_WINDOW).into());
    let mut faults = Vec::new();
    for file in chapter.changes.files.values() {
        let or_fold = match chapter.is_supplied(&file.path) {
            true => ", or end the chapter with {{#rest}}",
            false => "",
        };
        for item in file.pending() {
            let cure = file.directive(&item.name);
            let unshown = |folder: &str, verb| Fault {
                place: format!("{folder}/{}:{}", file.path, item.row.line + 1),
                message: format!(
                    "{} {verb} this line, and {page} does not show it. Add {cure}{or_fold}",
                    step.name()
                ),
            };
            faults.push(match item.row.mark {
                Mark::Removed if file.is_rewritten => Fault {
                    place: page.clone(),
                    message: format!(
                        "the reader is left with `{}`, which the step does not have. Add {cure}",
                        file.old.lines[item.row.line].trim()
                    ),
                },
                Mark::Removed => unshown(&before, "removes"),
                _ => unshown(&step.folder(), "adds"),
            });
        }
    }
    faults.extend(chapter.changes.binaries.iter().map(|path| Fault {
        place: format!("{}/{path}", step.folder()),
        message: format!("{page} does not hand this file over. Add {{{{#diff {path}}}}}"),
    }));
    faults
}
