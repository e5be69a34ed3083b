//! Rewinding, panics and resuming, on the probe and on real steps.

use std::fs;

use harness::{Display, Resumed, Step, wait_for};
use scene::protocol::Report;

const HEADING: &str = "// A recording for a test\n";

#[track_caller]
fn assert_best_is(display: &Display, best: u32) {
    let saved = fs::read_to_string(display.folder.join("data/probe.json")).unwrap();
    assert!(saved.contains(&format!("\"best\": {best}\n")), "{saved}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_is_rewound_stepped_and_played_on_and_prints_nothing_twice() {
    let display = Display::new("rewind");
    let window = display.open(&Step::build("probe"), "Probe", &[]);
    display.xdotool("key space");
    let pressed_by = window
        .wait_until("a press", |now| now.number("presses") == 1)
        .number("age");
    window.wait_ticks(5);
    // The point is typed after the pause, so by its tick the game has stopped.
    display.xdotool("key slash key x key period");
    let end = window
        .wait_until("the pause", |now| now.field("seen") == "x")
        .number("age");

    display.xdotool("key comma key comma key comma");
    window.wait_until("three ticks back", |now| now.number("age") == end - 3);
    display.xdotool("key period");
    window.wait_until("one tick on", |now| now.number("age") == end - 2);
    display.xdotool("keydown comma");
    window.wait_until("the start", |now| now.number("age") == 0);
    display.xdotool("keyup comma keydown period");
    let again = window.wait_until("the end", |now| now.number("age") == end);
    assert_eq!((again.number("presses"), again.field("seen")), (1, "x"));
    let ages = |name: &str| {
        (1..=end)
            .map(|age| format!("{name} {age}\n"))
            .collect::<String>()
    };
    assert!(end > pressed_by);
    assert_eq!(
        (window.printed(), window.stderr()),
        (ages("age"), ages("aged"))
    );

    display.xdotool("keyup period key comma key slash key space");
    let on = window.wait_until("a new press", |now| now.number("presses") == 2);
    assert_eq!(on.field("seen"), "");
    window.close();
    assert_best_is(&display, 2);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_pressed_in_a_pause_do_not_play_and_escape_closes_the_list() {
    let display = Display::new("paused_keys");
    let window = display.open(&Step::build("probe"), "Probe", &[]);
    for keys in ["key F7 key a key b key F7", "key F1 key c key Escape"] {
        for key in keys.split("key ").skip(1) {
            display.xdotool(&format!("key {} sleep 0.3", key.trim()));
        }
        window.wait_ticks(5);
    }
    display.xdotool("key d");
    let seen = window.wait_until("a key", |now| now.field("seen").contains('d'));
    assert_eq!(seen.field("seen"), "d");
    assert!(!window.recording().contains("key_down escape"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_panic_keeps_the_window_and_saves_its_scene() {
    let step = Step::build("probe");
    let display = Display::new("panic");
    let window = display.open(&step, "Probe", &["--seed", "5"]);
    window.wait_ticks(10);
    display.xdotool("key p");
    wait_for("the command", || window.stderr().contains("--skip\n"));
    let stderr = window.stderr();
    let scene = display.folder.join("data/panics/probe-5.scene");
    assert!(
        stderr.contains("main.rs:") && stderr.contains("too old"),
        "{stderr}"
    );
    assert!(
        stderr.contains(&format!("--scene {} --skip", scene.display())),
        "{stderr}"
    );
    let again = step.run(&["--replay", scene.to_str().unwrap()], b"");
    assert_eq!(again.status.code(), Some(101));

    display.xdotool("key comma");
    wait_for("the rewind", || !window.recording().contains("key_down p"));
    display.xdotool("key space");
    window.wait_until("play to go on", |now| now.number("presses") == 1);
    assert_eq!(window.close().1.matches("too old").count(), 1);
    assert_best_is(&display, 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_skipped_scene_hands_over_at_its_end() {
    let step = Step::build("pop_drop_step3");
    let display = Display::new("skip");
    fs::write(display.folder.join("long.scene"), "wait 3600\naim -45").unwrap();
    let window = display.open(&step, "Pop Drop", &["--scene", "long.scene", "--skip"]);
    wait_for("the end", || window.printed().contains("aim -45"));
    display.xdotool("keydown Left");
    window.wait_until("the aim to turn", |now| now.field("aim") != "-45");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_resumed_game_waits_where_it_was_even_on_its_opening_message() {
    let step = Step::build("pop_drop_step7");
    let display = Display::new("resume");
    let mut first = Resumed::start(&display, &step, &[]);
    assert!(matches!(first.next_report(), Report::Ready(_)));
    let id = display.focus("Pop Drop");
    display.xdotool(&format!(
        "windowsize --sync {id} 300 500 windowmove --sync {id} 70 40"
    ));
    let place = display.folder.join("game.scene.window");
    wait_for("the place", || {
        fs::read_to_string(&place).is_ok_and(|it| it == "300 500 70 40\n")
    });
    wait_for("a tick", || first.scene().contains("ticks"));
    let scene = first.quit();
    assert_ne!(step.states(&scene)[0].field("message"), "");

    let mut second = Resumed::start(&display, &step, &[]);
    let ticks = scene
        .lines()
        .filter_map(|line| line.strip_prefix("ticks ")?.parse::<u32>().ok());
    assert_eq!(second.next_report(), Report::Ready(ticks.sum()));
    let id = display.xdotool("search --sync --name Pop.Drop");
    wait_for("the same place", || {
        let place = display.xdotool(&format!("getwindowgeometry --shell {id}"));
        place.contains("X=70\nY=40\nWIDTH=300\nHEIGHT=500")
    });
    assert_eq!(second.scene(), scene);
    wait_for("play to begin", || {
        display.xdotool(&format!("windowfocus --sync {id} key Return"));
        step.states(&second.scene())[0].field("message").is_empty()
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn new_code_that_panics_or_refuses_a_line_is_reported_and_loses_nothing() {
    let step = Step::build("probe");
    let display = Display::new("resume_trouble");
    let resume = |lines: &str, variables: &[(&str, &str)]| {
        let scene = format!("{HEADING}seed 1\n{lines}");
        fs::write(display.folder.join("game.scene"), &scene).unwrap();
        let mut game = Resumed::start(&display, &step, variables);
        let reports = [game.next_report(), game.next_report()];
        let printed = game.printed.clone();
        assert_eq!(game.quit(), scene);
        (reports, printed)
    };
    let ([Report::Panicked(panic), ready], printed) = resume("ticks 900", &[("BREAK_AT", "70")])
    else {
        panic!("no panic in tick");
    };
    assert!(panic.file.ends_with("main.rs") && panic.line > 0, "{panic}");
    assert_eq!(
        (panic.tick, ready, printed.as_str()),
        (70, Report::Ready(69), "age 70\n")
    );

    let ([Report::Panicked(panic), ready], printed) = resume("faults 0 123\nticks 900", &[]) else {
        panic!("no panic in draw");
    };
    assert_eq!(
        (panic.message.as_str(), ready),
        ("cannot draw", Report::Ready(122))
    );
    assert_eq!(printed, "");

    let ([Report::Refused(problem), ready], _) = resume("ticks 9\nlives 3\nticks 9", &[]) else {
        panic!("no refusal");
    };
    assert_eq!((problem.line, ready), (4, Report::Ready(8)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_parent_can_seek_and_can_end_a_game_that_hangs() {
    let step = Step::build("probe");
    let display = Display::new("resume_hang");
    fs::write(
        display.folder.join("game.scene"),
        format!("{HEADING}ticks 50"),
    )
    .unwrap();
    let mut game = Resumed::start(&display, &step, &[]);
    assert_eq!(game.next_report(), Report::Ready(50));
    for tick in [20, 21, 20, 21] {
        game.tell(&format!("seek {tick}"));
        assert_eq!(game.next_report(), Report::Ready(tick));
    }
    assert_eq!(game.printed, "age 21\n");
    assert!(game.scene().ends_with("\nseed 1\nticks 21\n"));
    wait_for("the hang", || {
        display.focus("Probe");
        display.xdotool("key h");
        game.scene().ends_with("key_down h\nticks 1\n")
    });
    game.quit();
}

#[test]
#[ignore = "builds the probe"]
fn macroquads_input_is_explained_in_a_replay() {
    let output = Step::build("probe").run(&["--replay", "-"], b"press m");
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(
        stderr.contains("`kit.pressed(Key::Space)`") && stderr.contains("main.rs:"),
        "{stderr}"
    );
    assert!(
        !stderr.contains("THREAD_ID") && !output.status.success(),
        "{stderr}"
    );
}
