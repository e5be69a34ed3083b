//! Wrong answers, right answers written another way, and the teachers' variants.
//!
//! An `.answer` file names a step, and says `fails: RULE`, `passes: ours` or `passes: variant`. Then
//! come edits to the step, as in the book's stored edits, and any `rename: OLD=NEW …` follows those.

use course::assignment::{Assignment, DATA, only_src};
use course::game::Game;
use course::step::Files;
use grid_games_author::experiment::replace;
use grid_games_marking::compiler::Compiler;
use grid_games_marking::mark::Mark;

use crate::{repo, step};

pub struct Answer {
    text: String,
}

impl Answer {
    pub fn load(game: Game, name: &str) -> Answer {
        let text = repo().read(&format!("{DATA}/{}/answers/{name}.answer", game.name()));
        Answer {
            text: text.unwrap(),
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.text
            .lines()
            .find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
    }

    pub fn code(&self) -> Files {
        let mut files = only_src(step(self.get("step").unwrap()).files(&repo()).unwrap());
        for edit in self.text.split("\n--- in ").skip(1) {
            let (file, edit) = edit.split_once('\n').unwrap();
            let (find, becomes) = edit.split_once("\n--- becomes").unwrap();
            let bytes = files.get_mut(&format!("src/{file}")).expect(file);
            let edited = replace(str::from_utf8(bytes).unwrap(), find, becomes.trim_end());
            *bytes = edited
                .unwrap_or_else(|why| panic!("{why}\n{}", self.text))
                .into();
        }
        for pair in self.get("rename").unwrap_or_default().split_whitespace() {
            let (old, new) = pair.split_once('=').unwrap();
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
    let names = repo().names(&format!("{DATA}/{}/answers", game.name()), "answer");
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
            let checks = (answer.get("passes") == Some("variant")).then_some(variant.as_path());
            let assignment =
                Assignment::new(repo, step(answer.get("step").unwrap()), checks).unwrap();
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
                        .expect(rule);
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
