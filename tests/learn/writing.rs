//! A learner who writes their own code: a turn, an exercise, and a challenge.

use crate::terminal::Terminal;

const BOARD: &str = "src/board.rs";

/// With a build folder in common, a project is built as a copy, and macroquad only once.
fn share_the_build_folder(terminal: &Terminal) {
    let target = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent();
    let target = target.unwrap().display();
    terminal.enter(&format!("export CARGO_TARGET_DIR='{target}'"));
}

#[test]
#[ignore = "needs tmux"]
fn a_turn_is_judged_by_what_it_does_and_its_help_comes_in_order() {
    let terminal = &Terminal::new("learn_turn");
    share_the_build_folder(terminal);
    terminal.enter("cargo course start pop_drop_step4 \"$PROJECT\" --checkpoint 1; echo made $?");
    terminal.shows(&["made 0"]);
    let ours = terminal.read(BOARD);
    let start = ours.find("let mut found").unwrap();
    let end = start + ours[start..].find("\n    }\n").unwrap();
    let write = |body: &str| {
        let text = [&ours[..start], body, &ours[end..]].concat();
        std::fs::write(terminal.project.join(BOARD), text).unwrap();
    };
    std::fs::remove_file(terminal.project.join("course/progress.toml")).unwrap();
    write("vec![start]");
    terminal.enter("cargo course learn \"$PROJECT\" --way checkpoints --no-window");
    let screen = terminal.shows(&["Your turn: write `Board::flood`", "For help, press h"]);
    assert!(!screen.contains("Hint:"), "{screen}");

    terminal.press("d");
    let screen = terminal.shows(&["our answer to your turn left out"]);
    assert!(!screen.contains("to_visit"), "{screen}");
    for level in ["A hint:", "A closer hint:", "Our lines, shuffled."] {
        terminal.press("h");
        terminal.shows(&[level]);
    }

    write(
        "let mut all = start.neighbours(); all.retain(|it| self.piece_at(*it) == Some(kind)); all",
    );
    terminal.shows(&["Your turn", "Not yet: a_group_leaves_the_board", "Hint: "]);
    write(
        "let mut group = vec![start];
        let mut next = 0;
        while next < group.len() {
            for other in group[next].neighbours() {
                if !group.contains(&other) && self.piece_at(other) == Some(kind) {
                    group.push(other);
                }
            }
            next += 1;
        }
        return group;",
    );
    terminal.shows(&["You have done your turn", "Yours:", "[#."]);
    terminal.until("Clippy's advice", |screen| {
        terminal.press("Down");
        screen.contains("unneeded `return`")
    });
    terminal.press("Escape");
    terminal.shows(&["as far as checkpoint 2", "without our code"]);
    terminal.quit("q");
}

#[test]
#[ignore = "needs tmux"]
fn an_exercise_is_done_reset_and_skipped() {
    const FILE: &str = "src/ownership/lend_the_board.rs";
    let terminal = &Terminal::new("practise");
    terminal.enter("cargo course practice lend_the_board --dir \"$PROJECT\"");
    terminal.shows(&[
        &format!("Edit {FILE}, and save."),
        "without cloning",
        "r reset",
    ]);
    let start = terminal.read(FILE);
    terminal.edit(FILE, "count_gaps(row);", "count_gaps(row.clone());");
    terminal.shows(&["asks you not to use `clone`"]);
    terminal.edit(FILE, "count_gaps(row.clone());", "count_gaps(&row);");
    terminal.shows(&["error[E0308]", "lend_the_board.rs:"]);
    terminal.edit(
        FILE,
        "count_gaps(row: Vec<bool>)",
        "count_gaps(row: &[bool])",
    );
    terminal.shows(&["Well done!", "Yours:"]);

    let mine = terminal.read(FILE);
    terminal.press("r");
    terminal.agree();
    terminal.shows(&["safe in backups/lend_the_board", "and save."]);
    assert_eq!(terminal.read(FILE), start);
    terminal.press("u");
    terminal.shows(&["Well done!"]);
    assert_eq!(terminal.read(FILE), mine);
    terminal.press("n");
    terminal.until("another exercise", |screen| {
        screen.contains("and save.") && !screen.contains(FILE)
    });
    terminal.quit("q");

    terminal.enter("clear; cargo course practise ownership --list --dir \"$PROJECT\"");
    terminal.shows(&["lend_the_board done", "Exercises that pass: 1 of"]);
    terminal.enter("cd \"$PROJECT\" && cargo test -q --test lend_the_board; echo tested $?");
    terminal.shows(&["tested 0"]);
}

#[test]
#[ignore = "needs tmux"]
fn a_challenge_is_taken_as_a_step_is() {
    let terminal = &Terminal::new("learn_challenge");
    share_the_build_folder(terminal);
    terminal.enter(
        "cargo course start pop_drop_swap \"$PROJECT\" >/dev/null; \
         cargo course check \"$PROJECT\" >/dev/null; echo untouched $?",
    );
    terminal.shows(&["untouched 1"]);
    terminal.enter("cargo course learn \"$PROJECT\" --no-window");
    terminal.shows(&["Pop Drop challenge", "Not yet: "]);
    terminal.press("c");
    terminal.agree();
    terminal.shows(&["Well done!", "You have finished the challenge"]);
    terminal.quit("q");
}
