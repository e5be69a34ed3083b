//! A failure of the marking computer never counts against a student.

#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use checker::process::{self, Ending, Limits};

use crate::{Folder, has, repo, run, step};

#[test]
#[ignore = "builds a game"]
fn a_disk_that_fills_stops_the_marking() {
    let folder = Folder::new();
    let mut code = step("block_slide_step1").files(&repo()).unwrap();
    code.insert("src/last_straw.rs".into(), Vec::new());
    folder.write_all("class/right", &code);
    // In this toolchain, from the student's turn on, the compiler can write only small files.
    let sysroot = run(
        Command::new("rustc").arg("--print=sysroot"),
        &repo().root,
        0,
    );
    let sysroot = Path::new(sysroot.trim_end());
    let ours = folder.root().display();
    let rustc = format!(
        "#!/bin/sh
        [ \"$1\" = --print=sysroot ] && exec echo '{ours}'
        {{ [ -e src/last_straw.rs ] || [ -e self_test.rs ]; }} && trap '' XFSZ && ulimit -f 8
        exec '{ours}/bin/real' \"$@\""
    );
    let script = folder.path("bin/rustc");
    folder.write("bin/rustc", rustc);
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::copy(sysroot.join("bin/rustc"), folder.path("bin/real")).unwrap();
    std::os::unix::fs::symlink(sysroot.join("lib"), folder.path("lib")).unwrap();
    let mut grade = Command::new(env!("CARGO_BIN_EXE_course-marking"));
    grade.args(["grade", "block_slide_step1", "class"]);
    let printed = run(grade.env("RUSTC", script), folder.root(), 1);
    has(
        &printed,
        "no marks were written: at right: this computer cannot build",
    );
    assert!(!folder.path("marks.csv").exists());
}

fn shell(script: &str, folder: &Folder) -> anyhow::Result<process::Output> {
    let limits = Limits {
        sleep_factor: 1,
        ..Limits::seconds(1)
    };
    let mut shell = Command::new("sh");
    process::run(
        shell.current_dir(folder.root()).args(["-c", script]),
        "",
        limits,
    )
}

#[test]
fn time_spent_suspended_does_not_count_and_time_asleep_does() {
    let folder = Folder::new();
    let suspended = shell("(sleep 2.5; kill -CONT $$) & kill -STOP $$", &folder);
    assert!(suspended.unwrap().succeeded());
    let asleep = shell("exec sleep 600", &folder);
    assert_eq!(asleep.unwrap().ending, Ending::OutOfTime);
}

#[test]
fn a_program_that_something_else_ends_is_tried_again() {
    let folder = Folder::new();
    let once = shell("[ -e tried ] || { : >tried; kill -KILL $$; }", &folder);
    assert!(once.unwrap().succeeded());
    assert!(shell("kill -KILL $$", &folder).is_err());
}
