//! What any grid game may need: more keys, more of the mouse, and files that cannot be read.

use std::fs;

use harness::{Display, Step, wait_for};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_kind_of_input_is_seen_in_order_and_replays() {
    let display = Display::new("all_input");
    let window = display.open(&Step::build("probe"), "Probe", &[]);
    display.xdotool("key --delay 0 1 Tab BackSpace shift+a b shift+1 semicolon");
    display.xdotool("mousemove 30 40 click 3 click 4");
    window.wait_until("the wheel", |now| now.field("seen").contains("wheel"));
    let path = (100..400).map(|x| format!("mousemove {x} 50"));
    display.xdotool(&path.collect::<Vec<_>>().join(" "));
    let age = window
        .wait_until("the hover", |now| now.field("over") == "399 50")
        .number("age");
    let hovers = window.recording().matches("pointer_over").count() as i64;
    assert!(hovers <= age / 4 + 1, "{hovers} in {age} ticks");
    assert_eq!(
        window.close().0.field("seen"),
        "1 Tab Backspace A b ! ; right:30 wheel:1"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_with_no_use_for_hover_records_none() {
    let display = Display::new("no_hover");
    let window = display.open(&Step::build("pop_drop_step3"), "Pop Drop", &[]);
    display.xdotool("mousemove 30 40 mousemove 60 70");
    window.wait_ticks(20);
    assert!(!window.recording().contains("pointer_"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_russian_keyboard_goes_by_place_and_types_its_own_letters() {
    let display = Display::new("russian");
    let window = display.open(&Step::build("probe"), "Probe", &[]);
    // The server takes up the test keyboard's own layout when that is first used.
    display.xdotool("key shift");
    assert!(
        display
            .command("setxkbmap")
            .arg("ru")
            .status()
            .unwrap()
            .success()
    );
    // The key to the right of the left Shift, twice.
    display.xdotool("key 52 key 52");
    window.wait_until("two letters", |now| now.field("seen") == "Z я Z я");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn what_cannot_be_read_or_drawn_is_named_once_and_play_goes_on() {
    let display = Display::new("broken_files");
    fs::write(display.folder.join("a.scene"), "broken_files yes").unwrap();
    let window = display.open(&Step::build("probe"), "Probe", &["--scene", "a.scene"]);
    wait_for("the warnings", || {
        window.stderr().matches("warning").count() >= 3
    });
    window.wait_ticks(30);
    let stderr = window.close().1;
    for words in [
        "picture main.rs",
        "PNG",
        "`noise`, in main.rs",
        "WAV",
        "U+1F4A3",
    ] {
        assert!(stderr.contains(words), "{words}");
    }
    assert_eq!(stderr.matches("warning").count(), 3);
}

#[test]
#[ignore = "builds the probe"]
fn a_value_with_no_letter_is_explained_once() {
    let output = Step::build("probe").run(&["--replay", "-"], b"presses 99\nshow\nshow");
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("kind ?"));
    assert_eq!(
        stderr.matches("a `Key` is printed as `?`").count(),
        1,
        "{stderr}"
    );
}
