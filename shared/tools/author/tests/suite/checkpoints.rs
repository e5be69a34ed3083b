//! Checkpoints as a page makes them: some lines of an item, temporary code, and the limits.

use std::process::Command;

use engine::checkpoint::{self, chapter::Chapter};
use engine::folder::{only_src, read_work};
use engine::repo::Repo;
use engine::step::Step;
use grid_games_author::book;

use crate::fixture::{self, Fixture, assert_has};
use crate::rebuild::assert_rebuilds;

const PAGE: &str = "pop_drop/step3.md";
const HEADING: &str = "# Pop Drop 3: Title\n";
const WITH_TEST: &str = "{{#checkpoint test=it Aim}}\n{{#end}}\n";
const COMPILES: &str = "{{#checkpoint compiles Aim}}\n{{#end}}\n";
const ALL: &str = "{{#diff x.rs}}\n";

/// A course whose third step changes `x.rs`.
fn course(old: &str, new: &str) -> (Fixture, Step) {
    let course = Fixture::new();
    if !old.is_empty() {
        course.write("steps/pop_drop_step2/src/x.rs", old);
    }
    course.write("steps/pop_drop_step3/src/x.rs", new);
    let step = Step::named(&course.repo, "pop_drop_step3").unwrap();
    (course, step)
}

/// Writes a chapter, as though its checkpoints had been built, and returns its faults.
fn faults(course: &Fixture, text: &str) -> String {
    let text = format!("{HEADING}{text}{{{{#rest}}}}\n");
    let records = "[[checkpoint]]\n".repeat(text.matches("{{#checkpoint").count());
    course.write("book/checkpoints/pop_drop_step3.toml", &records);
    course.write(&format!("book/src/{PAGE}"), &text);
    fixture::faults(&book::render(&course.repo, PAGE, &text))
}

/// `x.rs` after each stretch, of a chapter that then shows the rest. A reader must get the same.
fn versions(old: &str, new: &str, stretches: &[&str]) -> Vec<String> {
    let (course, step) = course(old, new);
    let text: String = stretches
        .iter()
        .chain(&[ALL])
        .map(|it| format!("{it}\n{WITH_TEST}"))
        .collect();
    assert_eq!(faults(&course, &text), "");
    let page = (PAGE.into(), course.read(&format!("book/src/{PAGE}")));
    assert_rebuilds(&course.repo, step, &[page]);
    let checkpoints = checkpoint::of_step(&course.repo, step).unwrap().into_iter();
    let texts = checkpoints.map(|it| String::from_utf8(it.files["src/x.rs"].clone()).unwrap());
    texts.take(stretches.len()).collect()
}

#[test]
fn one_line_replaces_its_own_old_line_and_keeps_its_place() {
    let old = "fn f() {\n    draw(board);\n    tick(clock);\n}\n";
    let new = "fn f() {\n    first();\n    draw(board, 1);\n    tick(clock, 2);\n}\n";
    let asked = ["{{#diff x.rs f only=draw}}", "{{#diff x.rs f only=first}}"];
    assert_eq!(
        versions(old, new, &asked),
        [
            "fn f() {\n    draw(board, 1);\n    tick(clock);\n}\n",
            "fn f() {\n    first();\n    draw(board, 1);\n    tick(clock);\n}\n"
        ]
    );
}

const NEW_METHOD: &str = "\
fn a() {}

