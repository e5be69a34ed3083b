//! Checks a whole chapter: it must show every change, with few enough lines between checkpoints.

use engine::checkpoint::Checkpoint;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::claim::Sight;
use engine::code::align::Mark;
use engine::step::{BARE_WINDOW, Step};

use super::Fault;

/// Lines between two checkpoints.
const MAX_CHECKPOINT_LINES: usize = 50;
const MAX_MEDIAN_LINES: usize = 30;
const MAX_NOTES: usize = 2;
/// Lines of Rust, as `cargo course list` counts them.
const MAX_STEP_LINES: usize = 350;

pub fn faults(chapter: &Chapter) -> Vec<Fault> {
    let mut faults = unshown_changes(chapter);
    faults.extend(checkpoint_faults(chapter));
    faults.extend(step_faults(chapter));
    faults
}

/// The median of the lines that each checkpoint adds.
pub fn median(chapter: &Chapter) -> f32 {
    let mut sizes: Vec<usize> = chapter.checkpoints.iter().map(|it| it.added).collect();
    sizes.sort_unstable();
    match sizes.len() {
        0 => 0.0,
        count => (sizes[(count - 1) / 2] + sizes[count / 2]) as f32 / 2.0,
    }
}

fn checkpoint_faults(chapter: &Chapter) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut previous_only_compiles = false;
    let mut files = &chapter.before;
    for checkpoint in &chapter.checkpoints {
        let mut fault = |message: String| {
            let message = format!("checkpoint {} {message}", checkpoint.number);
            faults.push(Fault::new(checkpoint.place(), message));
        };
        let Checkpoint { added, notes, .. } = *checkpoint;
        if added > MAX_CHECKPOINT_LINES {
            fault(format!(
                "adds {added} lines, and the maximum is {MAX_CHECKPOINT_LINES}"
            ));
        }
        if notes > MAX_NOTES {
            fault(format!(
                "follows {notes} notes, and the maximum is {MAX_NOTES}"
            ));
        }
        if checkpoint.files == *files {
            fault("changes nothing".into());
        }
        let only_compiles = matches!(checkpoint.claim.sight, Sight::Compiles);
        if only_compiles && previous_only_compiles {
            fault("has nothing new to see, and neither has the checkpoint before it".into());
        }
        previous_only_compiles = only_compiles;
        files = &checkpoint.files;
    }
    for (entry, listing) in chapter.listings() {
        let mut edits = listing.edits.iter();
        let is_typed = edits.any(|edit| !chapter.is_supplied(&edit.path));
        let is_change = is_typed || !listing.binaries.is_empty();
        if is_change && listing.checkpoint > chapter.checkpoints.len() {
            let message = "no checkpoint follows this change; the last must be the finished step";
            faults.push(Fault::new(entry.place(), message));
        }
    }
    faults
}

fn step_faults(chapter: &Chapter) -> Vec<Fault> {
    let step = chapter.step;
    let mut faults = Vec::new();
    let mut fault = |page: &str, message: String| {
        faults.push(Fault::new(format!("book/src/{page}"), message));
    };
    let course = step.game.map_or("On your own", |game| game.title());
    let start = format!("# {course} {}: ", step.number);
    for (page, heading) in &chapter.pages {
        if !heading.starts_with(&start) {
            let message = format!("its heading should name its step: `{start}TITLE`");
            fault(page, message);
        }
    }
    let median = median(chapter);
    let size = chapter.size;
    if median > MAX_MEDIAN_LINES as f32 {
        let message = format!(
            "the median checkpoint adds {median} lines, and the maximum is {MAX_MEDIAN_LINES}"
        );
        fault(&step.chapter(), message);
    }
    for gap in chapter.gaps.iter().filter(|gap| gap.turn.is_some()) {
        let message = format!(
            "no `turn` asks for `{}`, which has a `[gap.turn]`",
            gap.item
        );
        fault(&step.chapter(), message);
    }
    if size > MAX_STEP_LINES {
        let message = format!(
            "{} adds {size} lines, and the maximum is {MAX_STEP_LINES}",
            step.name()
        );
        fault(&step.chapter(), message);
    }
    faults
}

/// A fault for each item that the step changes and its chapter has not shown.
fn unshown_changes(chapter: &Chapter) -> Vec<Fault> {
    let step = chapter.step;
    let page = format!("book/src/{}", step.chapter());
    let before = step.previous().map(Step::folder);
    let before = before.unwrap_or(step.game.map_or("cargo new", |_| BARE_WINDOW).into());
    let mut faults = Vec::new();
    for file in chapter.changes.files.values() {
        let or_fold = if chapter.is_supplied(&file.path) {
            ", or end the chapter with {{#rest}}"
        } else {
            ""
        };
        for item in file.pending() {
            let remedy = file.directive(&item.name);
            let unshown = |folder: &str, verb| Fault {
                place: format!("{folder}/{}:{}", file.path, item.row.line + 1),
                message: format!(
                    "{} {verb} this line, and {page} does not show it. Add {remedy}{or_fold}",
                    step.name()
                ),
            };
            faults.push(match item.row.mark {
                Mark::Removed if file.is_rewritten => Fault {
                    place: page.clone(),
                    message: format!(
                        "the reader is left with `{}`, which the step does not have. Add {remedy}",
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
        message: format!("{page} does not give the reader this file. Add {{{{#diff {path}}}}}"),
    }));
    faults
}
