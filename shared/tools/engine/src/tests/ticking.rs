//! The learner's place, at every checkpoint of every chapter. Nothing is built: each verdict is
//! made from the stored record of which rules hold there.

use std::sync::Arc;

use checker::check::Check;
use checker::judge::{Outcome, Ruling};

use crate::checkpoint::claim::Sight;
use crate::diagnostic::Diagnostic;
use crate::lesson::route::Route;
use crate::project::progress::Bookmark;
use crate::repo::Repo;
use crate::task::checks;
use crate::verdict::Verdict;

fn verdict(checks: &Arc<[Check]>, held: &[String]) -> Verdict {
    let rulings = checks.iter().map(|check| Ruling {
        outcome: if held.contains(&check.name) {
            Outcome::Holds
        } else {
            Outcome::NotRun
        },
        printed: String::new(),
        seed: None,
    });
    Verdict {
        rulings: rulings.collect(),
        checks: checks.clone(),
        ..Verdict::default()
    }
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn a_checkpoint_is_ticked_by_its_own_code_and_by_nothing_less() {
    let repo = &Repo::find().unwrap();
    let mut faults = Vec::new();
    for step in repo.games().into_iter().flat_map(|game| game.steps()) {
        let route = Route::of(repo, step).unwrap();
        let checks = &checks::of_chapter(repo, step).unwrap().into();
        let last = route.checkpoints.len();
        let mut bookmark = None;
        let mut rules_before = Vec::new();
        for checkpoint in &route.checkpoints {
            let number = checkpoint.number;
            let code = route.code_at(number).unwrap();
            let mut verdict = verdict(checks, &checkpoint.rules);
            let mut expect = |is_so: bool, what: &str| {
                if !is_so {
                    faults.push(format!("{} {number}: {what}", step.name()));
                }
            };
            // The result of a turn's tests comes in the bookmark.
            let mut tested: Bookmark = bookmark.clone().unwrap_or_default();
            tested.step = step.name();
            tested
                .passed_turns
                .extend(route.turn_at(number).map(|_| number));
            let place = route.place(code, Some(tested.clone()), Some(&verdict));
            expect(
                place.bookmark.ticked == (1..=number).collect(),
                "typing it ticks it",
            );
            expect(place.goal == (number + 1).min(last), "the next is the goal");
            expect(place.unmet.is_none(), "nothing is missing");
            // With no bookmark, only the tests that are still in the code can be run.
            let mut blank = Bookmark {
                step: step.name(),
                passed_turns: tested.passed_turns,
                ..Bookmark::default()
            };
            blank
                .passed_turns
                .retain(|&it| !route.turn_at(it).unwrap().lacks_its_test(code));
            let afresh = route.place(code, Some(blank), Some(&verdict));
            expect(
                afresh.bookmark.ticked == place.bookmark.ticked,
                &format!(
                    "with no bookmark, the ticks are {:?}",
                    afresh.bookmark.ticked
                ),
            );

            let mut broken = verdict.clone();
            broken.diagnostics.push(Diagnostic::error("a slip".into()));
            let slipped = route.place(code, Some(place.bookmark.clone()), Some(&broken));
            expect(slipped.goal == place.goal, "a compile error keeps the goal");
            expect(
                slipped.bookmark == place.bookmark,
                "a compile error keeps the ticks",
            );

            // With its rules but the code before it, or its code but not the rule that it claims.
            let code_here = code;
            let mut code = route.code_at(number - 1).unwrap();
            let untouched = checkpoint
                .turn
                .as_ref()
                .map(|it| it.untouched(code_here.clone()).unwrap());
            if let (Some(turn), Some(untouched)) = (&checkpoint.turn, &untouched) {
                code = untouched;
                let mut held = checkpoint.rules.clone();
                held.retain(|name| turn.rule() != Some(name));
                verdict = self::verdict(checks, &held);
                let open = route.place(code, bookmark.clone(), Some(&verdict)).turn;
                expect(
                    open.is_some_and(|it| it.checkpoint == number && !it.is_attempted),
                    "its turn is open, and not yet attempted",
                );
            } else if let Sight::Rule(_) = checkpoint.claim.sight {
                code = code_here;
                verdict = self::verdict(checks, &rules_before);
            }
            let less = route.place(code, bookmark, Some(&verdict));
            expect(
                !less.bookmark.ticked.contains(&number),
                "half of it is not enough",
            );

            bookmark = Some(place.bookmark);
            rules_before = checkpoint.rules.clone();
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
