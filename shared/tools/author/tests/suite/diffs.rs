//! Tests of `diff` directives: their labels, their context, and what a chapter must show.

use engine::step::Step;
use grid_games_author::book;
use grid_games_author::highlight;

use crate::fixture::{self, Fixture, assert_has};
use crate::reader::{self, between, text_of};

/// Follows a page about a change to one file, and checks the result. Returns its labels and HTML.
fn shown(old: &str, new: &str, asked: &[&str]) -> (Vec<String>, String) {
    let course = Fixture::new();
    course.write("steps/pop_drop_step2/src/x.rs", old);
    course.write("steps/pop_drop_step3/src/x.rs", new);
    let text: String = asked
        .iter()
        .map(|items| format!("{{{{#diff x.rs {items}}}}}\n"))
        .collect();
    let page = book::render(&course.repo, "pop_drop/step3.md", &(text + "{{#rest}}"));
    assert_eq!(fixture::faults_in_diffs(&page), "");
    let (mut files, real) = Step::named(&course.repo, "pop_drop_step3")
        .unwrap()
        .before_and_after(&course.repo)
        .unwrap();
    reader::follow(&page.markdown, "pop_drop_step3", &mut files, &real);
    reader::assert_same("pop_drop_step3", &files, &real);
    let html = page.markdown.split("<details").next().unwrap();
    let labels = html
        .split("<figcaption>")
        .skip(1)
        .map(|it| text_of(between(it, "\"place\">", "</figcaption>")));
    (labels.collect(), html.to_owned())
}

#[test]
fn a_label_names_only_what_the_reader_already_has() {
    let old = "use a::b;\n\nfn first() {}\n";
    let new = "use a::b;\n\nconst TOP: u8 = 1;\n\nfn first() {}\n\n\
        impl Spot {\n    fn one() {}\n\n    fn two() {}\n\n    fn three() {}\n}\n\n\
        fn last() {}\n";
    let (labels, _) = shown(old, new, &["two", "last", "Spot::three", "one", "TOP"]);
    let wanted = [
        "add after first",
        "add after impl Spot",
        "add inside impl Spot, after two",
        "add at the start of impl Spot",
        "add below the use lines",
    ];
    assert_eq!(labels, wanted);
}

#[test]
fn a_label_names_the_lines_that_open_the_file() {
    for (top, label) in [
        ("//! About.\n", "add below the opening comment"),
        ("//! About.\n\nmod a;\n", "add below the mod lines"),
        (
            "mod a;\n\nuse a::{\n    B,\n};\n",
            "add below the use lines",
        ),
    ] {
        let new = format!("{top}\nfn f() {{}}\n");
        assert_eq!(shown(top, &new, &["f"]).0, [label]);
    }
}

#[test]
fn a_supplied_manifest_says_so_before_its_listing() {
    let page = Fixture::new().page("{{#diff Cargo.toml step=pop_drop_step2}}");
    let (above, _) = page.markdown.split_once("<figure").unwrap();
    assert_has(above, "Do not make this change");
}

#[test]
fn items_may_go_move_or_be_replaced() {
    let old = "fn a() {}\n\nfn b() {}\n\nfn c() {}\n\n\
        impl Show for X {\n    fn show() {}\n}\n\nfn d() {}\n\nfn e() {}\n";
    let new = "fn b() {}\n\nfn c() {}\n\nfn d() {}\n\nfn a() {}\n\nfn f() {}\n";
    let (labels, _) = shown(old, new, &["X::show", "e, f", "a"]);
    assert_eq!(labels[0], "remove impl Show for X");
    assert_eq!(labels[1], "replace e with f");
    assert_eq!(labels[2..], ["remove a", "add after d"]);
}

#[test]
fn a_small_change_in_a_long_function_shows_its_name_and_surroundings() {
    let body: String = (0..40).map(|n| format!("    step({n});\n")).collect();
    let old = format!("fn long() {{\n{body}}}\n");
    let new = old
        .replace("step(10)", "skip(10)")
        .replace("step(30)", "leap(30)");
    let (labels, html) = shown(&old, &new, &["long with=\"leap\"", "long"]);
    assert_eq!(labels, ["change long", "change long"]);
    let first = text_of(between(&html, "<pre tabindex=\"0\">", "</pre>"));
    let lines: Vec<&str> = first.split_whitespace().collect();
    assert_eq!(
        lines.join(" "),
        "fn long() { step(27); step(28); step(29); step(30); leap(30); \
         step(31); step(32); step(33);"
    );
}

