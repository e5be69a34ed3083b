//! Answers such as a class hands in, each with a fair mark that was given before it was ever run.
//! The answers and the marks are a model's.

use engine::assignment::Assignment;
use engine::code::replacement::{self, Replacement};
use engine::folder::Files;
use grid_games_marking::marker::{Against, Marker};
use serde::Deserialize;

use crate::repo;

const FOLDER: &str = "tests/fixtures/marking";
/// In marks out of 10.
const MAX_DIFFERENCE: f64 = 1.5;

/// The format of an answer's TOML file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    /// Out of 10.
    fair: f64,
    base: Base,
    /// These are made first.
    #[serde(default)]
    body: Vec<Replacement>,
    #[serde(default)]
    edit: Vec<Replacement>,
}

/// The code that the edits are made to.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Base {
    Answer,
    Previous,
}

/// The steps that have answers.
fn assignments() -> Vec<Assignment> {
    let repo = &repo();
    let steps = repo.games().into_iter().flat_map(|game| game.steps());
    let steps = steps.filter(|step| repo.path(FOLDER).join(step.name()).is_dir());
    steps
        .map(|step| Assignment::new(repo, step, None).unwrap())
        .collect()
}

/// The name, the fair mark and the code of each answer to an assignment.
fn answers(assignment: &Assignment) -> Vec<(String, f64, Files)> {
    let repo = &repo();
    let folder = format!("{FOLDER}/{}", assignment.subject.name());
    let load = |name: String| {
        let answer: Answer = repo.read_toml(&format!("{folder}/{name}.toml")).unwrap();
        let base = match answer.base {
            Base::Answer => assignment.answer(repo),
            Base::Previous => assignment.starting_code(repo, false),
        };
        let code = replacement::apply(base.unwrap(), &[answer.body, answer.edit].concat());
        let code = code.expect(&name);
        (name, answer.fair, code)
    };
    repo.names(&folder, "toml").into_iter().map(load).collect()
}

#[test]
fn all_forty_answers_still_apply() {
    assert_eq!(assignments().iter().flat_map(answers).count(), 40);
}

#[test]
#[ignore = "takes minutes; reference/figures.md has the command"]
fn nine_marks_in_ten_are_near_the_fair_one_or_held_back() {
    let repo = &repo();
    let mut near = 0;
    let mut held = 0;
    let mut far = 0;
    let mut right_but_marked_down = Vec::new();
    for assignment in assignments() {
        let name = assignment.subject.name();
        let marker = Marker::new(repo, &assignment, Against::Ours).unwrap();
        let answers = answers(&assignment);
        let marks = engine::jobs::map(2, &answers, |it| marker.mark(Ok(it.2.clone().into())));
        for ((answer, fair, _), mark) in answers.into_iter().zip(marks.unwrap()) {
            let given = 10.0 * marker.share(&mark).unwrap();
            println!(
                "{name}/{answer}: fair {fair}, given {given:.2} {:?}",
                mark.doubts
            );
            if !mark.doubts.is_empty() {
                held += 1;
            } else if (given - fair).abs() <= MAX_DIFFERENCE {
                near += 1;
            } else {
                far += 1;
                println!("{}", mark.score.unwrap().table(10.0));
            }
            if fair == 10.0 && given < 10.0 {
                right_but_marked_down.push(answer);
            }
        }
    }
    println!("{near} near, {held} held back, {far} far");
    assert_eq!(right_but_marked_down, [""; 0]);
    assert!(far * 10 <= near + held + far);
}
