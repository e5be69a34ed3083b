//! The words that only the terminal uses: its keys, its links, and the state of the window.

use engine::lesson::advice;
use engine::lesson::route::Place;
use engine::lesson::standing::{Finding, Live, Standing};
use engine::lesson::{Lesson, Work};
use engine::project::progress::Way;
use engine::repo::Repo;
use scene::protocol::Report;

use super::mode::Question;
use super::window::Event;

pub const UNDO: &str = "Press u to get your own work back, or Esc to dismiss this notice.";
pub const DISMISS: &str = "Press Esc to dismiss this notice.";
const HELP: &str = "\
h  a hint, and then another        c  catch up: take our code (it asks first)
d  compare your code with ours     n  go on to the next step
p  play the failing scene          u  undo the last c or n
g  begin a new game                y  say that a checkpoint looks right
w  open the window again           o  all that the game has printed
Up, Down, Space  scroll            Esc  close a page or a notice
q  quit, and close the windows     ?  this page";
const EXERCISE_HELP: &str = "\
h  a hint, and then more help      c  take our answer (it asks first)
d  see what you have changed       n  go on to the next exercise, or skip this
r  begin this exercise again       u  undo the last c or r
Up, Down, Space  scroll            Esc  close a page or a notice
q  quit                            ?  this page";

const BUILT_BOOK: &str = "book/book";

pub fn help(lesson: &Lesson) -> &'static str {
    if lesson.exercise().is_some() {
        EXERCISE_HELP
    } else {
        HELP
    }
}

pub fn keys(lesson: &Lesson, has_window: bool) -> String {
    if lesson.exercise().is_some() {
        return "h hint   n next, or skip   r reset   c our answer   ? keys   q quit".into();
    }
    let play = if has_window { "p play rule   " } else { "" };
    format!("h hint   d difference   {play}c catch up   n next   ? keys   q quit")
}

pub fn question(question: &Question) -> String {
    let yes = question.yes;
    let answers = if question.is_yes_chosen {
        format!("   No     > {yes} <")
    } else {
        format!(" > No <     {yes}")
    };
    format!(
        "{}\n{answers}     (choose with the arrow keys, then press Enter)",
        question.text
    )
}

pub fn goal_name(lesson: &Lesson, checkpoint: Option<usize>) -> String {
    match (checkpoint, lesson.step()) {
        (Some(number), _) => format!("checkpoint {number}"),
        (None, Some(_)) => "this step".into(),
        (None, None) if lesson.exercise().is_some() => "this exercise".into(),
        (None, None) => "this challenge".into(),
    }
}

/// Advice on a compile error, or else which key to press next.
pub fn advice(lesson: &Lesson, standing: &Standing) -> String {
    let text = match standing.finding() {
        Finding::CompileError(_) => {
            let advice = standing.advice.as_ref();
            return advice.map_or(String::new(), |it| format!("Advice: {}", it.text));
        }
        _ if standing.open_turn().is_some_and(|it| !it.is_attempted) => {
            "The book has an example. Write it in any way that works, and save. For help, press h."
        }
        Finding::Unmet(_) => {
            "Keep typing, or press d to compare. If you wrote it your own way, and your game does \
             what the book shows there, press y."
        }
        Finding::Warnings | Finding::Done if lesson.exercise().is_some() => {
            match lesson.ensure_next() {
                Ok(()) => "Press n for the next exercise.",
                Err(_) => "That is the last of these exercises. Press q to quit.",
            }
        }
        Finding::Warnings if matches!(lesson.work, Work::Started(..)) && standing.is_finished() => {
            "Fix it and save, or press n to go on anyway."
        }
        Finding::Unverified | Finding::Done if lesson.next_step().is_ok() => {
            "When you are happy with it, press n to go on."
        }
        Finding::NoTask if lesson.step().is_some() => "Now break it: change something, and save.",
        Finding::NoTask => "Change something, and save.",
        _ => "",
    };
    text.into()
}

