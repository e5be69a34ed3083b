//! Marks that a teacher could defend: one fault is charged once, and a doubt holds a mark back.

use engine::assignment::Assignment;
use engine::code::items::with_body;
use engine::folder::Files;
use engine::task::{checks, gaps};
use grid_games_marking::download::Work;
use grid_games_marking::marker::{Against, Marker};

use crate::{has, repo, step};

const GAME: &str = "src/game.rs";
const LEVEL: &str = "(1 + self.lines / LINES_PER_LEVEL).min(LAST_LEVEL)";

fn replaced(code: &Files, path: &str, old: &str, new: &str) -> Files {
    let text = str::from_utf8(&code[path]).unwrap();
    has(text, old);
    let mut code = code.clone();
    code.insert(path.into(), text.replace(old, new).into());
    code
}

fn with_bodies(code: &Files, bodies: &[(&str, &str)]) -> Files {
    let mut text = String::from_utf8(code[GAME].clone()).unwrap();
    for (function, body) in bodies {
        text = with_body(GAME, &text, function, body).unwrap();
    }
    let mut code = code.clone();
    code.insert(GAME.into(), text.into());
    code
}

#[test]
#[ignore = "builds a game many times"]
fn one_fault_is_charged_once_and_a_doubt_holds_the_mark_back() {
    let repo = &repo();
    let assignment = Assignment::new(repo, step("tetris_step4"), None).unwrap();
    let mut marker = Marker::new(repo, &assignment, Against::Ours).unwrap();
    let ours = &assignment.answer(repo).unwrap();
    let edited = |old, new| Work::from(replaced(ours, GAME, old, new));
    let next = Assignment::new(repo, step("tetris_step5"), None).unwrap();
    let variant = repo.path("book/tasks/tetris/variant");
    let variant = Assignment::new(repo, step("tetris_step4"), Some(&variant)).unwrap();
    let carrying = |assignment: &Assignment| Work {
        checks: checks::files(&assignment.checks).unwrap(),
        ..Work::from(ours.clone())
    };
    let unfinished = with_bodies(ours, &[("add_points", "todo!()")]);
    let by_rote = [
        (
            "level",
            "match self.lines { 10 | 12 | 19 => 2, 20 | 21 | 25 => 3, 30 => 4, 40 => 5, 50 => 6, \
             60 => 7, 70 => 8, 80 => 9, 90 => 10, 100 => 11, 110 => 12, 120 => 13, \
             130 | 139 => 14, 140 | 150 | 200 | 1000 => 15, _ => 1 }",
        ),
        (
            "seconds_per_row",
            "match self.lines { 10 => 0.793, 40 => 0.355, 70 => 0.135, _ => 1.0 }",
        ),
        (
            "add_points",
            "self.score = match (self.score, points) { (0, 100) => 100, (0, 300) => 300, \
             (0, 500) => 500, (0, 800) => 800, (50, 200) => 250, (500, 1) => 501, \
             (0, 1) => 1, (1, 1) => 2, (2, 1) => 3, (3, 1) => 4, _ => self.score };",
        ),
    ];

    // The work, the range for its mark out of 10, how its feedback opens, and its doubt.
    let cases = [
        (carrying(&assignment), 10.0..=10.0, "How the mark", ""),
        (
            assignment.starting_code(repo, true).unwrap().into(),
            0.0..=0.0,
            "`Game::level`, in src/game.rs, is still as it was handed out.",
            "",
        ),
        (
            edited("(1 + self.lines", "(self.lines"),
            6.0..=9.0,
            "`Game::level`, in src/game.rs, is wrong.",
            "",
        ),
        (
            unfinished.clone().into(),
            4.5..=7.5,
            "`add_points`, in src/game.rs, is not finished.",
            "",
        ),
        (
            edited("self.level() - 1;", "self.level() - 1"),
            8.5..=8.5,
            "Your code does not compile as it is.",
            "",
        ),
        (
            replaced(ours, "src/settings.rs", "500, 800", "500, 700").into(),
            7.0..=9.5,
            "There is a fault outside the functions",
            "",
        ),
        (
            with_bodies(ours, &by_rote).into(),
            0.0..=3.5,
            "`Game::level`, in src/game.rs, lists answers for some cases",
            "seems to answer by rote",
        ),
        (
            next.starting_code(repo, true).unwrap().into(),
            0.0..=0.0,
            "This is the handout of tetris_step5, unchanged.",
            "Wrong step?",
        ),
        (
            edited(LEVEL, "itertools::max([1]).unwrap()"),
            6.0..=6.0,
            "`Game::level`, in src/game.rs, does not compile.",
            "without `itertools`",
        ),
        (
            edited(LEVEL, "if { level"),
            0.0..=7.0,
            "",
            "It does not compile",
        ),
        (carrying(&variant), 10.0..=10.0, "", "Other checks?"),
    ];
    let marks = engine::jobs::map(2, &cases, |case| marker.mark(Ok(case.0.clone()))).unwrap();
    let mut feedback = Vec::new();
    for ((_, range, opening, doubt), mark) in cases.iter().zip(&marks) {
        let text = marker.feedback(mark, Some(10.0));
        let given = (marker.share(mark).unwrap() * 1000.0).round() / 100.0;
        println!("{given} {:?}\n{text}", mark.doubts);
        assert!(range.contains(&given), "{given} is not in {range:?}");
        assert!(text.starts_with(opening), "{text}");
        has(&text, &format!(" {given} of 10  In all\n"));
        assert!(!text.contains("course diff"), "{text}");
        assert_eq!(mark.doubts.is_empty(), doubt.is_empty());
        has(&mark.doubts.concat(), doubt);
        feedback.push(text);
    }
    has(&feedback[2], "3.33 of 3.33  seconds_per_row: right");
    has(&marks[4].summary(42), "42 of 42 with the compiler's fix");
    has(&feedback[4], "+ let levels_up = self.level() - 1;");

    let weigh = |name: &str| [(name.to_owned(), 2.0)];
    let mistyped = marker.set_weights(&weigh("add_point")).unwrap_err();
    has(&mistyped.to_string(), "add_points");
    marker.set_weights(&weigh("add_points")).unwrap();
    has(&marker.describe_parts(), "add_points=2");
    let mark = marker.mark(Ok(unfinished.into())).unwrap();
    assert_eq!(marker.share(&mark), Some(0.45));
}

