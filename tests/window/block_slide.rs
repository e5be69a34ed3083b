//! Block Slide in a real window, with a real mouse.

use std::fs;

use harness::{Display, Step, Window};

/// Opens a step at this size, and waits for the scene to set its board.
fn open<'a>(display: &'a Display, step: &Step, size: &str, scene: &str) -> Window<'a> {
    fs::write(display.folder.join("start.scene"), scene).unwrap();
    let arguments = ["--size", size, "--scene", "start.scene"];
    let window = display.open(step, "Block Slide", &arguments);
    window.wait_ticks(2);
    window
}

/// Presses at one place on the screen, and lets go at another.
fn drag(display: &Display, window: &Window, from: &str, to: &str) {
    display.xdotool(&format!("mousemove {from} mousedown 1"));
    window.wait_until("a block to be held", |now| now.field("hand") != "-");
    display.xdotool(&format!("mousemove {to} mouseup 1"));
    window.wait_until("it to be let go", |now| now.field("hand") == "-");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_real_drag_moves_a_block_at_two_window_sizes() {
    let step = Step::build("block_slide_step3");
    let display = Display::new("drag");
    // The second is one and a half times the size, with 170 pixels to spare on each side.
    for (size, from, to) in [
        ("440x640", "95 585", "245 585"),
        ("1000x960", "312 877", "537 877"),
    ] {
        let window = open(&display, &step, size, "board\n22......\nend");
        drag(&display, &window, from, to);
        let (ended, stderr) = window.close();
        assert_eq!((ended.board[9].as_str(), stderr.as_str()), ("...22...", ""));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn releasing_outside_the_window_leaves_nothing_held() {
    let step = Step::build("block_slide_step3");
    let display = Display::new("outside");
    let window = open(&display, &step, "440x640", "board\n22.....1\nend");
    drag(&display, &window, "45 585", "900 900");
    display.xdotool("mousemove 45 585");
    window.wait_ticks(10);
    let ended = window.close().0;
    assert_eq!(
        (ended.board[9].as_str(), ended.field("hand")),
        (".....221", "-")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn real_keys_make_a_move() {
    let step = Step::build("block_slide_step6");
    let display = Display::new("slide_keys");
    let scene = "board\n...22..1\n4444..22\nend\nnext_row 333.....";
    let window = open(&display, &step, "440x640", scene);
    for key in ["Up", "space", "Right", "space"] {
        display.xdotool(&format!("key {key}"));
        window.wait_ticks(20);
    }
    window.wait_until("the row to clear", |now| now.number("score") == 10);
    assert_eq!(window.close().0.field("hand"), "-");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_best_survives_closing_the_window_in_mid_game() {
    let step = Step::build("block_slide_step5");
    let display = Display::new("slide_best");
    let scores = |seed: &u32| {
        let scene = format!("seed {seed}\ndrag 45 435 245 435\nwait 5");
        step.states(&scene)[0].number("score") > 0
    };
    let seed = (1..200).find(scores).unwrap().to_string();
    let window = display.open(
        &step,
        "Block Slide",
        &["--size", "440x640", "--seed", &seed],
    );
    drag(&display, &window, "45 435", "245 435");
    window.wait_until("a score", |now| now.number("score") > 0);
    let first = window.close().0;
    assert_eq!(first.field("over"), "no");

    let second = display.open(&step, "Block Slide", &[]).close().0;
    assert_eq!(
        (second.number("score"), second.number("best")),
        (0, first.number("score"))
    );
}
