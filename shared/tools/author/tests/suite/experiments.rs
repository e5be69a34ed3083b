//! Stored edits: finding their text, and holding them to what they expect.

use engine::code::find::replace;
use grid_games_author::experiment::{Experiment, StoredResult};

use crate::fixture::{BOARD_2, Fixture, assert_has, faults};

const EDIT: &str = "book/experiments/pop_drop/trial.toml";

fn store(course: &Fixture, expect: &str, becomes: &str) {
    let text = format!(
        "# Mine.\nstep   = 'pop_drop_step2'\nexpect = '{expect}'\n\
         scene = 'three_pop'\n\n[[edit]]\nfile = 'board.rs'\n\
         find = 'Board {{ score: 0 }}'\nbecomes = '{becomes}' # Why.\n"
    );
    course.write(EDIT, &text);
}

#[test]
fn text_is_found_however_it_is_indented() {
    let text = "fn f() {\n    if a {\n        b();\n    }\n    c();\n}\n";
    let edited = replace(
        text,
        "if a {\n    b();\n}",
        "while a {\n    b();\n\n    d();\n}",
    )
    .unwrap();
    assert_eq!(
        edited,
        "fn f() {\n    while a {\n        b();\n\n        d();\n    }\n    c();\n}\n"
    );
    assert_eq!(
        replace(text, "c();", "").unwrap(),
        text.replace("    c();\n", "")
    );
    assert_eq!(
        replace(text, "a {", "!a {").unwrap(),
        text.replace("a {", "!a {")
    );
    assert_has(
        &replace(text, "();", "").unwrap_err().to_string(),
        "occurs 2 times",
    );
    assert_has(
        &replace(text, "if b {", "").unwrap_err().to_string(),
        "did you mean `if a {`?",
    );
}

#[test]
fn a_page_needs_an_edit_that_applies_and_has_a_result() {
    let course = Fixture::new();
    let page = || course.page("{{#break trial}}\nWhy.\n{{#end}}");
    store(&course, "error E0308", "5");
    assert_has(&faults(&page()), "no result yet");
    course.write(
        EDIT,
        &(course.read(EDIT) + "[result]\nedited = 'error: <b>'\n"),
    );
    assert_has(&page().markdown, "error: &lt;b&gt;");
    course.edit("steps/pop_drop_step2/src/board.rs", "score: 0", "score: 1");
    assert_has(
        &faults(&page()),
        "trial.toml, on pop_drop_step2: in board.rs: there is no text",
    );
}

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let course = Fixture::new();
    for (from, to, cause) in [
        ("scene =", "scen =", "unknown field `scen`"),
        ("find =", "fnid =", "unknown field `fnid`"),
        ("expect = 'output'", "", "missing field `expect`"),
        ("'output'", "'outptu'", "did you mean `output`?"),
        ("'output'", "7", "expected a string"),
    ] {
        store(&course, "output", "5");
        course.edit(EDIT, from, to);
        let found = faults(&course.page("{{#edit trial}}"));
        assert_has(&found, EDIT);
        assert_has(&found, cause);
    }
}

#[test]
fn storing_a_result_keeps_the_authors_layout_and_any_text() {
    let course = Fixture::new();
    store(&course, "output", "5");
    let written = course.read(EDIT);
    let repo = &course.repo;
    let load = || Experiment::load(repo, "pop_drop/trial").unwrap();
    let store_result = |edited: Option<&str>, unedited: Option<&str>| {
        let result = StoredResult {
            edited: edited.map(str::to_owned),
            unedited: unedited.map(str::to_owned),
        };
        load().store(repo, &result).unwrap();
    };
    for text in ["  a \\ \"b\"\n[[edit]]", "'''\nx = 1", "\u{1b}[0m", ""] {
        store_result(Some(text), Some("before"));
        assert!(course.read(EDIT).starts_with(&written));
        assert_eq!(load().result.edited.as_deref(), Some(text));
    }
    store_result(Some("after"), None);
    assert_eq!(load().result.unedited, None);
    store_result(None, None);
    assert_eq!(course.read(EDIT), written);
}

#[test]
#[ignore = "compiles a dozen small programs"]
fn each_expectation_holds_only_for_an_edit_that_does_that() {
    let course = Fixture::new();
    let harmless = "Board { score: 1 - 1 }";
    let memory_hog = "let mut all = vec![]; loop { all.push(vec![1_u8; 1 << 24]); }";
    for (expect, edit, stored) in [
        (
            "error E0308",
            "5",
            "--> steps/pop_drop_step2/src/board.rs:11:9",
        ),
        (
            "warning unused variable",
            "let x = 1; Board { score: 0 }",
            "unused variable: `x`",
        ),
        (
            "panic oh no",
            "panic!(\"oh no\")",
            "thread 'main' panicked at steps/pop_drop_step2/src/board.rs:11:9",
        ),
        (
            "output",
            "Board { score: 7 }",
            "[result]\nedited = '''\nscore 7\n'''\nunedited = '''\nscore 0\n'''\n",
        ),
        (
            "logs 3 + 4 = 7",
            "Board { score: dbg!(3 + 4) }",
            "[steps/pop_drop_step2/src/board.rs:11:24] 3 + 4 = 7",
        ),
        ("hang", "loop {}", ""),
        ("hang", memory_hog, ""),
        ("hang", "loop { println!(\"{:>9999}\", 0); }", ""),
    ] {
        store(&course, expect, harmless);
        assert_eq!(course.run("experiments --write").code, Some(1), "{expect}");
        store(&course, expect, edit);
        let ran = course.run("experiments --write");
        assert_eq!(ran.code, Some(0), "{}", ran.text);
        assert_has(&course.read(EDIT), stored);
    }
    for expect in ["same", "builds", "error E0999"] {
        store(&course, expect, "5");
        assert_eq!(course.run("experiments --write").code, Some(1), "{expect}");
    }
    assert_eq!(course.read("steps/pop_drop_step2/src/board.rs"), BOARD_2);
}

#[test]
#[ignore = "compiles a few small programs"]
fn a_stored_result_goes_stale_when_the_step_moves_on() {
    let course = Fixture::new();
    store(&course, "error E0308", "5");
    assert_has(&course.run("experiments").text, "stale or missing");
    course.run("experiments trial --write");
    course.edit(EDIT, "mismatched types", "another compiler's words");
    assert_eq!(course.run("experiments").code, Some(0));
    course.edit(
        "steps/pop_drop_step2/src/board.rs",
        "//! The board.",
        "//! The\n//! board.",
    );
    assert_has(&course.run("experiments").text, "stale or missing");
}
