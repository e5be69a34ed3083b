//! Sokoban in a real window.

use std::fs;

use harness::{Display, State, Step, Window};

/// Leaves the menu by these keys or clicks, and returns the state once the level is open.
fn pick(display: &Display, window: &Window, xdotool: &str) -> State {
    display.xdotool(xdotool);
    window.wait_ticks(1);
    window.state()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn real_keys_and_buttons_solve_levels_and_progress_outlives_the_game() {
    let step = Step::build("sokoban_step9");
    let display = Display::new("sokoban");
    let window = display.open(&step, "Sokoban", &["--size", "640x464"]);
    assert_eq!(pick(&display, &window, "key Return").number("level"), 1);
    display.xdotool("key Up");
    window.wait_until("a step", |now| now.number("moves") == 1);
    display.xdotool("mousemove 255 420 click 1");
    window.wait_until("the Undo button", |now| now.number("moves") == 0);
    display.xdotool("mousemove 595 420 click 1");
    window.wait_until("the level to be solved", |now| now.field("solved") == "yes");
    display.xdotool("key Return");
    window.wait_until("level 2", |now| now.number("level") == 2);
    display.xdotool("key Right Right Up Left Left Left");
    window.wait_until("six quick presses", |now| now.field("solved") == "yes");
    assert_eq!(window.close().1, "");

    // The step before reads the same progress.
    for step in [step, Step::build("sokoban_step8")] {
        let window = display.open(&step, "Sokoban", &[]);
        assert_eq!(pick(&display, &window, "key Return").number("level"), 3);
        display.xdotool("key Escape");
        window.wait_until("the menu", |now| now.field("screen") == "menu");
        display.xdotool("key Left");
        window.wait_until("level 2's record", |now| now.field("fewest") == "6");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_collection_keeps_its_own_progress() {
    let step = Step::build("sokoban_step9");
    let display = Display::new("collections");
    // The recording is read and not replayed, since a replay would need the same `--levels`.
    let first_unsolved_after_a_push = |levels: &str| {
        fs::write(display.folder.join("levels.txt"), levels).unwrap();
        let window = display.open(&step, "Sokoban", &["--levels", "levels.txt"]);
        display.xdotool("key Return");
        window.wait_ticks(1);
        display.xdotool("key Right");
        window.wait_until("the key", |_| window.recording().contains("key_up right"));
        window.wait_ticks(60);
        let recording = window.recording();
        recording
            .lines()
            .find(|line| line.starts_with("open "))
            .unwrap()
            .to_string()
    };
    let one = "#@$.#\n\n#@-$.#";
    let other = "#@$.#\n\n#@--$.#";
    let opened = [one, other, one].map(first_unsolved_after_a_push);
    assert_eq!(opened, ["open 1", "open 1", "open 2"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_upright_window_gets_the_upright_layout_and_its_recording_replays() {
    let step = Step::build("sokoban_step9");
    let display = Display::new("upright");
    let window = display.open(&step, "Sokoban", &["--size", "320x576"]);
    // In the wide layout, both of these places would be outside the picture.
    assert_eq!(
        pick(&display, &window, "mousemove 100 100 click 1").number("level"),
        2
    );
    display.xdotool("mousemove 280 495 click 1");
    window.wait_until("the Right button", |now| now.number("moves") == 1);
    assert!(window.recording().contains("\nupright yes\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_walks_and_follows_a_hint_and_step_9_sees_the_progress() {
    let step = Step::build("sokoban_step13");
    let display = Display::new("sokoban_help");
    let window = display.open(&step, "Sokoban", &["--size", "640x464"]);
    assert_eq!(pick(&display, &window, "key Return").number("level"), 1);
    // Clicks wait for the level to fade in.
    window.wait_ticks(30);
    display.xdotool("mousemove 320 224 click 1");
    window.wait_until("a walk below the crate", |now| now.number("moves") == 2);
    display.xdotool("key Up");
    window.wait_until("a cross", |now| now.number("stuck") == 1);
    display.xdotool("key u mousemove 200 420 click 1");
    window.wait_until("the Hint button", |now| now.field("hint") == "9 5 right");
    display.xdotool("mousemove 272 176 click 1 sleep 0.2 key Right");
    window.wait_until("the level to be solved", |now| now.field("solved") == "yes");
    assert_eq!(window.close().1, "");

    let window = display.open(&Step::build("sokoban_step9"), "Sokoban", &[]);
    assert_eq!(pick(&display, &window, "key Return").number("level"), 2);
}
