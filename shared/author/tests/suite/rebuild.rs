//! The real book: following a chapter turns the step before into that step, byte for byte.

use course::code::changes::Changes;
use course::repo::Repo;
use course::step::Step;
use grid_games_author::book;

use crate::reader;

fn assert_rebuilds(repo: &Repo, step: Step, chapter: &str) {
    let page = book::render(repo, &step.chapter(), chapter);
    let (mut files, real) = step.before_and_after(repo).unwrap();
    reader::follow(&page.markdown, &step.name(), &mut files, &real);
    reader::assert_same(&step.name(), &files, &real);
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn each_chapter_rebuilds_its_step() {
    let repo = Repo::find().unwrap();
    let steps = Step::all(&repo);
    assert!(!steps.is_empty());
    for step in steps {
        assert_rebuilds(
            &repo,
            step,
            &repo.read(&format!("book/src/{}", step.chapter())).unwrap(),
        );
    }
}

#[test]
#[ignore = "slow, and needs every step to parse"]
fn a_chapter_may_take_its_items_in_any_order() {
    let repo = Repo::find().unwrap();
    for step in Step::all(&repo) {
        let changes = Changes::of_step(&repo, step).unwrap();
        let mut directives = Vec::new();
        for file in changes.files.values() {
            directives.extend(
                file.pending()
                    .iter()
                    .map(|item| file.directive(&item.name) + "\n"),
            );
        }
        if step.game.is_none() {
            directives.extend(
                changes
                    .binaries
                    .iter()
                    .map(|path| format!("{{{{#diff {path}}}}}\n")),
            );
        }
        // As `diff --names` lists them, they make a chapter with no fault.
        let listed = book::render(&repo, &step.chapter(), &directives.concat());
        assert_eq!(crate::fixture::faults(&listed), "");
        let backwards: String = directives.iter().rev().cloned().collect();
        directives.sort_by_key(|directive| directive.bytes().rev().collect::<Vec<_>>());
        for chapter in [backwards, directives.concat()] {
            assert_rebuilds(&repo, step, &(chapter + "{{#rest}}\n"));
        }
    }
}
