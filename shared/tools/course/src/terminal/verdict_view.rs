//! Puts the standing, and the learner's place, into the parts of the screen.

use checker::report::indent;
use engine::done::Record;
use engine::lesson::standing::Standing;
use engine::lesson::summary::Tone;

use super::layout::{Part, styled};
use super::{Session, wording};
use crate::console::Style;

/// The spaces between two columns of code.
const GUTTER: usize = 3;

impl Session<'_> {
    pub(super) fn take_standing(&mut self, standing: Standing) {
        // In a folder that cannot be written to, the place is found afresh each time.
        let _ = self.lesson.remember(self.repo, &standing);
        if let Some(review) = &standing.review {
            let code = side_by_side(&review.theirs, &review.ours, self.screen.width());
            let text = format!("{code}\n{}\n\n{}", review.why, review.clippy);
            let mut heading = review.heading.clone();
            if self.lesson.exercise().is_some() {
                heading += " Press n for the next exercise.";
            }
            self.open_page(&heading, styled(&text, Style::Plain));
        }
        self.standing = Some(standing);
    }

    pub(super) fn show_standing(&mut self) {
        let Some(standing) = &mut self.standing else {
            return;
        };
        standing.live = self.live.clone();
        self.place = standing.place.clone();
        let summary = self.lesson.summary(standing);
        let style = match summary.tone {
            Tone::Wrong => Style::Red,
            Tone::Neutral => Style::Bold,
            Tone::Right => Style::Green,
        };
        let advice = wording::advice(&self.lesson, standing);
        self.screen.show(Part::Headline, &summary.headline, style);
        self.screen
            .show(Part::Details, &summary.details, Style::Plain);
        self.screen.show(Part::Advice, &advice, Style::Cyan);
        let tally = format!(
            "{}\n{}",
            summary.tally,
            Record::of_course(self.repo).summary()
        );
        self.screen.show(Part::Tally, tally.trim(), Style::Plain);
        self.show_place();
    }

    /// Shows that a build is under way, or why there could be none.
    pub(super) fn show_instead_of_a_verdict(&mut self, text: &str, style: Style) {
        let (headline, details) = text.split_once('\n').unwrap_or((text, ""));
        self.screen.show(Part::Headline, headline, style);
        self.screen.show(Part::Details, details, Style::Plain);
        self.screen.show(Part::Advice, "", Style::Plain);
        self.screen.show(Part::Tally, "", Style::Plain);
    }

    /// Shows the place that was stored, until there is a verdict.
    pub(super) fn show_last_place(&mut self) {
        self.place = self.lesson.last_place().ok().flatten();
        self.show_place();
    }

    fn show_place(&mut self) {
        let place = self.place.as_ref();
        let title = wording::title(&self.lesson, place);
        let links = wording::links(self.repo, &self.lesson, place, self.standing.as_ref());
        self.screen.show(Part::Title, &title, Style::Bold);
        self.screen.show(Part::Links, &links, Style::Plain);
    }
}

/// The learner's code beside ours or, where that is too wide, above it.
fn side_by_side(theirs: &str, ours: &str, width: usize) -> String {
    let width_of = |text: &str| {
        text.lines()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
    };
    let left = format!("Yours:\n{}", indent(theirs));
    let right = format!("Ours:\n{}", indent(ours));
    let column = width_of(&left) + GUTTER;
    if column + width_of(&right) > width {
        return format!("{left}\n{right}");
    }
    let mut text = String::new();
    for row in 0..left.lines().count().max(right.lines().count()) {
        let [left, right] = [&left, &right].map(|it| it.lines().nth(row).unwrap_or_default());
        text += &format!("{left:column$}{right}\n");
    }
    text
}

#[test]
fn two_versions_stand_side_by_side_if_they_fit() {
    assert_eq!(
        side_by_side("a\nb", "c", 20),
        "Yours:   Ours:\n    a        c\n    b    \n"
    );
    assert_eq!(
        side_by_side("a", "c", 10),
        "Yours:\n    a\n\nOurs:\n    c\n"
    );
}
