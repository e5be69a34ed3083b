//! The words for a compiler error, a verdict and a place in the course.

use checker::report::wrap;

use super::screen::Screen;
use crate::cargo::Diagnostic;
use crate::learn::advice;
use crate::learn::lesson::{Lesson, Work};
use crate::learn::position::Position;
use crate::learn::progress::Way;
use crate::learn::verdict::Verdict;
use crate::names::count;
use crate::repo::Repo;

const BOLD: &str = "1";
const RED: &str = "1;31";
const GREEN: &str = "1;32";

pub fn compiler_error(repo: &Repo, error: &Diagnostic, screen: &Screen) -> String {
    let (first, rest) = error.text.split_once('\n').unwrap_or((&error.text, ""));
    let mut text = format!("{}\n{rest}\n\n", screen.paint(RED, first));
    let Some(advice) = advice::on(repo, error) else {
        let more = error
            .code
            .as_ref()
            .map(|code| format!("`rustc --explain {code}` says more. "));
        return format!(
            "{text}{}How to read an error:\n{}",
            more.unwrap_or_default(),
            link(repo, advice::PAGE, "")
        );
    };
    text += &screen.paint(
        BOLD,
        &format!("When the compiler says no: {}", advice.heading),
    );
    text += &format!(
        "\n{} has the example that this explains.\n",
        link(repo, advice::PAGE, &advice.anchor)
    );
    text + &String::from_iter(advice.paragraphs.iter().map(|it| format!("\n{}", wrap(it))))
}

pub fn verdict(lesson: &Lesson, verdict: &Verdict, screen: &Screen) -> String {
    let tally = format!("Rules that hold: {} of {}.", verdict.held(), verdict.due);
    let tally = format!("{tally}\n{}", lesson.set_aside())
        .trim_end()
        .to_owned();
    if let Some((check, ruling)) = verdict.first_failure() {
        let failure = lesson.evidence(check, ruling);
        let (first, rest) = failure.split_once('\n').unwrap_or((&failure, ""));
        return format!(
            "{}\n{}\n\n{tally}",
            screen.paint(RED, first),
            rest.trim_end()
        );
    }
    let mut text = screen.paint(
        GREEN,
        if verdict.due > 0 {
            &tally
        } else {
            "It builds."
        },
    );
    if verdict.later > 0 {
        text += &format!(
            " Still to come in this step: {}.",
            count(verdict.later, "rule")
        );
    }
    text += "\n\n";
    if let Some(position) = verdict.position.filter(|_| !verdict.is_finished(lesson)) {
        let goal = lesson.goal(position, true);
        return text
            + &wrap(
                &match position.missing * usize::from(position.done(true) < position.checkpoint) {
                    0 => format!(
                        "Read on, and type as far as checkpoint {}: {}.",
                        goal.number, goal.aim
                    ),
                    missing => format!(
                        "Checkpoint {}: {}. Your code differs from the book's in {}, which may be on purpose. \
                 Press d to see, or read on.",
                        goal.number,
                        goal.aim,
                        count(missing, "line")
                    ),
                },
            );
    }
    text + match lesson.work {
        Work::Started(..) if verdict.due == 0 && verdict.position.is_none() => {
            "No rule can see this step. Look at the window, and press n when you have done it."
        }
        Work::Started(..) => {
            "Well done! Play it, to judge the look and feel. Then press n to go on."
        }
        Work::Step(_) => "Now break it: change something, and save.",
        Work::Own => "Change something, and save.",
    }
}

/// Where the learner is, what to edit and what to read.
pub fn place(
    repo: &Repo,
    lesson: &Lesson,
    position: Option<Position>,
    is_sound: bool,
    screen: &Screen,
) -> String {
    let mut text = screen.paint(BOLD, &lesson.title());
    let mut page = lesson.step().map(|step| (step.chapter(), String::new()));
    if let Some(position) = position {
        let all = lesson.checkpoints.len();
        let done = position.done(is_sound);
        text += &format!(
            "   [{}{}] {done} of {all} checkpoints",
            "#".repeat(done),
            ".".repeat(all - done)
        );
        // What is to be typed next begins where the last checkpoint ends.
        let goal = &lesson.goal(position, is_sound).page;
        let last = lesson.checkpoints[..done]
            .last()
            .filter(|last| last.page == *goal);
        page = Some((
            goal.clone(),
            last.map(|last| last.anchor()).unwrap_or_default(),
        ));
    }
    text += &format!("\nEdit: {}", lesson.dir.join("src").display());
    match lesson.work {
        Work::Started(_, Way::Gaps) => text += "   (the gaps are marked TODO)",
        Work::Started(_, Way::Task) => text += "   (the task is in README.md, above it)",
        _ => {}
    }
    let (page, anchor) = page.unwrap_or(("kit/your-game.md".into(), String::new()));
    text += &format!("\nRead: {}", link(repo, &page, &anchor));
    if !repo.path(BUILT).is_dir() {
        text += "   (after `mdbook serve book`)";
    }
    text
}

pub fn keys(has_window: bool, screen: &Screen) -> String {
    let all = [
        ("h", "hint"),
        ("p", "play rule"),
        ("g", "new game"),
        ("d", "difference"),
        ("c", "catch up"),
        ("n", "next"),
        ("q", "quit"),
    ];
    let offered = all
        .iter()
        .filter(|(key, _)| has_window || !["p", "g"].contains(key));
    Vec::from_iter(offered.map(|(key, what)| format!("{} {what}", screen.paint("1;33", key))))
        .join("   ")
}

const BUILT: &str = "book/book";

/// The address that `mdbook serve` gives a page. Once the book is built, its file needs no server.
fn link(repo: &Repo, page: &str, anchor: &str) -> String {
    let page = page.replace(".md", ".html");
    let file = repo.path(BUILT).join(&page);
    let address = match file.is_file() {
        true => {
            let path = file.display().to_string().replace('\\', "/");
            let path = path
                .replace('%', "%25")
                .replace(' ', "%20")
                .replace('#', "%23");
            format!("file:///{}", path.trim_start_matches('/'))
        }
        false => format!("http://localhost:3000/{page}"),
    };
    if anchor.is_empty() {
        address
    } else {
        format!("{address}#{anchor}")
    }
}
