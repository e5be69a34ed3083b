//! `list`, `diff`, `proof` and `preprocess`, run as a user or mdBook runs them.

use checker::process::{self, Limits};
use serde_json::json;

use crate::fixture::{Fixture, assert_has};

#[test]
fn list_gives_titles_and_lines_added() {
    let listed = Fixture::new().run("list").text;
    let words: Vec<&str> = listed.split_whitespace().collect();
    assert_has(
        &words.join(" "),
        "pop_drop_step2 Title 2 +5 lines pop_drop_step3 Title 3 +0 lines",
    );
}

#[test]
fn diff_is_coloured_only_when_asked_or_on_a_terminal() {
    let course = Fixture::new();
    let plain = course.run("diff pop_drop_step2").text;
    assert_has(
        &plain,
        "src/board.rs: replace `Board::old` with `Board::pop`\n",
    );
    assert_has(&plain, "\n+         self.score += 30;\n");
    assert!(!plain.contains('\x1b'));
    assert_has(
        &course
            .run("diff steps/pop_drop_step2/ --colour always")
            .text,
        "\x1b[38;5;1m-     pub fn old",
    );
    course.edit("steps/pop_drop_step2/src/board.rs", "30;", "(30;");
    assert_has(
        &course.run("diff pop_drop_step2").text,
        "+         self.score += (30;",
    );
}

#[test]
fn a_mistyped_step_gets_the_nearest() {
    let course = Fixture::new();
    for words in [
        "diff popdrop_step2",
        "diff pop2",
        "diff Pop-Drop-Step2",
        "carry pop_drop_setp2",
    ] {
        let ran = course.run(words);
        assert_has(&ran.text, "did you mean `pop_drop_step2`?");
        assert_eq!(ran.code, Some(1));
    }
    assert_eq!(course.run("dif").code, Some(2));
}

#[test]
fn a_closed_pipe_is_no_panic_and_hides_no_fault() {
    let course = Fixture::new();
    course.write("book/src/pop_drop/step2.md", "Shows nothing.");
    for (words, code) in [("list", 0), ("diff pop_drop_step2", 0), ("proof", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = course.command(words).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
    }
}

#[test]
fn proof_reads_only_the_pages_asked_for() {
    let course = Fixture::new();
    course.write("book/src/pop_drop/step2.md", "Shows nothing.");
    course.write("book/src/pop_drop/step3.md", "# Pop Drop 3: T\n{{#rest}}");
    assert_eq!(course.run("proof pop_drop_step3").code, Some(0));
    assert_eq!(course.run("proof pop_drop").code, Some(1));
}

#[test]
fn the_build_fails_on_a_fault_or_a_missing_chapter_unless_it_is_a_draft() {
    let course = Fixture::new();
    let inner = json!({"Chapter": {
        "name": "Step 2",
        "source_path": "pop_drop/step2.md",
        "content": "{{#rest}}",
        "sub_items": [],
    }});
    let outer = json!({"Chapter": {"source_path": null, "content": "", "sub_items": [inner]}});
    let items = json!(["Separator", {"PartTitle": "Games"}, outer]);
    let input = json!([{}, {"items": items, "future": 7}]).to_string();
    let run = |draft| {
        process::run(
            course.command("preprocess").env("COURSE_DRAFT", draft),
            &input,
            Limits::seconds(20),
        )
        .unwrap()
    };
    let strict = run("");
    assert!(!strict.succeeded());
    assert_has(
        &strict.stderr,
        "error: steps/pop_drop_step2/src/board.rs:14",
    );
    assert_has(&strict.stderr, "pop_drop_step3 has no chapter");
    let draft = run("1");
    assert!(draft.succeeded());
    for passed_through in [
        r#""name":"Step 2""#,
        r#""PartTitle":"Games""#,
        r#""future":7"#,
    ] {
        assert_has(&draft.stdout, passed_through);
    }
    assert_has(
        &draft.stdout,
        "fault\\\">steps/pop_drop_step2/src/board.rs:14",
    );
}