impl X {
    /// Draws.
    fn draw(
        &self,
    ) {
        one(\"{\");

        // Why.
        if late {
            two();
            three();
        } else {
            four();
        }
        five()
            .six();
    }
}
";

#[test]
fn a_line_brings_its_statement_and_the_new_brackets_round_it() {
    let asked = [
        "{{#diff x.rs draw only=three}}",
        "{{#diff x.rs draw only='one(\"' only=five}}",
    ];
    let without = |lines: &[&str]| {
        lines
            .iter()
            .fold(NEW_METHOD.to_owned(), |text, it| text.replace(it, ""))
    };
    let inner = ["            two();\n", "            four();\n"];
    let outer = [
        "        one(\"{\");\n\n",
        "        five()\n            .six();\n",
    ];
    assert_eq!(
        versions("fn a() {}\n", NEW_METHOD, &asked),
        [without(&[inner, outer].concat()), without(&inner)]
    );
}

#[test]
fn except_leaves_out_a_statement_or_a_range() {
    let only_one = "\
fn a() {}

impl X {
    /// Draws.
    fn draw(
        &self,
    ) {
        one(\"{\");
    }
}
";
    for except in [
        "except=\"if late\" except=five",
        "except=\"if late ... five\"",
    ] {
        let asked = format!("{{{{#diff x.rs draw {except}}}}}");
        assert_eq!(versions("fn a() {}\n", NEW_METHOD, &[&asked]), [only_one]);
    }
}

#[test]
fn names_may_be_left_out_of_use_lines() {
    let new = "use a::{\n    B, C,\n    d,\n};\nuse e::{F, G};\n";
    let asked = [
        "{{#diff x.rs top without=\"B, d F G\"}}",
        "{{#diff x.rs top without=B}}",
    ];
    assert_eq!(
        versions("use a::d;\n", new, &asked),
        ["use a::C;\n", "use a::{C, d};\nuse e::{F, G};\n"]
    );
}

#[test]
fn temporary_code_goes_in_each_kind_of_place_and_comes_out_again() {
    let new = "fn a() {}\n\nimpl X {\n    fn b() {\n        real();\n    }\n}\n";
    let asked = [
        "{{#temporary x.rs b}}\n```rust\nfn b() {\n    stub();\n}\n```\n{{#end}}",
        "{{#temporary x.rs}}\n```diff\n stub();\n+more();\n```\n{{#end}}",
        "{{#temporary x.rs b from=step}}\n```diff\n-real();\n+real(1);\n```\n{{#end}}",
        "{{#temporary x.rs after=a}}\n```rust\nfn mine() {}\n```\n{{#end}}",
    ];
    assert_eq!(
        versions("fn a() {}\n", new, &asked),
        [
            new.replace("real", "stub"),
            new.replace("real();", "stub();\n        more();"),
            new.replace("real()", "real(1)"),
            new.replace("real()", "real(1)")
                .replace("impl", "fn mine() {}\n\nimpl"),
        ]
    );
}

#[test]
fn temporary_code_that_is_left_or_misplaced_is_a_fault() {
    let (course, _) = course("fn a() {}\n", "fn a() {}\n\nfn b() {}\n");
    let temporary = |place: &str, fence: &str| {
        format!("{{{{#temporary {place}}}}}\n```{fence}\n```\n{{{{#end}}}}\n")
    };
    let with = |text: String| faults(&course, &format!("{ALL}{text}{WITH_TEST}"));
    assert_has(
        &with(temporary("x.rs after=b", "rust\nfn mine() {}")),
        "the reader is left with `fn mine() {}`, which the step does not have. \
         Add {{#diff x.rs mine}}",
    );
    let new_file = temporary("y.rs", "rust\nfn y() {}");
    assert_has(&with(new_file.clone()), "Add {{#diff y.rs y}}");
    assert_eq!(with(new_file + WITH_TEST + "{{#diff y.rs}}\n"), "");
    assert_has(
        &with(temporary("x.rs c", "rust\nfn c() {}")),
        "use `after=ITEM`",
    );
    assert_has(
        &with(temporary("x.rs b", "rust\nfn b() {")),
        "the file is not Rust",
    );
    assert_has(
        &with(temporary("x.rs b", "diff\n-fn a() {}")),
        "step3.md:3: there is no text `fn a() {}`",
    );
    assert_has(
        &faults(&course, "{{#diff x.rs only=zebra}}\n"),
        "contains `zebra`",
    );
}

fn constants(count: usize) -> String {
    (0..count)
        .map(|n| format!("const C{n}: u8 = 0;\n\n"))
        .collect::<String>()
        .trim_end()
        .to_owned()
        + "\n"
}

#[test]
fn a_stretch_and_the_median_have_limits() {
    let (course, _) = course("", &constants(60));
    // However long it is, `scene.rs` does not count.
    course.write("steps/pop_drop_step3/src/scene.rs", &constants(60));
    let cut_at = |n: usize| {
        let first = format!(
            "{{{{#diff scene.rs}}}}\n{{{{#diff x.rs C0..C{}}}}}\n",
            n - 1
        );
        faults(&course, &format!("{first}{WITH_TEST}{ALL}{WITH_TEST}"))
    };
    assert_eq!(cut_at(50), "");
    assert_has(
        &cut_at(51),
        "step3.md:4: checkpoint 1 adds 51 lines, and the maximum is 50",
    );
    course.write("steps/pop_drop_step3/src/x.rs", &constants(61));
    assert_has(&cut_at(50), "the median checkpoint adds 30.5 lines");
    course.write("steps/pop_drop_step3/src/scene.rs", &constants(116));
    assert_has(
        &cut_at(50),
        "pop_drop_step3 adds 352 lines, and the maximum is 350",
    );
}

#[test]
fn a_chapter_must_keep_its_shape() {
    let (course, _) = course("", &constants(2));
    let first = "{{#diff x.rs C0}}\n";
    let note = "{{#note Title}}\n{{#end}}\n";
    let of = |parts: &[&str]| faults(&course, &parts.concat());
    assert_eq!(
        of(&[note, note, first, COMPILES, note, note, ALL, WITH_TEST]),
        ""
    );
    assert_has(
        &of(&[first, COMPILES, ALL, COMPILES]),
        "checkpoint 2 has nothing new to see",
    );
    assert_has(&of(&[note, note, note, ALL, WITH_TEST]), "follows 3 notes");
    assert_has(
        &of(&[first, WITH_TEST, ALL]),
        "step3.md:5: no checkpoint follows this change",
    );
    assert_has(&of(&[ALL]), "no checkpoint follows this change");
    assert_has(
        &of(&[ALL, WITH_TEST, WITH_TEST]),
        "checkpoint 2 changes nothing",
    );
    assert_has(
        &of(&[ALL, "{{#checkpoint Aim}}\n{{#end}}\n"]),
        "begins with one of",
    );
    let untitled = book::render(&course.repo, PAGE, &format!("# Title\n{ALL}{WITH_TEST}"));
    assert_has(&fixture::faults(&untitled), "`# Pop Drop 3: TITLE`");
    course.write("steps/pop_drop_step3/src/scene.rs", "fn scene() {}\n");
    assert_has(&of(&[ALL, WITH_TEST]), "Add {{#diff scene.rs scene}}");
}

#[test]
fn a_chapter_runs_on_over_its_pages() {
    let (course, step) = course("", &constants(2));
    let pages = [
        (
            PAGE.to_owned(),
            format!("{HEADING}{{{{#diff x.rs C1}}}}\n{WITH_TEST}"),
        ),
        (
            "pop_drop/step3-2.md".into(),
            format!("{HEADING}{ALL}{WITH_TEST}{{{{#rest}}}}\n"),
        ),
    ];
    let stored = "[[checkpoint]]\nrules = ['a']\n[[checkpoint]]\n\
        warnings = [{ lint = 'x', file = 'src/x.rs', text = '`C0` is <idle>' }]";
    course.write("book/checkpoints/pop_drop_step3.toml", stored);
    for (path, text) in &pages {
        course.write(&format!("book/src/{path}"), text);
    }
    let first = book::render(&course.repo, &pages[0].0, &pages[0].1);
    let second = book::render(&course.repo, &pages[1].0, &pages[1].1);
    assert_eq!(fixture::faults(&first) + &fixture::faults(&second), "");
    assert_eq!(assert_rebuilds(&course.repo, step, &pages), 2);
    assert_has(&first.markdown, "Expect no warnings");
    for wanted in [
        "id=\"checkpoint-2\"",
        "data-checkpoint=\"2\" data-file=\"src/x.rs\" data-line=\"1\"",
        "<code>cargo run</code> to play, and <code>cargo test</code> to test",
        "Expect 1 warning. You can ignore it",
        "<code>C0</code> is &lt;idle&gt;",
        "cargo course catch-up DIR --checkpoint 2",
    ] {
        assert_has(&second.markdown, wanted);
    }
    let checkpoints = checkpoint::of_step(&course.repo, step).unwrap();
    assert_eq!(checkpoints[0].rules, ["a"]);
    assert_eq!(checkpoints[1].page, "pop_drop/step3-2.md");
    assert_eq!(
        Chapter::read(&course.repo, step, None).unwrap().pages.len(),
        2
    );
}

#[test]
fn diff_takes_a_checkpoint() {
    let (course, _) = course("", &constants(2));
    faults(
        &course,
        &format!("{{{{#diff x.rs C0}}}}\n{WITH_TEST}{ALL}{WITH_TEST}"),
    );
    let first = course.run("diff pop_drop_step3 --checkpoint 1").text;
    assert_eq!(
        first.trim(),
        "src/x.rs: create this file\n+ const C0: u8 = 0;"
    );
    let compared = course.run("diff pop_drop_step3 steps/pop_drop_step3 --checkpoint 1");
    assert_has(&compared.text, "- const C1");
    let same = course.run("diff pop_drop_step3 steps/pop_drop_step3 --checkpoint 2");
    assert_has(&same.text, "the same as checkpoint 2 of pop_drop_step3");
    for number in [0, 3] {
        let ran = course.run(&format!("diff pop_drop_step3 --checkpoint {number}"));
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.text, "pop_drop_step3 has 2 checkpoints");
    }
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn start_and_catch_up_hand_out_a_checkpoint() {
    let repo = Repo::find().unwrap();
    let step = Step::named(&repo, "pop_drop_step4").unwrap();
    let checkpoints = checkpoint::of_step(&repo, step).unwrap();
    let parent = tempfile::tempdir().unwrap();
    let dir = parent.path().join("checkpoint project");
    let run = |words: &[&str], number: usize| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course-author"));
        command
            .args(words)
            .arg(&dir)
            .args(["--checkpoint", &number.to_string()]);
        command.output().unwrap().status.code()
    };
    let last = checkpoints.len();
    assert_eq!(run(&["start", "pop_drop_step4"], last + 1), Some(1));
    assert!(!dir.exists());
    assert_eq!(run(&["start", "pop_drop_step4"], 1), Some(0));
    assert_eq!(run(&["catch-up"], 0), Some(1));
    assert!(read_work(&dir).unwrap() == only_src(checkpoints[0].files.clone()));
    assert_eq!(run(&["catch-up"], last), Some(0));
    assert!(read_work(&dir).unwrap() == only_src(step.files(&repo).unwrap()));
}

#[test]
#[ignore = "fails for a learner who has changed a step, as the book invites them to"]
fn a_checkpoint_names_the_earlier_rules_that_it_breaks() {
    let repo = Repo::find().unwrap();
    let path = "pop_drop/step7.md";
    let text = repo.read(&format!("book/src/{path}")).unwrap();
    let page = book::render(&repo, path, &text).markdown;
    assert_has(&page, "advice about: <code>the_top_rows_start_full</code>.");
}
