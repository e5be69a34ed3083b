//! `cargo course learn`, driven as a learner would: a real terminal, a real window and real keys.
//! These need tmux, Xvfb and xdotool: `cargo test --test learn -- --ignored`.

#![cfg(target_os = "linux")]

mod terminal;

use terminal::Terminal;

const SETTINGS: &str = "src/settings.rs";
const GAME: &str = "src/game.rs";
const TICK: &str = "self.move_shot(kit);";
const BACK: &str = "The window is back at tick ";

fn tick_in(screen: &str) -> u32 {
    let after = screen.split_once(BACK).unwrap().1;
    after.split_once(',').unwrap().0.parse().unwrap()
}

/// Waits for the one window to be a new process's, and returns the tick that it came back at.
fn after(terminal: &Terminal, change: impl FnOnce(), verdict: &str) -> u32 {
    let game = || {
        terminal
            .processes()
            .into_iter()
            .find(|line| line.contains("--resume"))
    };
    let before = game();
    change();
    terminal.until("another game", |_| {
        game().is_some_and(|now| Some(&now) != before.as_ref())
    });
    tick_in(&terminal.shows(&[verdict, BACK]))
}

fn press_in_window(terminal: &Terminal, key: &str) {
    let id = terminal.windows().remove(0);
    terminal
        .display
        .xdotool(&format!("windowfocus --sync {id} key {key}"));
}

#[test]
#[ignore = "needs tmux and a display"]
fn a_save_brings_back_the_same_tick_under_the_new_code() {
    let terminal = &Terminal::new("learn_resumes");
    terminal.enter("cargo course start pop_drop_step4 \"$PROJECT\" && cargo course catch-up \"$PROJECT\" --answer; echo made $?");
    terminal.shows(&["made 0"]);
    let spy = "if kit.pressed(Key::X) { println!(\"the score is {}\", self.score); }";
    terminal.edit(GAME, TICK, &format!("{TICK} {spy}"));
    std::fs::write(
        terminal.project.join("two.scene"),
        "board\nB . . A A . . B\nend\nloaded A\nwait 0.1\n",
    )
    .unwrap();
    terminal.enter("cd \"$PROJECT\" && cargo course learn --scene two.scene");
    terminal.shows(&["Pop Drop, step 4 of 7", "step4.html", "Well done", BACK]);

    // Play: one shot pops three.
    let id = terminal.windows().remove(0);
    terminal.display.xdotool(&format!(
        "windowmove --sync {id} 310 120 windowsize --sync {id} 380 560"
    ));
    press_in_window(terminal, "space");
    let score_is = |score: &str| {
        terminal.until(score, |screen| {
            press_in_window(terminal, "x");
            screen.contains(&format!("the score is {score}"))
        })
    };
    score_is("30");

    // Edit a rule. The window waits, so a second save finds it at the very same tick.
    let tick = after(
        terminal,
        || terminal.edit(SETTINGS, "POP_POINTS: u32 = 10", "POP_POINTS: u32 = 20"),
        "Not yet: three_pop",
    );
    assert!(tick > 30, "{tick}");
    let quickly = || {
        for (from, to) in [(20, 40), (40, 50), (50, 70)] {
            terminal.edit(
                SETTINGS,
                &format!("POP_POINTS: u32 = {from}"),
                &format!("POP_POINTS: u32 = {to}"),
            );
            std::thread::sleep(std::time::Duration::from_millis(120));
        }
    };
    assert_eq!(after(terminal, quickly, "210"), tick);
    let geometry = terminal
        .display
        .xdotool(&format!("getwindowgeometry {}", terminal.windows()[0]));
    assert!(
        geometry.contains("310,120") && geometry.contains("380x560"),
        "{geometry}"
    );
    score_is("210");

    terminal.press("h");
    terminal.shows(&["Hint 1 of"]);
    terminal.press("d");
    terminal.shows(&[
        "- pub const POP_POINTS: u32 = 70;",
        "+ pub const POP_POINTS: u32 = 10;",
    ]);
    terminal.press("p");
    terminal.until("a second window", |_| terminal.windows().len() == 2);

    // After a failed build the old game stays.
    let windows = terminal.windows();
    terminal.edit(SETTINGS, "POP_POINTS: u32 = 70", "POP_POINTS: u32 = 10.0");
    terminal.shows(&[
        "error[E0308]",
        "When the compiler says no: mismatched types",
        "The fix:",
    ]);
    assert_eq!(terminal.windows(), windows);
    after(
        terminal,
        || terminal.edit(SETTINGS, "u32 = 10.0", "u32 = 10"),
        "Well done",
    );

    // A panic keeps the window, and a closed window comes back.
    terminal.edit(
        GAME,
        "self.pop(group);",
        "println!(\"a group of {}\", group.len()); self.pop(vec![group[9]]);",
    );
    terminal.shows(&[
        "Your game panics",
        "Your game printed",
        "a group of 3",
        "The game panicked at src/game.rs",
    ]);
    // The window may be the old one on its way out, so this can fail, and is tried again.
    terminal.until("the window to close", |screen| {
        let quit = "search --onlyvisible --name Pop.Drop windowfocus key --window 0 ctrl+q";
        let mut xdotool = terminal.display.command("xdotool");
        xdotool.args(quit.split(' ')).output().unwrap();
        screen.contains("The window is closed")
    });
    terminal.edit(GAME, "self.pop(vec![group[9]]);", "loop {}");
    terminal.shows(&["Look for a loop that", "The game never came back"]);

    terminal.press("c");
    terminal.shows(&["Yours is safe in", "Well done", BACK]);
    assert!(
        terminal
            .read("backups/step4_code_2/src/game.rs")
            .contains("loop {}")
    );
    terminal.press("g");
    terminal.shows(&["The window has a new game"]);
    terminal.press("n");
    terminal.shows(&["step 5 of 7", "Not yet: "]);

    // Quitting ends even a game that is stuck.
    let stuck = || {
        terminal
            .processes()
            .iter()
            .any(|line| line.contains("--replay"))
    };
    terminal.edit(GAME, TICK, "loop {}");
    terminal.until("a game in an endless loop", |screen| {
        stuck() || screen.contains("Look for a loop")
    });
    terminal.quit("q");
}

