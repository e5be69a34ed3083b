//! `start`, `next`, `catch-up`, `check` and `diff`, as they are typed.

use engine::folder::{Files, files_under, only_src, read_program};

use crate::support::{Folder, has, repo, run, step};

fn src(folder: &Folder, dir: &str) -> Files {
    only_src(read_program(&folder.path(dir)).unwrap())
}

fn ours(name: &str) -> Files {
    only_src(step(name).files(&repo()).unwrap())
}

#[test]
fn start_hands_out_the_step_before_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.course(0, &["start", "pop_drop_step4", "my game"]);
    assert!(src(&folder, "my game") == ours("pop_drop_step3"));
    has(
        &folder.read("my game/README.md"),
        "+         scene.count(\"score\", &mut self.score);",
    );
    has(
        &folder.read("my game/checks/three_pop.expected"),
        "score 30",
    );
    assert!(
        !folder
            .path("my game/checks/a_seed_gives_its_board.scene")
            .exists()
    );

    folder.write("notes/mine.txt", "mine");
    for taken in ["my game", "notes", "notes/mine.txt"] {
        has(
            &folder.course(1, &["start", "tetris_step1", taken]),
            "overwrites nothing",
        );
    }
    has(
        &folder.course(1, &["start", "tetris4", "x"]),
        "did you mean `tetris_step4`",
    );
    has(
        &folder.course(1, &["start", "tetris_step4", "x", "--checks", "notes"]),
        "no .scene files",
    );
    has(&folder.course(1, &["next", "notes"]), "not a project");
    assert!(!folder.path("x").exists());
    assert_eq!(files_under(&folder.path("notes")), ["mine.txt"]);
}

#[test]
fn next_and_catch_up_lose_nothing() {
    let folder = Folder::new();
    folder.course(0, &["start", "pop_drop_step6", "work"]);
    folder.write("work/src/mine.rs", "// mine");
    folder.write("work/checks/mine.txt", "mine");
    folder.write("work/checks/my_rule.scene", "wait 1");
    folder.edit("work/checks/rules.txt", "\nthree_pop\n", "\n-three_pop\n");
    let mine = src(&folder, "work");
    folder.course(0, &["next", "work"]);
    assert_eq!(folder.read("work/checks/my_rule.scene"), "wait 1");
    has(&folder.read("work/checks/rules.txt"), "\n-three_pop\n");
    assert!(src(&folder, "work") == mine);
    has(&folder.read("work/README.md"), "# Pop Drop, step 7");
    assert!(
        !folder
            .path("work/checks/an_empty_board_wins_nothing.scene")
            .exists()
    );
    assert_eq!(
        folder.read("work/backups/step6_task/checks/mine.txt"),
        "mine"
    );
    has(&folder.course(1, &["next", "work"]), "last step");

    folder.course(0, &["catch-up", "work"]);
    assert!(src(&folder, "work") == ours("pop_drop_step6"));
    has(
        &folder.course(0, &["diff", "pop_drop_step7", "work"]),
        "+ pub struct Level {",
    );
    folder.course(0, &["catch-up", "work", "--answer"]);
    has(
        &folder.course(0, &["diff", "pop_drop_step7", "work"]),
        "the same as",
    );
    assert!(src(&folder, "work/backups/step7_code") == mine);
    assert!(src(&folder, "work/backups/step7_code_2") == ours("pop_drop_step6"));
}

#[test]
fn next_names_what_it_moves_and_undo_takes_each_change_back() {
    let folder = Folder::new();
    folder.course(0, &["start", "pop_drop_step3", "work"]);
    folder.write("work/README.md", "my notes");
    folder.write("work/checks/shot_flies_straight.scene", "wait 2");
    // The next step has a check of this name.
    folder.write("work/checks/three_pop.scene", "wait 1");
    folder.write("work/checks/three_pop.expected", "mine");
    folder.write("work/src/mine.rs", "// mine");
    let work = || {
        let mut files = read_program(&folder.path("work")).unwrap();
        files.retain(|path, _| !path.starts_with("backups/") && !path.contains("progress"));
        files
    };
    let before = work();

    let printed = folder.course(0, &["next", "work"]).replace('\n', " ");
    has(&printed, ": README.md, checks/shot_flies_straight.scene.");
    has(&printed, "yours is now checks/my_three_pop.scene");
    assert_eq!(folder.read("work/checks/my_three_pop.expected"), "mine");
    has(&folder.read("work/checks/three_pop.expected"), "score 30");

    for words in [
        ["catch-up", "work", "--gaps"],
        ["catch-up", "work", "--answer"],
    ] {
        let backup = std::path::Path::new("step4_code").join("src");
        has(&folder.course(0, &words), &backup.display().to_string());
    }
    has(
        &folder.course(0, &["undo", "work"]),
        "Your own code is back",
    );
    assert_eq!(folder.read("work/src/mine.rs"), "// mine");
    has(&folder.course(0, &["undo", "work"]), "the step before");
    assert!(work() == before);
    has(&folder.course(1, &["undo", "work"]), "nothing to undo");
}