#[test]
#[ignore = "builds a game several times"]
fn an_empty_function_that_no_check_tests_is_not_called_right() {
    let repo = &repo();
    let assignment = Assignment::new(repo, step("block_slide_step1"), None).unwrap();
    let marker = Marker::new(repo, &assignment, Against::Ours).unwrap();
    let ours = assignment.answer(repo).unwrap();
    let gaps = &assignment.task.gaps;
    let x_of = gaps.iter().position(|gap| gap.item == "x_of").unwrap();
    let untouched = gaps::make(ours.clone(), &gaps[x_of..=x_of]).unwrap();
    let todo = replaced(
        &ours,
        "src/board.rs",
        "LEFT + col as f32 * SQUARE",
        "todo!()",
    );

    for work in [&untouched, &todo] {
        let mark = marker.mark(Ok(work.clone().into())).unwrap();
        let feedback = marker.feedback(&mark, Some(10.0));
        assert!(mark.is_right(), "{feedback}");
        assert_eq!(marker.share(&mark), Some(0.75));
        has(&feedback, "`x_of`, in src/board.rs, is not written yet");
        has(&feedback, "y_of: right");
        has(&mark.doubts.concat(), "`x_of`");
    }

    let teachers = Marker::new(repo, &assignment, Against::Teachers(untouched.clone())).unwrap();
    for (marker, work) in [(marker, ours), (teachers, untouched)] {
        let mark = marker.mark(Ok(work.into())).unwrap();
        assert_eq!((marker.share(&mark), mark.doubts.len()), (Some(1.0), 0));
    }
}
