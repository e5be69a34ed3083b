//! Tests of the directives for scenes, boards, questions and quotations, and of syntax errors.

use engine::repo::Repo;
use grid_games_author::book;

use crate::fixture::{Fixture, assert_has, faults};
use crate::reader::{between, text_of};

#[test]
fn a_scene_stands_beside_its_snapshot() {
    let page = Fixture::new().page("{{#scene three_pop step=pop_drop_step2}}");
    assert_has(
        &page.markdown,
        "data-step=\"pop_drop_step2\" data-name=\"three_pop\" data-scene=\"board&#10;A A",
    );
    let (start, end) = page.markdown.split_once("At the end").unwrap();
    assert_has(start, "<pre>A A . . . . . B&#10; . . . . . . .&#10;");
    assert_has(end, "<pre>. . . . . . . B&#10;");
    assert_has(end, "score 30");
}

#[test]
fn the_red_line_comes_nearer_as_the_ceiling_drops() {
    let course = Fixture::new();
    course.edit(
        "tests/snapshots/pop_drop_step2/three_pop.snap",
        "score 30",
        "drops 8",
    );
    let page = course
        .page("{{#scene three_pop step=pop_drop_step2}}")
        .markdown;
    assert_has(&page, "The red line is above row 3.");
    assert_eq!(page.matches("class=\"danger\"").count(), 1);
}

#[test]
fn the_snapshot_answers_a_prediction() {
    let course = Fixture::new();
    let ask = |wrong: &str| {
        course.page(&format!(
            "{{{{#predict three_pop step=pop_drop_step2}}}}\n\
            ```wrong\n{wrong}\n```\nWhy.\n{{{{#end}}}}"
        ))
    };
    let page = ask("A A A . . . . B").markdown;
    assert_eq!(page.matches("<li").count(), 3);
    let right = between(&page, "<li data-right>", "</li>");
    assert_has(right, "<pre>. . . . . . . B");
    assert_has(
        &page,
        &format!("The answer is {}.", between(right, "\"letter\">", "<")),
    );
    assert_has(&faults(&ask(". . . . . . . B")), "is the right answer");
}

#[test]
fn a_prediction_may_not_be_the_rule_of_a_turn() {
    let repo = Repo::find().unwrap();
    let path = "pop_drop/step3.md";
    let chapter = repo.read(&format!("book/src/{path}")).unwrap();
    let faults_with = |scene: &str| {
        let question =
            format!("{{{{#predict {scene}}}}}\n```wrong\nE . . . . . . E\n```\nWhy.\n{{{{#end}}}}");
        faults(&book::render(
            &repo,
            path,
            &format!("{chapter}\n{question}\n"),
        ))
    };
    assert_has(
        &faults_with("sticks_to_the_ceiling"),
        "the reader has seen the answer",
    );
    assert_eq!(faults_with("sticks_under_a_piece"), "");
}

#[test]
fn a_choice_may_be_wrapped_and_have_a_reply() {
    let text = "{{#question}}\nWhich?\n\n- [x] `a // b`\n  wrapped\n\
        - [ ] No. // A reply.\n\nBecause.\n{{#end}}";
    let page = Fixture::new().page(text).markdown;
    assert_has(
        between(&page, "<li data-right>", "</li>"),
        "`a // b` wrapped",
    );
    assert_has(&page, "No. <span class=\"reply\">A reply.</span>");
    assert_has(between(&page, "solution", "</details>"), "Because.");
}

#[test]
fn a_quotation_may_leave_out_bodies() {
    let page = Fixture::new()
        .page("{{#quote steps/pop_drop_step2/src/board.rs pop bodies=no}}")
        .markdown;
    let code = text_of(between(&page, "<pre tabindex=\"0\">", "</pre>"));
    assert_eq!(
        code,
        "    /// Pops <three> & more.\n    pub fn pop(&mut self) { … }\n"
    );
}

#[test]
fn blocks_are_read_from_the_left() {
    let page = Fixture::new()
        .page("```board block_slide\n333.2222\n```")
        .markdown;
    assert_eq!(page.matches("kind-3").count(), 1);
    assert_eq!(page.matches("kind-2").count(), 2);
}

#[test]
fn examples_and_mdbooks_own_directives_are_left_alone() {
    let text = "Write `{{#diff x}}`.\n````\n```board\n{{#diff x}}\n```\n````\n{{#include a.md}}\n";
    let page = Fixture::new().page(text);
    assert_eq!(faults(&page), "");
    assert_eq!(page.markdown, text);
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let course = Fixture::new();
    for (text, wanted) in [
        ("{{#dif board.rs}}", "did you mean `diff`?"),
        ("See {{#diff board.rs}}", "a line of its own"),
        ("{{#note A title}}\nText", "no `{{#end}}`"),
        ("{{#end}}", "closes nothing"),
        ("{{#diff}}", "needs a file"),
        ("{{#scene three_pops}}", "did you mean `three_pop`?"),
        ("{{#scene three_pop}}", "no snapshot for pop_drop_step3"),
        (
            "{{#opening}}",
            "`cargo course shots pop_drop_step3` makes it",
        ),
        ("{{#edit nothing}}", "no stored edit `pop_drop/nothing`"),
        ("{{#figure nothing}}\nx\n{{#end}}", "no figure `nothing`"),
        (
            "{{#question}}\n- [ ] a\n- [ ] b\n\nWhy\n{{#end}}",
            "one `- [x]`",
        ),
        (
            "{{#question}}\n- [x] a\n- [ ] b\n{{#end}}",
            "explain the answer",
        ),
        ("```board\nA\nAAAAAAAA\n```", "row 1 has 8 spots"),
        ("```board\nA\nmark 5,5\n```", "5,5 is off the board"),
        ("```board sokoban\n#?#\n```", "has `?`"),
    ] {
        let found = faults(&course.page(&format!("# Title\n\n{text}")));
        assert_has(&found, "book/src/pop_drop/index.md:3: ");
        assert_has(&found, wanted);
    }
}
