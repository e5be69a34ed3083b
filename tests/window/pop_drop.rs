//! Pop Drop in a real window, and with it the parts of the kit that need one.

use std::fs;

use harness::{Display, State, Step, Window};

const PIECES: &str = "ABCEGLM";

/// Fires with this xdotool command, and waits for the shot to land.
fn fire(display: &Display, window: &Window, command: &str) -> State {
    let before = window.state();
    display.xdotool(command);
    window.wait_until("the shot to land", |now| now.board != before.board)
}

/// A seed whose first shot, straight up, pops something.
fn popping_seed(step: &Step) -> String {
    let pops = |seed: &u32| {
        step.states(&format!("seed {seed}\npress space\nwait 1"))[0].number("score") > 0
    };
    (1..100).find(pops).unwrap().to_string()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn real_keys_fire_a_shot_and_its_recording_replays() {
    let step = Step::build("pop_drop_step3");
    let display = Display::new("real_keys");
    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("keydown Left");
    window.wait_until("the aim to turn", |now| now.field("aim") != "-90");
    display.xdotool("keyup Left");
    fire(&display, &window, "key space");

    let (ended, stderr) = window.close();
    assert_eq!((ended.count(PIECES), stderr.as_str()), (31, ""));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_key_is_let_go_with_the_focus_and_works_afterwards() {
    let step = Step::build("pop_drop_step3");
    let display = Display::new("focus");
    let window = display.open(&step, "Pop Drop", &[]);
    fire(&display, &window, "keydown space");
    window.lose_focus();
    window.wait_until("the key to be let go", |_| {
        window.recording().contains("key_up space")
    });
    display.xdotool(&format!("keyup space windowfocus --sync {}", window.id));
    assert_eq!(fire(&display, &window, "key space").count(PIECES), 32);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pausing_stops_time_and_f8_is_one_tick() {
    let step = Step::build("pop_drop_step3");
    let display = Display::new("pause");
    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("key F7 key space key F8");
    window.wait_until("one tick", |now| now.field("shot") == "220 615");
    display.xdotool("key F8");
    window.wait_until("another", |now| now.field("shot") == "220 600");
    assert_eq!(window.close().0.field("shot"), "220 600");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn buttons_work_in_a_wide_window_and_a_best_outlives_a_damaged_file() {
    let step = Step::build("pop_drop_step7");
    let display = Display::new("best");
    let data = display.folder.join("data");
    fs::create_dir(&data).unwrap();
    fs::write(data.join("pop_drop.json"), "{\"vers").unwrap();

    // Half size, with 190 pixels to spare on each side.
    let window = display.open(
        &step,
        "Pop Drop",
        &["--size", "600x470", "--seed", &popping_seed(&step)],
    );
    display.xdotool("key Return");
    window.wait_ticks(1);
    let score = fire(&display, &window, "mousemove 364 405 click 1").number("score");
    assert!(score >= 30);
    let stderr = window.close().1;
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    assert_eq!(
        fs::read_to_string(data.join("pop_drop.damaged-1.json")).unwrap(),
        "{\"vers"
    );

    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("key Return");
    window.wait_ticks(1);
    let (ended, stderr) = window.close();
    assert_eq!(
        (ended.number("score"), ended.number("best"), stderr.as_str()),
        (0, score, "")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_scene_hands_over_the_controls_and_saves_nothing() {
    let step = Step::build("pop_drop_step7");
    let display = Display::new("scene");
    fs::write(
        display.folder.join("two.scene"),
        "board\n...AA..B\nend\nloaded A\nwait 0.1",
    )
    .unwrap();
    let window = display.open(&step, "Pop Drop", &["--scene", "two.scene"]);
    window.wait_ticks(10);
    assert_eq!(fire(&display, &window, "key space").number("best"), 30);
    window.close();
    assert!(!display.folder.join("data").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA's library"]
fn a_shot_reaches_the_sound_device() {
    let step = Step::build("pop_drop_step7");
    let display = Display::new("sound");
    let captured = display.folder.join("captured.raw");
    let device = format!(
        "pcm.!default {{ type file slave.pcm {{ type null }} file {captured:?} format raw }}"
    );
    fs::write(display.folder.join(".asoundrc"), device).unwrap();

    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("key Return");
    window.wait_ticks(1);
    fire(&display, &window, "key space");
    let loudest = || {
        let bytes = fs::read(&captured).unwrap_or_default();
        bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair))
            .max()
            .unwrap_or(0)
    };
    window.wait_until("a sound", |_| loudest() > 1000);
    assert_eq!(window.close().1, "");
}
