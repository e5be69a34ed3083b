//! What a page tells its reader of a picture or a stored edit.

use grid_games_author::book;
use grid_games_author::picture::Picture;

use crate::fixture::{self, Fixture, assert_has};
use crate::reader::text_of;

const EDIT: &str = "book/experiments/pop_drop/trial.toml";

/// The text of the third step's chapter, which has two checkpoints and adds `x.rs`.
fn chapter(course: &Fixture, code: &str, text: &str) -> String {
    course.write("steps/pop_drop_step3/src/x.rs", code);
    let records = "[[checkpoint]]\n".repeat(2);
    course.write("book/checkpoints/pop_drop_step3.toml", &records);
    let text = format!("# Pop Drop 3: T\n{text}{{{{#rest}}}}\n");
    let page = book::render(&course.repo, "pop_drop/step3.md", &text);
    assert_eq!(fixture::faults(&page), "");
    text_of(&page.markdown)
}

fn save_picture(course: &Fixture, path: &str) {
    let picture = Picture {
        width: 1,
        height: 1,
        pixels: vec![[0; 3]],
    };
    picture.save(&course.repo.path(path)).unwrap();
}

#[test]
fn a_picture_says_if_it_is_cropped_or_set_up() {
    let course = Fixture::new();
    save_picture(&course, "book/src/checkpoints/pop_drop_step3-1.png");
    save_picture(&course, "book/src/shots/pop_drop_step3.png");
    let captions = |text: &str| (text.contains("only part"), text.contains("set up a game"));
    for (options, scene, wanted) in [
        ("", "wait 1", (false, false)),
        ("crop='0 0 1 1'", "// crop: 0 0 1 1", (true, false)),
        ("scene=three_pop", "press space", (false, true)),
        (
            "crop='0 0 1 1' scene=three_pop",
            "// crop: 0 0 1 1\nseed 7",
            (true, true),
        ),
    ] {
        let text = format!("{{{{#diff x.rs a}}}}\n{{{{#checkpoint picture {options} Aim}}}}\n")
            + "{{#end}}\n{{#diff x.rs}}\n{{#checkpoint compiles Aim}}\n{{#end}}\n";
        assert_eq!(
            captions(&chapter(&course, "fn a() {}\n\nfn b() {}\n", &text)),
            wanted
        );
        course.write("book/shots/pop_drop_step3.scene", scene);
        for directive in ["{{#opening}}", "{{#picture pop_drop_step3 Alt}}"] {
            assert_eq!(captions(&course.page(directive).markdown), wanted);
        }
    }
}

#[test]
fn an_edit_shows_no_code_that_the_reader_has_yet_to_write() {
    let course = Fixture::new();
    course.write(
        EDIT,
        "step = 'pop_drop_step3'\nexpect = 'builds'\n[[edit]]\nfile = 'x.rs'\n\
         find = 'early'\nbecomes = 'wrong'",
    );
    let text = "{{#diff x.rs f only=early}}\nFIRST\n{{#edit trial}}\nEND\n\
        {{#checkpoint test=it Aim}}\n{{#end}}\n{{#diff x.rs}}\n\
        {{#checkpoint test=it Aim}}\n{{#end}}\nSECOND\n{{#edit trial}}\nEND\n";
    let page = chapter(&course, "fn f() {\n    early();\n    late();\n}\n", text);
    for (start, has_late) in [("FIRST", false), ("SECOND", true)] {
        let listing = crate::reader::between(&page, start, "END");
        assert_has(listing, "wrong();");
        assert_eq!(listing.contains("late();"), has_late, "{listing}");
    }
}

#[test]
fn an_experiment_has_a_command_for_each_folder() {
    let course = Fixture::new();
    let path = "tests/scenes/pop_drop/three_pop.scene";
    for (scene, theirs, ours) in [
        ("scene = 'three_pop'", format!("COURSE/{path}"), path),
        ("play = 'press space'", "try.scene".into(), "try.scene"),
    ] {
        let edit = "[[edit]]\nfile = 'board.rs'\nfind = '30'\nbecomes = '40'";
        let text = format!("step = 'pop_drop_step2'\nexpect = 'hang'\n{scene}\n{edit}");
        course.write(EDIT, &text);
        let page = text_of(&course.page("{{#break trial}}\n{{#end}}").markdown);
        let (project, folder) = page.split_once("in the course's folder").unwrap();
        assert_has(project, &format!("cargo run -- --replay {theirs}"));
        assert_has(
            folder,
            &format!("cargo run -p pop_drop_step2 -- --replay {ours}"),
        );
    }
}
