//! The Windows builds, under Wine with its screen at 200%. `.ci/checks/windows` runs these.
#![cfg(target_os = "linux")]

mod wine;

use std::fs;

use harness::{Step, wait_for};
use wine::Wine;

#[test]
#[ignore = "needs Wine"]
fn the_finished_games_print_their_snapshots() {
    let wine = Wine::start("scenes");
    std::thread::scope(|scope| {
        for step in wine::games().iter().map(|package| wine.step(package)) {
            scope.spawn(move || assert!(harness::match_snapshots(&step) > 0));
        }
    });
}

#[test]
#[ignore = "needs Wine"]
fn keys_solve_a_level_in_silence_with_no_sound_device_and_it_stays_solved() {
    let wine = Wine::start("saving");
    let display = &wine.display;
    let step = wine.last_step("sokoban");
    let open_level = |number| {
        let window = display.open(&step, "Sokoban", &["--size", "640x464"]);
        // The recording begins when a level does, and in a level Enter does nothing.
        wait_for("a level", || {
            display.xdotool("key Return");
            window.recording().contains("ticks")
        });
        assert_eq!(window.state().number("level"), number);
        window
    };
    let window = open_level(1);
    display.xdotool("key Up");
    window.wait_until("a step", |now| now.number("moves") == 1);
    display.xdotool("key z");
    window.wait_until("undo", |now| now.number("moves") == 0);
    display.xdotool("key Right");
    window.wait_until("the level to be solved", |now| now.field("solved") == "yes");
    assert_eq!(window.close().1, "");
    let printed = fs::read_to_string(display.folder.join("printed.txt"));
    assert_eq!(printed.unwrap(), "");
    assert!(wine::saved_data().join("sokoban.json").is_file());
    open_level(2);
}

#[test]
#[ignore = "needs Wine"]
fn a_window_is_scaled_and_ends_a_drag_outside_and_outlives_bad_sounds() {
    let wine = Wine::start("window");
    let display = &wine.display;
    fs::write(display.folder.join("a.scene"), "broken_files yes").unwrap();
    let window = display.open(&wine.step("probe"), "Probe", &["--scene", "a.scene"]);
    let geometry = display.xdotool(&format!("getwindowgeometry {}", window.id));
    assert!(geometry.ends_with(" 880x1000"), "{geometry}");

    window.wait_ticks(1);
    display.xdotool("mousemove 200 200 mousedown 1");
    wait_for("the press", || window.recording().contains("pointer_down"));
    window.wait_ticks(10);
    assert!(!window.recording().contains("pointer_up"));
    display.xdotool("mousemove 800 300 mousemove 1200 300 mouseup 1");
    wait_for("the release", || window.recording().contains("pointer_up"));

    display.xdotool("key o");
    wait_for("the warning", || window.stderr().contains("`ogg`"));
    window.wait_ticks(10);
    let stderr = window.close().1;
    assert!(stderr.contains("`noise`, in main.rs") && !stderr.contains("panicked"));
}

#[test]
#[ignore = "needs Wine"]
fn a_key_goes_by_a_latin_label_and_otherwise_by_place() {
    let wine = Wine::start("layouts");
    let display = &wine.display;
    let probe = wine.step("probe");
    // The server takes up the test keyboard's own layout when that is first used.
    display.xdotool("key shift");
    // Key 29 is an American keyboard's Y, and 52 its Z.
    for (layout, keys, seen) in [("de", "key 29 52", "Z z y"), ("ru", "key 52", "Z я")] {
        let set = display.command("setxkbmap").arg(layout).status();
        assert!(set.unwrap().success());
        let window = display.open(&probe, "Probe", &[]);
        window.wait_ticks(1);
        display.xdotool(&format!("{keys} Tab"));
        let typed = window.wait_until("the keys", |now| now.field("seen").contains("Tab"));
        assert_eq!(typed.field("seen"), format!("{seen} Tab"));
    }
}

#[test]
#[ignore = "needs Wine"]
fn ctrl_and_the_key_labelled_q_quits_and_nothing_else_does() {
    let wine = Wine::start("quitting");
    let display = &wine.display;
    let probe = wine.step("probe");
    display.xdotool("key shift");
    // Keys 24 and 38 are an American keyboard's Q and A. 37 is Ctrl, 64 is Alt, and 108 is AltGr.
    for (layout, harmless, quits) in [("fr", "37+24", "37+38"), ("de", "108+24 37+64+24", "37+24")]
    {
        let set = display.command("setxkbmap").arg(layout).status();
        assert!(set.unwrap().success());
        let window = display.open(&probe, "Probe", &[]);
        window.wait_ticks(1);
        display.xdotool(&format!("key {harmless} Tab"));
        window.wait_until("a later key", |now| now.field("seen").contains("Tab"));
        window.wait_ticks(5);
        display.xdotool(&format!("key {quits}"));
        // A game that quits adds its last state to its recording.
        wait_for("the end", || window.recording().contains("// presses"));
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_game_fits_the_screen_and_is_heard_and_looks_as_on_linux() {
    let mut wine = Wine::start("senses");
    wine.has_sound = true;
    let display = &wine.display;
    let step = wine.last_step("pop_drop");
    let file = |name| display.folder.join(name);
    fs::write(file("a.scene"), "seed 7\npress space\nwait 1").unwrap();
    for (step, picture) in [(&step, "a.png"), (&Step::build(&step.package), "b.png")] {
        let mut game = display.command(&step.binary);
        game.args(["--scene", "a.scene", "--screenshot", picture]);
        assert!(game.output().unwrap().status.success());
    }
    let unlike = harness::unlikeness(&file("a.png"), &file("b.png"));
    assert!(unlike < 0.01, "{unlike}");

    // ALSA is told to play into a file.
    let device = "pcm.!default { type file slave.pcm { type null } file heard format raw }";
    fs::write(file(".asoundrc"), device).unwrap();
    let window = display.open(&step, "Pop Drop", &["--scene", "a.scene"]);
    let geometry = display.xdotool(&format!("getwindowgeometry {}", window.id));
    let height: u32 = geometry.rsplit_once('x').unwrap().1.parse().unwrap();
    assert!((1000..1100).contains(&height), "{geometry}");
    let is_loud = |heard: Vec<u8>| heard.iter().filter(|&&byte| byte != 0).count() > 1000;
    wait_for("a sound", || fs::read(file("heard")).is_ok_and(is_loud));
}

#[test]
#[ignore = "needs Wine"]
fn the_checker_hears_each_ending_and_kills_an_endless_game() {
    let wine = Wine::start("checker");
    let referee = wine.step("referee");
    let probe = wine::program("probe");
    for (scene, ending) in [
        ("ticks 2\nshow\nticks 2\nshow", "played, with 2 shown\n"),
        ("ticks 2\nnonsense 3", "refused at line 2\n"),
        ("press p", "panicked: too old\n"),
        ("hold g 3", "OutOfMemory\n"),
        ("press h", "OutOfTime\n"),
    ] {
        let output = referee.run(&[probe.to_str().unwrap()], scene.as_bytes());
        assert_eq!(String::from_utf8_lossy(&output.stdout), ending);
        assert!(output.status.success(), "{output:?}");
    }
}
