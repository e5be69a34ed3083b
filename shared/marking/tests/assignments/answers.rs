//! Wrong answers, right answers written another way, and the teachers' variants.
//!
//! An answer's file names a `step`, and says `fails = RULE`, or that it `passes` "ours" or "variant".
//! Each `[[edit]]` is made as in the book's stored edits, and then any `rename = { OLD = "NEW" }`.

use course::assignment::{Assignment, DATA, only_src};
use course::data::Data;
use course::game::Game;
use course::step::Files;
use grid_games_author::experiment::edited;
use grid_games_marking::compiler::Compiler;
use grid_games_marking::mark::Mark;

use crate::{repo, step};

pub struct Answer(Data);

impl Answer {
    pub fn load(game: Game, name: &str) -> Answer {
        let path = format!("{DATA}/{}/answers/{name}.toml", game.name());
        let data = repo().data(&path).unwrap();
        data.allow(&["step", "fails", "passes", "rename", "edit"])
            .unwrap();
        Answer(data)
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.optional(key, Data::text).unwrap()
    }

    pub fn code(&self) -> Files {
        let step = step(&self.get("step").unwrap());
        let mut files = only_src(edited(&repo(), step, &self.0).unwrap());
        for (old, new) in &self.0.table("rename").unwrap().each(Data::text).unwrap() {
            for bytes in files.values_mut() {
                let is_break = |c: char| !c.is_alphanumeric() && c != '_';
                let words = str::from_utf8(bytes).unwrap().split_inclusive(is_break);
                let renamed = words.map(|word| match word.trim_end_matches(is_break) == old {
                    true => word.replacen(old, new, 1),
                    false => word.to_owned(),
                });
                *bytes = renamed.collect::<String>().into();
            }
        }
        files
    }
}

fn answers(game: Game) -> Vec<(String, Answer)> {
    let names = repo().names(&format!("{DATA}/{}/answers", game.name()), "toml");
    names
        .into_iter()
        .map(|name| (name.clone(), Answer::load(game, &name)))
        .collect()
}

#[test]
fn every_game_has_answers_that_still_apply() {
    for game in crate::repo().games() {
        let answers = answers(game);
        let count = |key, value: Option<&str>| {
            let values = answers.iter().filter_map(|(_, answer)| answer.get(key));
            values
                .filter(|found| value.is_none_or(|value| value == *found))
                .count()
        };
        assert!(count("fails", None) >= 3);
        assert!(count("passes", Some("ours")) >= 1);
        assert_eq!(count("passes", Some("variant")), 1);
        answers.iter().for_each(|(_, answer)| drop(answer.code()));
    }
}

#[test]
#[ignore = "builds every answer"]
fn wrong_answers_fail_on_their_rule_and_right_ones_pass() {
    let repo = &repo();
    let mut faults = Vec::new();
    for game in crate::repo().games() {
        let compiler = Compiler::new(repo, game).unwrap();
        let variant = repo.path(&format!("{DATA}/{}/variant", game.name()));
        for (name, answer) in answers(game) {
            let checks =
                (answer.get("passes").as_deref() == Some("variant")).then_some(variant.as_path());
            let assignment =
                Assignment::new(repo, step(&answer.get("step").unwrap()), checks).unwrap();
            let rules = &assignment.checks;
            let mark =
                |code| Mark::new(format!("{game:?} {name}"), Ok(code), &compiler, rules).unwrap();
            let marked = mark(answer.code());
            let is_right = match answer.get("fails") {
                None => marked.status() == "passed",
                Some(rule) => {
                    let broken = rules
                        .iter()
                        .position(|check| check.name == rule)
                        .expect(&rule);
                    !marked.verdicts().is_empty() && !marked.holds(broken)
                }
            };
            if !is_right {
                faults.push(crate::complaint(&marked, rules));
            }
            if checks.is_some() {
                assert_eq!(mark(assignment.answer(repo).unwrap()).status(), "failed");
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