#[test]
#[ignore = "needs tmux"]
fn a_beginner_is_asked_three_things_and_then_types_along() {
    let terminal = &Terminal::new("learn_begins");
    // With a build folder in common, the project is built as a copy, and macroquad only once.
    let target = format!(
        "export CARGO_TARGET_DIR='{}'",
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR"))
            .parent()
            .unwrap()
            .display()
    );
    terminal.enter(&format!("{target}; cargo course learn --new --no-window"));
    for (question, answer) in [
        ("Which game", "2"),
        ("How?", ""),
        ("new folder", terminal.project.to_str().unwrap()),
    ] {
        terminal.shows(&[question]);
        terminal.enter(answer);
    }
    terminal.shows(&["Building"]);
    terminal.quit("C-c");

    terminal.enter("cargo course learn \"$PROJECT\" --no-window");
    let screen = terminal.shows(&["Pop Drop, step 1 of 7", "] 0 of ", "as far as checkpoint 1"]);
    assert!(!screen.contains("Not yet"), "{screen}");
    terminal.press("c");
    let screen = terminal.shows(&["] 1 of ", "as far as checkpoint 2", "#checkpoint-1"]);
    assert!(
        !screen.contains("Not yet") && screen.contains("Still to come"),
        "{screen}"
    );
    terminal.press("n");
    terminal.shows(&["not finished"]);
    terminal.quit("q");

    // With no terminal, it is plain lines, and a key waits for its verdict.
    terminal.enter("clear; printf hq | cargo course learn pop_drop_step4 --no-window >\"$PROJECT/log\"; echo ended $?");
    terminal.shows(&["ended 0"]);
    let log = terminal.read("log");
    assert!(
        log.contains("Now break it") && log.contains("Hint 1 of") && !log.contains('\x1b'),
        "{log}"
    );
}
