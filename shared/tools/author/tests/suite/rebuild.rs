//! The real book: following a chapter makes each checkpoint, and then the step, byte for byte.

use engine::checkpoint::chapter::Chapter;
use engine::code::changes::Changes;
use engine::repo::Repo;
use engine::step::Step;
use grid_games_author::book;

use crate::reader;

/// Follows a chapter's pages, given their paths and text. Returns how many checkpoints they have.
pub fn assert_rebuilds(repo: &Repo, step: Step, pages: &[(String, String)]) -> usize {
    let render = |(path, text): &(String, String)| book::render(repo, path, text).markdown;
    let html: String = pages.iter().map(render).collect();
    let chapter = Chapter::read(repo, step, Some((&pages[0].0, &pages[0].1))).unwrap();
    let (mut files, real) = step.before_and_after(repo).unwrap();
    let stretches: Vec<&str> = html.split("<section class=\"checkpoint\"").collect();
    assert_eq!(
        stretches.len(),
        chapter.checkpoints.len() + 1,
        "{}",
        step.name()
    );
    for (index, stretch) in stretches.iter().enumerate() {
        reader::follow(stretch, &step.name(), &mut files, &real);
        if let Some(checkpoint) = chapter.checkpoints.get(index) {
            let mut typed = files.clone();
            if step.game.is_some() {
                typed.insert("Cargo.toml".into(), real["Cargo.toml"].clone());
            }
            reader::assert_same(&checkpoint.place(), &typed, &checkpoint.files);
        }
    }
    reader::assert_same(&step.name(), &files, &real);
    if let Some(last) = chapter.checkpoints.last() {
        reader::assert_same(&last.place(), &last.files, &real);
    }
    chapter.checkpoints.len()
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn each_chapter_rebuilds_its_checkpoints_and_its_step() {
    let repo = Repo::find().unwrap();
    let mut checkpoints = 0;
    for step in Step::all(&repo) {
        let pages = Chapter::read(&repo, step, None).unwrap().pages.into_iter();
        let read = |(path, _): (String, _)| {
            (
                path.clone(),
                repo.read(&format!("book/src/{path}")).unwrap(),
            )
        };
        checkpoints += assert_rebuilds(&repo, step, &pages.map(read).collect::<Vec<_>>());
    }
    assert!(checkpoints > 0);
}

/// Follows directives on a page that is no chapter. One with nothing left to show is skipped.
fn assert_follows(repo: &Repo, step: Step, directives: &[String]) {
    let (mut files, real) = step.before_and_after(repo).unwrap();
    let page = book::render(repo, "index.md", &directives.concat());
    reader::follow(&page.markdown, &step.name(), &mut files, &real);
    files.extend(
        real.clone()
            .into_iter()
            .filter(|(_, bytes)| str::from_utf8(bytes).is_err()),
    );
    reader::assert_same(&step.name(), &files, &real);
}

#[test]
#[ignore = "slow, and needs every step to parse"]
fn a_page_may_take_items_and_lines_in_any_order() {
    let repo = Repo::find().unwrap();
    for step in Step::all(&repo) {
        let changes = Changes::of_step(&repo, step).unwrap();
        let of_step =
            |directive: String| directive.replace("}}", &format!(" step={}}}}}\n", step.name()));
        let mut items = Vec::new();
        let mut lines = Vec::new();
        for file in changes.files.values() {
            items.extend(
                file.pending()
                    .iter()
                    .map(|item| of_step(file.directive(&item.name))),
            );
            let changed = (0..file.rows.len()).filter(|&row| file.rows[row].is_pending());
            let texts = changed.step_by(5).map(|row| file.text(row).trim());
            for text in texts.filter(|text| !text.is_empty() && !text.contains(['"', '}', '`'])) {
                lines.push(of_step(file.directive(&format!("only=\"{text}\""))));
            }
        }
        // As `diff --names` lists them, they make a page with no fault.
        let listed = book::render(&repo, "index.md", &items.concat());
        assert_eq!(crate::fixture::faults(&listed), "");
        let backwards: Vec<String> = items.iter().rev().cloned().collect();
        for directives in [&mut items, &mut lines] {
            directives.sort_by_key(|directive| directive.bytes().rev().collect::<Vec<_>>());
        }
        for directives in [backwards, [lines, items.clone()].concat(), items] {
            assert_follows(&repo, step, &directives);
        }
    }
}