#[test]
fn context_grows_until_the_place_cannot_be_mistaken() {
    let method = format!(
        "    fn new() {{\n{}    }}\n",
        "        same();\n".repeat(20)
    );
    let old = format!("impl A {{\n{method}}}\n\nimpl B {{\n{method}}}\n");
    let at = old.len() - "    }\n}\n".len() - 4 * "        same();\n".len();
    let new = format!("{}        other();\n{}", &old[..at], &old[at..]);
    assert_has(&text_of(&shown(&old, &new, &["B::new"]).1), "impl B {");
}

#[test]
fn filling_an_empty_block_is_a_change_to_it() {
    let old = "fn a() {}\n\nimpl X {}\n";
    let new = "fn a() {}\n\nimpl X {\n    fn b() {}\n}\n";
    assert_eq!(shown(old, new, &["impl X"]).0, ["change impl X"]);
}

#[test]
fn a_range_takes_all_between_its_ends() {
    let new = "fn main() {}\nconst A: u8 = 1;\nconst B: u8 = 2;\nconst C: u8 = 3;\n";
    assert_eq!(
        shown("fn main() {}\n", new, &["A..C"]).0,
        ["add after main"]
    );
}

#[test]
fn an_unshown_change_is_a_fault_with_its_file_line_and_cure() {
    let course = Fixture::new();
    assert_eq!(course.faults("{{#diff board.rs old pop}}\n{{#rest}}"), "");
    let added = course.faults("{{#diff board.rs old}}\n{{#rest}}");
    assert_has(
        &added,
        "steps/pop_drop_step2/src/board.rs:14: pop_drop_step2 adds this line",
    );
    assert_has(&added, "Add {{#diff board.rs Board::pop}}");
    assert_has(
        &course.faults("{{#diff board.rs pop}}\n{{#rest}}"),
        "steps/pop_drop_step1/src/board.rs:14: ",
    );
    assert_has(&course.faults("{{#diff board.rs}}"), "Cargo.toml:2: ");
    // A quotation is not a diff.
    assert_has(
        &course.faults("{{#diff board.rs old}}\n{{#quote board.rs pop}}\n{{#rest}}"),
        "board.rs:14: ",
    );
}

#[test]
fn asking_for_what_is_not_there_is_a_fault() {
    let course = Fixture::new();
    assert_has(
        &course.faults("\n{{#diff board.rs Board::pops}}"),
        "step2.md:2: there is no item `Board::pops`; did you mean `Board::pop`?",
    );
    assert_has(
        &course.faults("{{#diff bord.rs}}"),
        "did you mean `board.rs`?",
    );
    assert_has(
        &course.faults("{{#diff board.rs ROWS}}"),
        "does not change `ROWS`",
    );
    assert_has(
        &course.faults("{{#diff board.rs pop}}\n{{#diff board.rs pop}}"),
        "already shown",
    );
    course.write("steps/pop_drop_step2/src/board.rs", "\nfn broken( {}\n");
    assert_has(&course.faults("{{#rest}}"), "src/board.rs:2");
}

#[test]
fn crlf_line_ends_are_no_change() {
    let course = Fixture::new();
    course.edit("steps/pop_drop_step2/src/board.rs", "\n", "\r\n");
    assert_eq!(
        course.faults("{{#diff board.rs old pop}}\r\n{{#rest}}\r\n"),
        ""
    );
}

#[test]
fn colouring_keeps_every_character() {
    let code = "let s = \"a // \\\" <b>\n{{#x}}\"; // é\n\
        let c = ['\\'', 'é', '\"']; &'static r#\"q\"\"# 0..10 1.5 /* open";
    let lines = highlight::rust(code);
    assert_eq!(text_of(&lines.join("\n")), code);
    assert_has(
        &lines[1],
        "<span class=\"string\">{&#123;#x}}&quot;</span>; <span class=\"comment\">// é</span>",
    );
    assert_has(
        &lines[2],
        "<span class=\"number\">0</span>..<span class=\"number\">10</span>",
    );
    for (end, _) in code.char_indices() {
        assert_eq!(
            text_of(&highlight::rust(&code[..end]).join("\n")),
            code[..end]
        );
    }
}
