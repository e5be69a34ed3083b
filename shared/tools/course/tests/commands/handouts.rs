//! A handout with a teacher's rule does not contradict itself.

use engine::folder::read_except;
use engine::project::Project;

use crate::support::{Folder, has, repo};

/// Each variant's step, words that state its rule, and words that state ours.
const VARIANTS: [(&str, &str, &[&str]); 4] = [
    (
        "block_slide_step4",
        "its length times its length",
        &["10 x n x n", "10 times n", "const ROW_POINTS", "10 points"],
    ),
    (
        "pop_drop_step4",
        "**4 or more**",
        &["3 or more", "Three or more", "POP: usize = 3", "10 points"],
    ),
    (
        "tetris_step4",
        "earns a bonus",
        &["times the level before the clear.\n- Down"],
    ),
    (
        "sokoban_step6",
        "**two crates in a row**",
        &["pushes it, if", "must also hold no crate", "crate there if"],
    ),
];

fn variant(step: &str) -> String {
    let game = step.rsplit_once("_step").unwrap().0;
    let dir = repo().path(&format!("book/tasks/{game}/variant"));
    dir.display().to_string()
}

/// All that a student reads in a project, as one text.
fn all_text(folder: &Folder, project: &str) -> String {
    let files = read_except(&folder.path(project), &["course", "assets", "backups"]);
    let texts = files.values().map(|bytes| String::from_utf8_lossy(bytes));
    texts.collect()
}

#[test]
#[ignore = "makes eight projects"]
fn a_variant_states_its_own_rule_and_not_ours() {
    let folder = Folder::new();
    for (step, new, old) in VARIANTS {
        let usual = format!("usual_{step}");
        folder.course(0, &["start", step, &usual, "--gaps"]);
        let usual = all_text(&folder, &usual);
        folder.course(0, &["start", step, step, "--checks", &variant(step)]);
        has(&folder.read(&format!("{step}/README.md")), new);
        let whole = all_text(&folder, step);
        folder.course(0, &["catch-up", step, "--gaps"]);
        let handouts = whole + &all_text(&folder, step);
        for words in old {
            has(&usual, words);
            assert!(!handouts.contains(words), "{step} has `{words}`");
        }
    }
    let game = folder.read("tetris_step4/src/game.rs");
    has(&game, "kit: &mut Kit) {\n        // TODO: Add the bonus");
    has(&folder.read("tetris_step4/src/settings.rs"), "RUN_BONUS");

    // The teacher's words last as long as the teacher's checks do.
    let hints = || {
        let project = Project::open(&repo(), &folder.path("sokoban_step6")).unwrap();
        project.task(&repo()).unwrap().hints.join(" ")
    };
    has(&hints(), "beyond the second");
    folder.course(0, &["next", "sokoban_step6"]);
    assert!(!hints().contains("beyond the second"));
    folder.course(0, &["undo", "sokoban_step6"]);
    has(&hints(), "beyond the second");
}

#[test]
fn a_folder_with_only_added_rules_says_that_they_come_first() {
    let folder = Folder::new();
    folder.write("rules/rules.txt", "*\n");
    folder.write("rules/task.md", "\u{feff}Two crates can be pushed.\r\n");
    let start = [
        "start",
        "sokoban_step6",
        "work",
        "--gaps",
        "--checks",
        "rules",
    ];
    has(&folder.course(0, &start), "our usual rules");
    let readme = folder.read("work/README.md");
    let (usual, teachers) = readme.split_once("## Your teacher's rules").unwrap();
    has(usual, "## The usual rules");
    has(teachers, "Two crates can be pushed.");
    assert!(!readme.contains("must also hold no crate"), "{readme}");
    has(&folder.read("work/src/board.rs"), "README.md");
    // The chapter has a turn in this function, but `--gaps` leaves it whole.
    assert!(!readme.contains("`Board::new`"), "{readme}");
}

#[test]
fn a_teachers_constant_reaches_a_later_step_and_a_bad_file_is_refused() {
    let folder = Folder::new();
    folder.write("rules/rules.txt", "*\n");
    let start = |status, text: &str, more: &[&str]| {
        folder.write("rules/task.toml", text);
        let words = ["start", "pop_drop_step5", "work", "--checks", "rules"];
        folder.course(status, &[&words, more].concat())
    };
    for (text, error) in [
        ("step = 'pop_drop_step4'", "the task of pop_drop_step4"),
        ("rule = 'Four.'", "unknown field `rule`"),
        ("constants.FEWEST_TO_POP = '4'", "a whole definition"),
        ("todo.burst = 'Write it.'", "no such function"),
    ] {
        let printed = start(1, text, &["--gaps"]);
        has(&printed, "task.toml");
        has(&printed, error);
    }
    let four = "pub const FEWEST_TO_POP: usize = 4;";
    let text = format!("\u{feff}[constants]\r\nFEWEST_TO_POP = '{four}'\r\nPOP_POINTS = ''\r\n");
    start(0, &text, &[]);
    let settings = folder.read("work/src/settings.rs");
    has(&settings, four);
    // The starting code still uses this one.
    has(&settings, "POP_POINTS");
    assert!(!folder.read("work/src/main.rs").contains("Three or more"));
}
