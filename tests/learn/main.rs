//! `cargo course learn`, driven as a learner would: a real terminal, a real window and real keys.
//! These need tmux, Xvfb and xdotool: `cargo test --test learn -- --ignored`.

#![cfg(target_os = "linux")]

mod agreement;
mod slips;
mod terminal;
mod writing;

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
    terminal.shows(&["error[E0308]", "#mismatched-types-e0308"]);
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
    terminal.shows(&["Your game panics", "a group of 3", "q quit"]);
    // The window may be the old one on its way out, so this can fail, and is tried again.
    terminal.until("the window to close", |screen| {
        let quit = "search --onlyvisible --name Pop.Drop windowfocus key --window 0 ctrl+q";
        let mut xdotool = terminal.display.command("xdotool");
        xdotool.args(quit.split(' ')).output().unwrap();
        screen.contains("The window is closed")
    });
    terminal.edit(GAME, "self.pop(vec![group[9]]);", "loop {}");
    terminal.shows(&["Look for a loop that", "The game got stuck"]);

    terminal.press("c");
    terminal.agree();
    terminal.shows(&["safe in backups/step4_code_2/src", "Well done"]);
    let backup = terminal.read("backups/step4_code_2/src/game.rs");
    assert!(backup.contains("loop {}"));
    terminal.press("Escape");

    // No rule sees the picture, but the live game is part of the verdict.
    let draw = "fn draw(&self) {";
    let mut last = draw.to_owned();
    for (code, verdict) in [
        (
            "if self.aim < 999.0 { panic!(\"oh\") }",
            "The game panicked at src/draw.rs",
        ),
        ("while self.aim < 999.0 {}", "The game got stuck in `draw`"),
        ("", "Well done"),
    ] {
        let next = format!("{draw}{code}");
        terminal.edit("src/draw.rs", &last, &next);
        let screen = terminal.shows(&[verdict, "Rules that hold"]);
        assert_eq!(screen.contains("Well done"), code.is_empty(), "{screen}");
        last = next;
    }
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

    // This is saved first, because a save that is noticed late would close the page of keys.
    let mine = terminal.read("src/main.rs") + "// mine\n";
    std::fs::write(terminal.project.join("src/main.rs"), &mine).unwrap();
    terminal.enter("cargo course learn \"$PROJECT\" --no-window");
    let screen = terminal.shows(&[
        "checkpoint 1 of",
        "Pop Drop, step 1",
        "as far as checkpoint 1",
    ]);
    assert!(!screen.contains("Not yet"), "{screen}");

    // Neither a typed command nor pasted text can replace code, or answer a question.
    for command in ["cargo run", "cargo check", "c", "cy", "rustup"] {
        terminal.enter(command);
    }
    terminal.tmux(&["set-buffer", "c\x1b[C\ncargo run\n"]);
    terminal.tmux(&["paste-buffer", "-p"]);
    terminal.press("?");
    terminal.shows(&["undo the last c or n"]);
    assert!(!terminal.project.join("backups").exists());

    for goal in 2..=3 {
        terminal.press("c");
        terminal.agree();
        let place = format!("as far as checkpoint {goal}");
        terminal.shows(&[&place, "safe in backups/step1_code/src", "Still to come"]);
    }
    // A slip neither loses the place nor dismisses the notice.
    terminal.edit("src/main.rs", "fn main", "fun main");
    let slip = ["[##.", "checkpoint 3 of", "src/main.rs:", "q quit"];
    terminal.shows(&slip);
    terminal.shows(&["safe in backups/step1_code/src"]);
    terminal.press("C-z");
    terminal.shows(&["Stopped"]);
    terminal.enter("fg");
    terminal.shows(&slip);
    terminal.tmux(&["resize-window", "-x", "40", "-y", "12"]);
    let screen = terminal.until("a redraw", |screen| screen.contains("more below"));
    assert!(
        screen.contains("src/main.rs:") && screen.contains("q quit"),
        "{screen}"
    );
    terminal.tmux(&["resize-window", "-x", "80", "-y", "24"]);
    terminal.edit("src/main.rs", "fun main", "fn main");
    terminal.shows(&["as far as checkpoint 3"]);
    terminal.press("u");
    terminal.shows(&["Your own code is back", "as far as checkpoint 1"]);
    assert_eq!(terminal.read("src/main.rs"), mine);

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

    // Closing the terminal leaves nothing running.
    terminal.enter("cargo course learn \"$PROJECT\" --no-window");
    terminal.shows(&["Read on"]);
    terminal.tmux(&["kill-server"]);
    terminal.until("every process to end", |_| terminal.processes().is_empty());
}