/// Cargo rebuilds nothing when the checkout moves, so the tool must not rely on where it was built.
#[test]
fn the_tool_uses_the_checkout_that_cargo_runs_it_from() {
    let folder = Folder::new();
    for file in ["moved/book/book.toml", "moved/Cargo.toml"] {
        folder.write(file, "");
    }
    let mut list = std::process::Command::new(env!("CARGO_BIN_EXE_course"));
    list.env(
        "CARGO_MANIFEST_DIR",
        folder.path("moved/shared/tools/course"),
    );
    // That checkout has no games to list.
    assert_eq!(run(list.arg("list"), folder.root(), 0), "");
}

/// A limit on a file's size stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_changes_nothing() {
    let folder = Folder::new();
    folder.course(0, &["start", "pop_drop_step6", "work"]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    let before = read_program(folder.root()).unwrap();
    for words in [
        "start tetris_step2 new/deep",
        "start tetris_step2 empty",
        "next work",
        "catch-up work --answer",
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("ulimit -f 4; exec \"$0\" {words}"),
            env!("CARGO_BIN_EXE_course"),
        ]);
        has(&run(&mut shell, folder.root(), 1), "nothing was changed");
        assert!(read_program(folder.root()).unwrap() == before, "{words}");
        assert_eq!(
            std::fs::read_dir(folder.root()).unwrap().count(),
            2,
            "{words}"
        );
    }
    folder.course(0, &["start", "tetris_step2", "empty"]);
}

/// `start` runs Cargo while the project is half made. This Cargo interrupts it, as Ctrl-C would.
#[cfg(unix)]
#[test]
fn an_interrupted_start_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("cargo", "#!/bin/sh\nkill -INT $PPID\n");
    std::fs::set_permissions(folder.path("cargo"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut start = std::process::Command::new(env!("CARGO_BIN_EXE_course"));
    start
        .args(["start", "tetris_step2", "new/deep"])
        .env("CARGO", folder.path("cargo"));
    has(
        &run(&mut start, folder.root(), 1),
        "stopped, and nothing was changed",
    );
    assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
#[ignore = "builds a game several times"]
fn check_says_what_kind_of_thing_is_wrong() {
    let folder = Folder::new();
    let check = |status| folder.course(status, &["check", "work"]);
    folder.course(0, &["start", "pop_drop_step4", "work"]);
    let printed = check(1);
    assert!(printed.starts_with("Not yet: three_pop\n"), "{printed}");
    has(&printed, "UNWIRED  three_pop");

    folder.course(0, &["catch-up", "work", "--gaps"]);
    let printed = check(1);
    has(&printed, "Hint: Start from the piece that stuck");
    has(&printed, "B . . . . . . B   B . . A A . . B   <- differs");
    has(&printed, "cargo run -- --scene checks/three_pop.scene");
    assert_eq!(printed.matches("Hint:").count(), 1);
    let printed = folder.course(1, &["check", "work", "three_pop", "--hints"]);
    assert_eq!(printed.matches("Hint:").count(), 2);

    let tick = "fn tick(&mut self, kit: &mut Kit) {";
    let noisy = format!(
        "{tick} println!(\"score 30\"); dbg!(2 + 2); assert!(self.shot.is_none(), \"oh\");"
    );
    folder.edit("work/src/game.rs", tick, &noisy);
    let printed = folder.course(1, &["check", "work", "three_pop"]);
    has(&printed, "Your game panics:\n    oh\n    at src/game.rs:");
    has(
        &printed,
        ", in tick 2\n\nYour game printed:\n    score 30\n    [src/game.rs:",
    );

    folder.course(0, &["catch-up", "work", "--answer"]);
    folder.edit(
        "work/assets/src/lib.rs",
        "pub mod",
        "pub const MINE: u32 = 10;\npub mod",
    );
    folder.edit(
        "work/src/settings.rs",
        "POINTS: u32 = 10",
        "POINTS: u32 = assets::MINE",
    );
    has(&check(0), "Well done");

    let main = folder.read("work/src/main.rs");
    folder.write("work/src/lib.rs", main.replace("fn main", "pub fn main"));
    folder.write("work/src/main.rs", "fn main() { my_pop_drop::main() }");
    has(&check(0), "Well done");

    let manifest = folder.read("work/Cargo.toml");
    folder.write(
        "work/Cargo.toml",
        format!("{manifest}\n[dev-dependencies]\n"),
    );
    has(&check(1), "`cargo run` will not work");
    folder.write("work/Cargo.toml", manifest);

    folder.edit("work/src/scene.rs", "&mut self.aim", "&mut { self.aim }");
    has(&check(1), "UNWIRED  shot_flies_straight");
    folder.edit(
        "work/src/settings.rs",
        "TURN_SPEED: f32 = 100.0",
        "TURN_SPEED: f32 = 50.0",
    );
    let printed = check(1);
    has(&printed, "This rule is from step 2.");
    has(&printed, "cargo course diff pop_drop_step4 work");
    folder.edit("work/src/game.rs", "score: 0,", "score: 0.5,");
    has(&check(1), "error[E0308]");
}
