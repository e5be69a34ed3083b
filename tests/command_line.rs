//! The command line that the kit gives every step, tried on one of them.

use std::io::Write;
use std::process::{Command, Stdio};

use harness::Step;
use tempfile::tempdir;

fn step() -> Step {
    Step::new("pop_drop_step7", env!("CARGO_BIN_EXE_pop_drop_step7"))
}

/// The exit status, and the one line of the error.
fn error(arguments: &[&str], input: &[u8]) -> (i32, String) {
    let output = step().run(arguments, input);
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (stderr.lines().count(), output.stdout.len()),
        (1, 0),
        "{stderr}"
    );
    (output.status.code().unwrap(), stderr)
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_is_one_plain_line_and_spares_the_recording() {
    let folder = tempdir().unwrap();
    let recording = folder.path().join("old.scene");
    let old = "// A recording for pop_drop_step7\nwait 1";
    std::fs::write(&recording, old).unwrap();
    let (status, stderr) = error(&["--record", recording.to_str().unwrap()], b"");
    assert!(
        status == 1 && stderr.contains("no display") && stderr.contains("--replay"),
        "{stderr}"
    );
    assert_eq!(std::fs::read_to_string(recording).unwrap(), old);
    let reports = String::from_utf8(step().run(&["--protocol=1"], b"").stdout).unwrap();
    assert!(reports.contains(r#""failed","message":"cannot open a window"#));
}

#[test]
#[cfg(target_os = "linux")]
fn wayland_with_no_xwayland_is_told_what_to_install() {
    let mut game = Command::new(step().binary);
    game.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "none");
    let data = tempdir().unwrap();
    game.env("GRID_GAMES_DATA_DIR", data.path());
    let stderr = String::from_utf8(game.output().unwrap().stderr).unwrap();
    assert!(stderr.contains("Install XWayland"), "{stderr}");
}

#[test]
fn a_flag_never_replaces_a_file_that_it_did_not_write() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("precious");
    let name = file.to_str().unwrap();
    let picture = std::fs::read(harness::root().join("assets/pop_drop/apple.png")).unwrap();
    for bytes in [b"wait 1".to_vec(), picture] {
        std::fs::write(&file, &bytes).unwrap();
        for flag in ["--record", "--screenshot"] {
            let (status, stderr) = error(&["--scene", "-", flag, name], b"");
            assert!(
                status == 1 && stderr.contains("is there already"),
                "{stderr}"
            );
            assert_eq!(std::fs::read(&file).unwrap(), bytes);
        }
    }
}

#[test]
fn wrong_usage_is_status_2() {
    for (arguments, words) in [
        (&["--sead", "1"][..], "nearest is `--seed`"),
        (&["--levels", "a.txt"], "no flag `--levels`"),
        (&["--seed"], "--seed"),
        (&["--seed", "x"], "whole number"),
        (&["--size", "big"], "800x600"),
        (&["--screenshot", "a.png"], "needs --scene"),
        (&["--replay", "-", "--scene", "a"], "cannot go with"),
        (&["stray"], "stray"),
    ] {
        let (status, stderr) = error(arguments, b"");
        assert!(status == 2 && stderr.contains(words), "{stderr}");
    }
}

#[test]
fn a_faulty_file_is_status_1_before_any_play() {
    let temp_dir = tempdir().unwrap();
    let folder = temp_dir.path();
    let missing = folder.join("missing.scene");
    let typo = folder.join("typo.scene");
    std::fs::write(&typo, "show\nloaded S").unwrap();
    let too_big = vec![b'\n'; (8 << 20) + 1];
    for (flag, file, input, words) in [
        (
            "--replay",
            missing.to_str().unwrap(),
            &b""[..],
            "missing.scene",
        ),
        ("--replay", folder.to_str().unwrap(), b"", "is a folder"),
        (
            "--scene",
            typo.to_str().unwrap(),
            b"",
            "typo.scene, line 2: `loaded` needs one of A B C E G L M,",
        ),
        ("--replay", "-", b"\x89PNG\0\0\0", "not a text file"),
        ("--replay", "-", &too_big, "8 MiB"),
    ] {
        let (status, stderr) = error(&[flag, file], input);
        assert!(status == 1 && stderr.contains(words), "{stderr}");
    }
}

#[test]
fn a_scene_uses_its_own_seed_then_the_flag_then_1() {
    let with_flag = |scene: &str| {
        String::from_utf8(
            step()
                .run(&["--replay", "-", "--seed", "9"], scene.as_bytes())
                .stdout,
        )
        .unwrap()
    };
    assert_eq!(step().replay(""), step().replay("seed 1"));
    assert_eq!(with_flag(""), step().replay("seed 9"));
    assert_eq!(with_flag("seed 1"), step().replay(""));
    assert_ne!(with_flag(""), step().replay(""));
}

#[test]
fn help_and_version_need_no_window() {
    let printed = |flag| String::from_utf8(step().run(&[flag], b"").stdout).unwrap();
    assert!(printed("--help").contains("--replay FILE"));
    assert_eq!(
        printed("--version"),
        format!("pop_drop_step7 {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn the_protocol_carries_the_game_its_shows_and_its_refusals() {
    let reports = |scene: &str| {
        let output = step().run(&["--protocol", "1", "--replay", "-"], scene.as_bytes());
        let printed = String::from_utf8(output.stdout).unwrap();
        printed.replace("\u{1e}{\"protocol\":1,\"kind\":", "")
    };
    let played = reports("score 30\nwait 1\nshow score");
    let lines: Vec<&str> = played
        .lines()
        .filter(|line| !line.contains("heartbeat"))
        .collect();
    assert!(lines[0].starts_with(r#""game","fields":["board","aim","#));
    assert!(lines[0].ends_with(r#""shape":"honeycomb","cols":8,"rows":12}"#));
    assert_eq!(
        lines[1..],
        [
            r#""show","fields":[["score","30"]]}"#,
            r#""ended","tick":60}"#
        ]
    );
    for (scene, data) in [
        ("lives 3", r#""fault":"missing_field","name":"lives"}"#),
        (
            "board\nAAA\nend",
            r#""fault":"row_length","given":3,"wanted":8}"#,
        ),
    ] {
        assert!(reports(scene).contains(data), "{}", reports(scene));
    }
    assert_eq!(error(&["--protocol", "2"], b"").0, 2);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut command = Command::new(step().binary);
    command
        .args(["--replay", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all("show\n".repeat(1000).as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let scene = "// Caf\u{e9}\nboard\n...AA..B\nend\n\nloaded A\npress space\nwait 1";
    let utf16 = format!("\u{feff}{scene}");
    let folder = tempdir().unwrap();
    let file = folder.path().join("a.scene");
    for bytes in [
        format!("\u{feff}{}\r\n", scene.replace('\n', "\r\n")).into_bytes(),
        scene.replace('\n', "\r").into_bytes(),
        scene.chars().map(|letter| letter as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let printed = step()
            .run(&["--replay", file.to_str().unwrap()], b"")
            .stdout;
        assert_eq!(String::from_utf8(printed).unwrap(), step().replay(scene));
    }
}
