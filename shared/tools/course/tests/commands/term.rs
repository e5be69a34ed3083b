//! The ten-week plan agrees with the rest of the course.

use engine::challenge::Challenge;
use engine::subject::Subject;

use crate::support::{has, repo};

fn page(name: &str) -> String {
    repo()
        .read(&format!("book/src/teachers/{name}.md"))
        .unwrap()
}

/// One column of a table's numbered rows, of which there are this many.
fn column(page: &str, index: usize, rows: usize) -> Vec<&str> {
    let is_numbered = |line: &&str| {
        let rest = line.strip_prefix("| ");
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let lines = page.lines().filter(is_numbered).take(rows);
    let cells = lines.map(|line| line.split('|').nth(index + 1).unwrap());
    cells.map(str::trim).collect()
}

#[test]
fn the_plan_names_only_steps_challenges_and_topics_that_exist() {
    let term = page("term");
    let mut names = Vec::new();
    for code in term.split('`').skip(1).step_by(2) {
        match code.split(' ').collect::<Vec<_>>()[..] {
            ["cargo", "course", "start" | "grade" | "practise", name, ..] => names.push(name),
            ["Vec2" | "match" | "grade" | "target" | "my_exercises"] => {}
            [name] => names.push(name),
            _ => {}
        }
    }
    assert!(names.len() > 20, "{names:?}");
    for name in names {
        let is_topic = engine::exercise::Topic::exists(&repo(), name);
        assert!(is_topic || Subject::named(&repo(), name).is_ok(), "{name}");
    }
}

#[test]
fn the_plan_has_the_minutes_that_the_other_pages_estimate() {
    let term = page("term");
    let minutes = column(&term, 2, 7).join(", ");
    let minutes: Vec<&str> = minutes.split(", ").collect();
    assert_eq!(minutes[..15], column(&page("unit"), 3, 15));
    for (name, minutes) in ["block_slide_chain", "block_slide_undo"]
        .iter()
        .zip(&minutes[15..])
    {
        let challenge = Challenge::load(&repo(), name).unwrap();
        assert_eq!(challenge.description.minutes.to_string(), *minutes);
    }
    let steps = page("steps");
    for (number, minutes) in (1..).zip(&minutes[17..]) {
        let link = format!("../pop_drop/step{number}.md");
        let estimate = steps.lines().find(|line| line.contains(&link)).unwrap();
        has(estimate, &format!("** {minutes} minutes with gaps"));
    }
}
