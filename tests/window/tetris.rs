//! Tetris in a real window.

use std::fs;

use harness::{Display, State, Step};

fn column(state: &State) -> i32 {
    let word = state.field("piece").split(' ').nth(2);
    word.unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_key_repeats_and_stops_when_the_window_loses_focus() {
    let step = Step::build("tetris_step7");
    let display = Display::new("tetris_repeat");
    // So far above the well that no wait on a slow machine lets it land.
    fs::write(display.folder.join("high.scene"), "piece O 0 8 -100").unwrap();
    let window = display.open(&step, "Tetris", &["--scene", "high.scene"]);
    window.wait_ticks(1);
    display.xdotool("keydown Left");
    window.wait_until("the piece to reach the wall", |now| column(now) == 0);
    assert_eq!(window.recording().matches("key_down left").count(), 1);

    window.lose_focus();
    window.wait_until("the key to be let go", |_| {
        window.recording().contains("key_up left")
    });
    // A Left that was still held would carry the piece back to the wall.
    display.xdotool(&format!("keyup Left windowfocus --sync {}", window.id));
    display.xdotool("key Right");
    window.wait_until("a move to the right", |now| column(now) > 0);
    window.wait_ticks(40);
    let (ended, stderr) = window.close();
    assert!(
        column(&ended) > 0 && stderr.is_empty(),
        "{ended:?} {stderr}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_and_buttons_hold_drop_and_pause_and_the_best_is_kept() {
    let step = Step::build("tetris_step7");
    let display = Display::new("tetris_play");
    let window = display.open(&step, "Tetris", &["--size", "230x440"]);
    display.xdotool("key Return");
    window.wait_ticks(1);
    display.xdotool("key c");
    window.wait_until("a hold", |now| now.field("held") != "-");
    display.xdotool("mousemove 170 415 click 1");
    window.wait_until("a drop", |now| now.count("IJLOSTZ") == 4);
    display.xdotool("key Escape");
    window.wait_until("a pause", |now| now.field("message") == "Paused");
    let score = window.close().0.number("score");
    assert!(score > 0);

    let window = display.open(&step, "Tetris", &[]);
    display.xdotool("key Return");
    window.wait_ticks(1);
    assert_eq!(window.close().0.number("best"), score);
}
