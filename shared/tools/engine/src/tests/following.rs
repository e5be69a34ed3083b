//! Follows every chapter by "Edit here" and a paste of what Copy gives.

use std::collections::BTreeMap;

use crate::checkpoint::chapter::Chapter;
use crate::code::changes::Changes;
use crate::code::edit::Edit;
use crate::code::place::runs::{self, Change, Run};
use crate::code::place::{self, Place};
use crate::folder::Files;
use crate::repo::Repo;
use crate::step::Step;

fn paste(edit: &Edit, text: &str) -> Result<String, String> {
    place::paste(edit, text).map_err(|place| format!("{}, {}: {place:?}", edit.path, edit.label))
}

/// The lines that are not blank, without their indents or the learner's remarks.
fn lines(text: &str) -> Vec<&str> {
    let lines = text
        .lines()
        .map(|line| line.trim_end_matches(REMARK).trim());
    lines.filter(|line| !line.is_empty()).collect()
}

const REMARK: &str = "// my own } remark";

/// `restyle` is what the learner does to a Rust file before each change.
fn follow(chapter: &Chapter, restyle: fn(&str) -> String) -> Result<(), String> {
    let text_of = |files: &Files, path: &str| {
        String::from_utf8_lossy(files.get(path).map_or(&[], Vec::as_slice)).into_owned()
    };
    let mut typed = BTreeMap::new();
    for checkpoint in &chapter.checkpoints {
        let listings = chapter.listings().map(|(_, listing)| listing);
        let listings = listings.filter(|listing| listing.checkpoint == checkpoint.number);
        let edits = listings.flat_map(|listing| listing.all_edits());
        let failure = |why| format!("{}: {why}", checkpoint.place());
        for edit in edits.filter(|edit| !chapter.is_supplied(&edit.path)) {
            let text = typed.entry(&edit.path);
            let text = text.or_insert_with(|| text_of(&chapter.before, &edit.path));
            if edit.path.ends_with(".rs") {
                *text = restyle(text);
            }
            *text = paste(edit, text).map_err(failure)?;
        }
        for (path, text) in &typed {
            let ours = text_of(&checkpoint.files, path);
            let [theirs, ours] = [text, &ours].map(|text| lines(text));
            if theirs != ours {
                let difference = theirs.iter().zip(&ours).find(|(a, b)| a != b);
                return Err(failure(format!("{path} differs: {difference:?}")));
            }
        }
    }
    Ok(())
}

fn follow_every_chapter(restyle: fn(&str) -> String) {
    let repo = &Repo::find().unwrap();
    let mut failures = Vec::new();
    let steps = Step::all(repo);
    assert!(!steps.is_empty());
    for step in steps {
        let chapter = Chapter::read(repo, step, None).unwrap();
        assert!(!chapter.checkpoints.is_empty(), "{}", step.name());
        failures.extend(follow(&chapter, restyle).err());
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn pasting_every_listing_gives_each_checkpoint() {
    follow_every_chapter(str::to_owned);
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn so_it_does_with_remarks_and_no_indents_or_blank_lines() {
    follow_every_chapter(|text| {
        let restyle = |line: &str| {
            if line.ends_with([';', '{']) && !line.starts_with("//") {
                format!("{line} {REMARK}\n")
            } else {
                format!("{line}\n")
            }
        };
        lines(text).into_iter().map(restyle).collect()
    });
}

fn edit(old: &str, new: &str) -> Edit {
    let files = |text: &str| Files::from([("src/a.rs".to_owned(), text.into())]);
    let mut changes = Changes::between(&files(old), &files(new)).unwrap();
    let file = changes.file("src/a.rs").unwrap();
    file.show(&[], None).unwrap().remove(0)
}

const BLOCK: &str = "impl Block {\n    fn end(&self) -> u8 {\n        self.col + 1\n    }\n}\n";

#[test]
fn a_new_item_goes_after_the_whole_block_in_any_state() {
    let edit = edit(BLOCK, &format!("{BLOCK}\nfn new() {{}}\n"));
    let with_own_method = BLOCK.replace("    }\n", "    }\n    fn mine() {\n    }\n");
    for text in [
        BLOCK.replace("Block", "Brick").replace("col", "größe"),
        BLOCK.replace('\n', " ") + "\n",
        BLOCK.replace("+ 1", "+ ; let"),
        BLOCK.replace("self.col", "if (self.col {"),
        with_own_method.replace("+ 1", "+"),
        with_own_method,
    ] {
        let pasted = paste(&edit, &format!("{text}fn other() {{\n}}\n"));
        assert_eq!(
            pasted,
            Ok(format!("{text}\nfn new() {{}}\nfn other() {{\n}}\n"))
        );
    }
}

#[test]
fn a_new_line_has_its_indent_and_is_opened_once() {
    let new = BLOCK.replace("        self", "        go();\n        self");
    let edit = edit(BLOCK, &new);
    let at = BLOCK.find("        self").unwrap();
    let insert = |room| Some(Place::Insert { room, indent: 8 });
    assert_eq!(place::find(&edit, BLOCK), insert(at..at));
    let opened = new.replace("go();", "");
    assert_eq!(place::find(&edit, &opened), insert(at..at + 9));
    assert_eq!(place::find(&edit, &new), Some(Place::Made(at + 8)));
    assert_eq!(place::find(&edit, "const OTHER: bool = true;\n"), None);
}

#[test]
fn a_replaced_line_is_found_with_the_learners_own_names() {
    let edit = edit(BLOCK, &BLOCK.replace("self.col + 1", "7"));
    let text = BLOCK
        .replace("col + 1", "column + 2 // mine")
        .replace("end", "last");
    let Some(Place::Select(range)) = place::find(&edit, &text) else {
        panic!("nothing is selected");
    };
    assert_eq!(&text[range], "self.column + 2 // mine");
}

#[test]
fn a_break_it_change_goes_whichever_way_the_text_allows() {
    let changes = [Change {
        path: "a.rs".into(),
        runs: vec![Run {
            before: vec!["a();".into()],
            after: vec!["a();".into(), "b();".into()],
        }],
    }];
    let toggle = |text: &str| {
        let toggle = runs::toggle(&changes, &[("a.rs".into(), text.into())].into())?;
        Some((toggle.is_made, toggle.texts["a.rs"].clone()))
    };
    assert_eq!(toggle("a( );\n"), Some((false, "a();\nb();\n".into())));
    assert_eq!(toggle("a();\nb(); // !\n"), Some((true, "a();\n".into())));
    assert_eq!(toggle("c();\n"), None);
}
