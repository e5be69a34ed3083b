//! `start`, `next`, `catch-up`, `check`, `diff` and `make-checks`, as they are typed.

use course::assignment::only_src;
use course::repo::files_under;
use course::step::{Files, read_program};

use crate::answers::Answer;
use crate::{Folder, has, repo, step};

fn src(folder: &Folder, dir: &str) -> Files {
    only_src(read_program(&folder.path(dir)).unwrap())
}

fn ours(name: &str) -> Files {
    only_src(step(name).files(&repo()).unwrap())
}

#[test]
fn start_hands_out_the_step_before_and_overwrites_nothing() {
    let folder = Folder::new("start");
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
    let checkout = repo().root.display().to_string();
    for (file, bytes) in read_program(&folder.path("my game")).unwrap() {
        let names_it = String::from_utf8_lossy(&bytes).contains(&checkout);
        assert_eq!(names_it, file == "course/home.txt", "{file}");
    }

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
    let folder = Folder::new("next");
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

/// A limit on a file's size stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_changes_nothing() {
    let folder = Folder::new("full");
    folder.course(0, &["start", "pop_drop_step6", "work"]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    let before = read_program(&folder.0).unwrap();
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
            env!("CARGO_BIN_EXE_course-marking"),
        ]);
        has(&crate::run(&mut shell, &folder.0, 1), "nothing was changed");
        assert!(read_program(&folder.0).unwrap() == before, "{words}");
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2, "{words}");
    }
    folder.course(0, &["start", "tetris_step2", "empty"]);
}

/// `start` runs Cargo while the project is half made. This Cargo interrupts it, as Ctrl-C would.
#[cfg(unix)]
#[test]
fn an_interrupted_start_leaves_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new("interrupted");
    folder.write("cargo", "#!/bin/sh\nkill -INT $PPID\n");
    std::fs::set_permissions(folder.path("cargo"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut start = std::process::Command::new(env!("CARGO_BIN_EXE_course-marking"));
    start
        .args(["start", "tetris_step2", "new/deep"])
        .env("CARGO", folder.path("cargo"));
    has(
        &crate::run(&mut start, &folder.0, 1),
        "stopped, and nothing was changed",
    );
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
#[ignore = "builds the launcher and the tool"]
fn cargo_course_works_inside_a_project_while_the_course_is_there() {
    let folder = Folder::new("inside");
    folder.course(0, &["start", "pop_drop_step4", "work"]);
    let inside = |status| {
        let dir = folder.path("work/src");
        crate::run(
            course::cargo::command(&dir).args(["course", "catch-up", "--answer"]),
            &dir,
            status,
        )
    };
    inside(0);
    assert!(src(&folder, "work") == ours("pop_drop_step4"));
    assert!(src(&folder, "work/backups/step4_code") == ours("pop_drop_step3"));
    folder.write(
        "work/course/home.txt",
        folder.path("gone").display().to_string(),
    );
    has(&inside(1), "the course is no longer in");
}

#[test]
#[ignore = "builds a game several times"]
fn changing_a_game_on_purpose_does_not_wreck_its_checks() {
    let folder = Folder::new("my own");
    let check = |status| {
        folder
            .course(status, &["check", "class/work"])
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    folder.course(0, &["start", "pop_drop_step4", "class/work"]);
    folder.course(0, &["catch-up", "class/work", "--answer"]);
    let settings = "class/work/src/settings.rs";
    folder.edit(settings, "COLS: usize = 8", "COLS: usize = 10");
    let printed = check(1);
    has(&printed, "it has 10 columns where the rule has 8");
    has(&printed, "OTHER SIZE three_pop");
    has(&printed, "can still be checked");
    assert!(!printed.contains("scene.rs"), "{printed}");

    folder.edit(settings, "COLS: usize = 10", "COLS: usize = 8");
    folder.edit(
        settings,
        "FEWEST_TO_POP: usize = 3",
        "FEWEST_TO_POP: usize = 2",
    );
    let printed = check(1);
    let broken = printed
        .split("WRONG ")
        .skip(1)
        .filter_map(|rest| rest.split(' ').next());
    for name in broken {
        folder.edit(
            "class/work/checks/rules.txt",
            &format!("\n{name}\n"),
            &format!("\n-{name}\n"),
        );
    }
    has(
        &check(0),
        "Set aside in checks/rules.txt, and not tried: two_stay",
    );
    folder.course(0, &["grade", "pop_drop_step4", "class"]);
    has(&folder.read("marks.csv"), "work,failed");
}

#[test]
#[ignore = "builds a game several times"]
fn check_says_what_kind_of_thing_is_wrong() {
    let folder = Folder::new("check");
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

#[test]
#[ignore = "builds a game several times"]
fn a_teacher_makes_checks_from_a_solution() {
    let folder = Folder::new("teacher");
    folder.write_all(
        "class/solution",
        &Answer::load(repo().game("pop_drop").unwrap(), "variant").code(),
    );
    folder.write_all("class/copied", &ours("pop_drop_step4"));
    folder.edit(
        "class/solution/src/game.rs",
        "self.move_shot(kit);",
        "self.move_shot(kit); println!(\"score 1\");",
    );
    folder.course(0, &["make-checks", "pop_drop_step4", "rules"]);
    folder.write("rules/all.scene", "\u{feff}board\r\nend\r\nloaded A\r\n");
    folder.write("rules/task.md", "It takes four.");
    let start = ["start", "pop_drop_step4", "work", "--checks", "rules"];
    has(&folder.course(1, &start), "no all.expected");

    let printed = folder.course(
        0,
        &[
            "make-checks",
            "pop_drop_step4",
            "rules",
            "--from",
            "class/solution",
        ],
    );
    has(&printed, "Wrote three_pop.expected");
    assert!(!printed.contains("two_stay"), "{printed}");
    assert!(
        folder
            .read("rules/all.expected")
            .ends_with("loaded A\nshot -\nscore 0\n")
    );
    folder.course(0, &start);
    has(&folder.read("work/README.md"), "It takes four.");
    has(&folder.read("work/checks/three_pop.expected"), "score 0");

    let grade = ["grade", "pop_drop_step4", "class", "--checks", "rules"];
    has(&folder.course(0, &grade), "No unseen boards are played");
    has(&folder.read("marks.csv"), "solution,passed");
    let against = |dir| [&grade[..], &["--from", dir]].concat();
    has(
        &folder.course(1, &against("class/copied")),
        "your solution: it fails",
    );
    folder.write_all(
        "mine",
        &course::step::read_program(&folder.path("class/solution")).unwrap(),
    );
    has(
        &folder.course(0, &against("mine")),
        "judged against your solution",
    );
    has(&folder.read("marks.csv"), "copied,failed");
    has(&folder.read("marks.csv"), "solution,passed");
}
