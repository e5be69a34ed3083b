//! What a student is told: the cause, how the mark adds up, and then the whole verdict.

use checker::report::{Style, wrap_prose};

use crate::mark::Mark;

const WHOLE_GAME: &str = "The rest is how your game does as a whole. One fault can break many \
    rules there, so fix what is named above first.";

/// Without `out_of`, no mark is being given, and the sum is left out.
pub fn write(mark: &Mark, out_of: Option<f64>) -> String {
    // With no step named, nothing tells the student to compare their code with our answer.
    let style = Style {
        more_hints: "README.md has more hints.",
        ..Style::default()
    };
    let mut paragraphs = Vec::new();
    if let Some(repair) = &mark.repair {
        paragraphs.push(wrap_prose(&format!(
            "Your code does not compile as it is. The compiler suggests this fix, and it was \
             marked with the fix made:\n{}",
            repair.changes
        )));
    }
    if let Some(score) = &mark.score {
        paragraphs.extend(score.causes.iter().map(|cause| wrap_prose(cause)));
        if let Some(out_of) = out_of {
            paragraphs.push(format!("How the mark adds up:\n{}", score.table(out_of)));
        }
    }
    let notes = mark.notes.iter();
    paragraphs.extend(notes.map(|note| wrap_prose(&format!("{note}."))));
    if !mark.is_right() && mark.score.as_ref().is_some_and(|it| !it.causes.is_empty()) {
        paragraphs.push(wrap_prose(WHOLE_GAME));
    }
    paragraphs.push(mark.feedback(&style));
    if let Some(repair) = &mark.repair {
        paragraphs.push(format!(
            "With the fix made:\n\n{}",
            repair.verdict.findings(&style)
        ));
    }
    paragraphs.join("\n")
}
