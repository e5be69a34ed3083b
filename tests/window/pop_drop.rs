//! Pop Drop in a real window, and with it the parts of the kit that need one.

use std::fs;

use harness::{Display, State, Step, Window};

const PIECES: &str = "ABCEGLM";

/// Fires, and waits for the shot to land.
fn fire(window: &Window, press: impl Fn()) -> State {
    let before = window.state();
    press();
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
    let (step, display) = (Step::build("pop_drop_step3"), Display::new("real_keys"));
    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("keydown Left");
    window.wait_until("the aim to turn", |now| now.field("aim") != "-90");
    display.xdotool("keyup Left");
    fire(&window, || drop(display.xdotool("key space")));

    let (ended, said) = window.close();
    assert_eq!((ended.count(PIECES), said.as_str()), (31, ""));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_key_is_let_go_with_the_focus_and_works_afterwards() {
    let (step, display) = (Step::build("pop_drop_step3"), Display::new("focus"));
    let window = display.open(&step, "Pop Drop", &[]);
    fire(&window, || drop(display.xdotool("keydown space")));
    window.lose_focus();
    window.wait_until("the key to be let go", |_| {
        window.recording().contains("key_up space")
    });
    display.xdotool(&format!("keyup space windowfocus --sync {}", window.id));
    assert_eq!(
        fire(&window, || drop(display.xdotool("key space"))).count(PIECES),
        32
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pausing_stops_time_and_f8_is_one_tick() {
    let (step, display) = (Step::build("pop_drop_step3"), Display::new("pause"));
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
    let (step, display) = (Step::build("pop_drop_step7"), Display::new("best"));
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
    let score = fire(&window, || {
        drop(display.xdotool("mousemove 364 405 click 1"))
    })
    .number("score");
    assert!(score >= 30);
    let said = window.close().1;
    assert_eq!(said.lines().count(), 1, "{said}");
    assert_eq!(
        fs::read_to_string(data.join("pop_drop.damaged-1.json")).unwrap(),
        "{\"vers"
    );

    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("key Return");
    window.wait_ticks(1);
    let (ended, said) = window.close();
    assert_eq!(
        (ended.number("score"), ended.number("best"), said.as_str()),
        (0, score, "")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_scene_hands_over_the_controls_and_saves_nothing() {
    let (step, display) = (Step::build("pop_drop_step7"), Display::new("scene"));
    fs::write(
        display.folder.join("two.scene"),
        "board\n...AA..B\nend\nloaded A\nwait 0.1",
    )
    .unwrap();
    let window = display.open(&step, "Pop Drop", &["--scene", "two.scene"]);
    window.wait_ticks(10);
    assert_eq!(
        fire(&window, || drop(display.xdotool("key space"))).number("best"),
        30
    );
    window.close();
    assert!(!display.folder.join("data").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA's library"]
fn a_shot_reaches_the_sound_device() {
    let (step, display) = (Step::build("pop_drop_step7"), Display::new("sound"));
    let heard = display.folder.join("heard.raw");
    let device =
        format!("pcm.!default {{ type file slave.pcm {{ type null }} file {heard:?} format raw }}");
    fs::write(display.folder.join(".asoundrc"), device).unwrap();

    let window = display.open(&step, "Pop Drop", &[]);
    display.xdotool("key Return");
    window.wait_ticks(1);
    fire(&window, || drop(display.xdotool("key space")));
    let loudest = || {
        let bytes = fs::read(&heard).unwrap_or_default();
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