/// The state that an event puts the live game in, and a line for the foot of the screen.
pub fn window_event(event: &Event) -> Option<(Option<Live>, String)> {
    let stopped = |text: String| {
        let first_line = text.lines().next().unwrap_or_default().to_owned();
        (Some(Live::Stopped(text)), first_line)
    };
    Some(match event {
        Event::Reported(Report::Ready(0)) => {
            (Some(Live::Running), "The window has a new game.".into())
        }
        Event::Reported(Report::Ready(tick)) => (
            Some(Live::Running),
            format!("The window is back at tick {tick}, and waits for you."),
        ),
        Event::Reported(Report::Panicked(panic)) => stopped(format!(
            "The game panicked at {}:{}, in tick {}.\n    {}",
            panic.file, panic.line, panic.tick, panic.message
        )),
        Event::Stuck(place) => {
            let text = format!("The game got stuck {place}");
            stopped(format!(
                "{}, and was stopped.\nLook for a loop that never ends.",
                text.trim_end()
            ))
        }
        Event::Crashed(why) => stopped(format!("The game crashed: {why}.")),
        Event::Reported(Report::Refused(problem)) => (
            Some(Live::Running),
            format!(
                "The new code cannot replay your last game: {}. Press g for a new game.",
                problem.cause
            ),
        ),
        Event::Reported(Report::Failed(why)) => (
            Some(Live::NotShown),
            format!("error: {why}\nWith no display, `learn --no-window` only builds and checks."),
        ),
        Event::Closed => (
            None,
            "The window is closed. It comes back when you save, or press w.".into(),
        ),
        Event::Reported(_) | Event::Printed(_) => return None,
    })
}

/// The step, and a `#` for each checkpoint that is ticked.
pub fn title(lesson: &Lesson, place: Option<&Place>) -> String {
    let Some(place) = place else {
        return lesson.title();
    };
    let is_ticked = |number| place.bookmark.ticked.contains(&number);
    let ticks = (1..=place.total).map(|number| if is_ticked(number) { '#' } else { '.' });
    let ticks: String = ticks.collect();
    let Place { goal, total, .. } = place;
    format!(
        "[{ticks}] checkpoint {goal} of {total}.  {}",
        lesson.title()
    )
}

/// What to edit and what to read.
pub fn links(
    repo: &Repo,
    lesson: &Lesson,
    place: Option<&Place>,
    standing: Option<&Standing>,
) -> String {
    let code = lesson.exercise().map_or("src".into(), |it| it.path());
    let mut text = format!("Edit: {}", lesson.dir.join(code).display());
    match lesson.work {
        Work::Started(_, Way::Gaps) => text += "   (the gaps are marked TODO)",
        Work::Started(_, Way::Task) => text += "   (the task is in README.md, above it)",
        _ => {}
    }
    let (mut page, mut anchor) = lesson.page();
    if let Some(standing) =
        standing.filter(|it| it.verdict.first_error().is_some() && lesson.exercise().is_none())
    {
        page = advice::PAGE.into();
        anchor = standing.advice.as_ref().and_then(|it| it.anchor.clone());
    } else if let Some((route, place)) = lesson.route.as_ref().zip(place) {
        // What is to be typed next begins where the checkpoint before it ends.
        let (before, rest) = route.checkpoints.split_at(place.goal - 1);
        page = rest[0].page.clone();
        anchor = before
            .last()
            .filter(|it| it.page == page)
            .map(|it| it.anchor());
    }
    text += &format!("\nRead: {}", address(repo, &page));
    if let Some(anchor) = anchor {
        text += &format!("#{anchor}");
    }
    if !repo.path(BUILT_BOOK).is_dir() {
        text += "   (after `mdbook serve book`)";
    }
    text
}

/// The address that `mdbook serve` gives a page. Once the book is built, its file needs no server.
fn address(repo: &Repo, page: &str) -> String {
    let page = page.replace(".md", ".html");
    let file = repo.path(BUILT_BOOK).join(&page);
    if !file.is_file() {
        return format!("http://localhost:3000/{page}");
    }
    let path = file.display().to_string().replace('\\', "/");
    let path = path
        .replace('%', "%25")
        .replace(' ', "%20")
        .replace('#', "%23");
    format!("file:///{}", path.trim_start_matches('/'))
}
