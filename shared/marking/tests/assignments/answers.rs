//! Wrong answers, right answers written another way, and the teachers' variants.
//!
//! An answer's file names a `step`, and says `fails = RULE` ("unseen" if it passes every rule and
//! fails an unseen board), or that it `passes` "ours" or "variant".
//! Each `[[edit]]` is made as in the book's stored edits, and then any `rename = { OLD = "NEW" }`.

use course::assignment::{Assignment, DATA, only_src};
use course::data::Data;
use course::game::Game;
use course::step::Files;
use grid_games_author::experiment::edited;
use grid_games_marking::compiler::Compiler;
use grid_games_marking::mark::Mark;
use grid_games_marking::unseen::Unseen;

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

/// A complaint about each of a game's answers that is not judged as its file says.
fn misjudged(game: Game) -> Vec<String> {
    let (repo, mut faults) = (&repo(), Vec::new());
    let compiler = Compiler::new(repo, game).unwrap();
    let mut answers = answers(game);
    let task = |answer: &Answer| {
        let is_variant = answer.get("passes").as_deref() == Some("variant");
        (answer.get("step").unwrap(), is_variant)
    };
    answers.sort_by_key(|(_, answer)| task(answer));
    for answers in answers.chunk_by(|a, b| task(&a.1) == task(&b.1)) {
        let (name, is_variant) = task(&answers[0].1);
        let variant = repo.path(&format!("{DATA}/{}/variant", game.name()));
        let assignment =
            Assignment::new(repo, step(&name), is_variant.then_some(&variant)).unwrap();
        let fails_a_rule =
            |(_, answer): &(_, Answer)| answer.get("fails").is_some_and(|rule| rule != "unseen");
        let (ours, rules) = (assignment.answer(repo).unwrap(), &assignment.checks);
        let unseen = (!is_variant && !answers.iter().all(fails_a_rule))
            .then(|| Unseen::new(&assignment, compiler.build(&ours).unwrap()).unwrap());
        let mark = |code| Mark::new(code, &compiler, rules, unseen.as_ref()).unwrap();
        for (name, answer) in answers {
            let marked = mark(answer.code());
            let is_right = match answer.get("fails").as_deref() {
                None => marked.status() == "passed" && (is_variant || marked.unseen.is_some()),
                Some("unseen") => marked.unseen_failure().is_some(),
                Some(rule) => {
                    let broken = rules.iter().position(|check| check.name == rule);
                    !marked.verdicts().is_empty() && !marked.holds(broken.expect(rule))
                }
            };
            if !is_right {
                faults.push(crate::complaint(
                    &format!("{game:?} {name}"),
                    &marked,
                    rules,
                ));
            }
        }
        if is_variant {
            assert_eq!(mark(ours).status(), "failed");
        }
    }
    faults
}

#[test]
#[ignore = "builds every answer"]
fn wrong_answers_fail_on_their_rule_and_right_ones_pass() {
    let faults = std::thread::scope(|scope| {
        let games = repo().games().into_iter();
        let games = Vec::from_iter(games.map(|game| scope.spawn(move || misjudged(game))));
        Vec::from_iter(games.into_iter().flat_map(|game| game.join().unwrap()))
    });
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
