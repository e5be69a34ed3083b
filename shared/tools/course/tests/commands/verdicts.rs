//! Wrong work is never praised, and right work is never blamed.

use std::process::Command;

use engine::build::Builder;
use engine::build::project::{CargoBuilder, Location};
use engine::build::rustc::Compiler;
use engine::folder::only_src;
use engine::project::Project;

use crate::support::{Folder, has, repo, run, step};

const GAME: &str = "work/src/game.rs";
const POP: &str = "self.pop(group);";

impl Folder {
    /// Checks the project in `work`. With the checkout's build folder, macroquad is built already.
    fn check(&self, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
        command.env("CARGO_TARGET_DIR", repo().target().unwrap());
        run(command.args(["check", "work"]), self.root(), status)
    }

    fn with_our_answer(step: &str) -> Folder {
        let folder = Folder::new();
        folder.course(0, &["start", step, "work"]);
        folder.course(0, &["catch-up", "work", "--answer"]);
        folder
    }
}

#[track_caller]
fn has_without_praise(text: &str, wanted: &str) {
    has(text, wanted);
    assert!(!text.contains("Well done"), "{text}");
}

#[test]
#[ignore = "builds a game several times"]
fn every_rule_holding_is_not_enough_for_praise() {
    let folder = Folder::with_our_answer("pop_drop_step4");
    let right = folder.read(GAME);
    let printed = folder.check(0);
    has(&printed, "Well done");
    has(&printed, "No check can test these");

    folder.edit(GAME, POP, "self.score == 0; self.pop(group);");
    let line = right.lines().position(|line| line.contains(POP)).unwrap() + 1;
    let warning = format!("warning: src/game.rs:{line}: unused comparison");
    let printed = folder.check(0);
    has_without_praise(&printed, &warning);
    has(&printed, "write a single `=`");

    let tests = "#[test] fn fine() {} #[test] fn my_sum() { assert_eq!(1 + 1, 3); }";
    folder.write(GAME, format!("{right}{tests}"));
    let printed = folder.check(1);
    has_without_praise(&printed, "Your own test fails: game::my_sum\n");
    has(&printed, "left: 2");

    folder.write(
        GAME,
        right.replace(POP, "if group.len() < 15 { self.pop(group); }"),
    );
    let printed = folder.check(1);
    has_without_praise(&printed, "Not yet: a board that you have not seen");
    has(&printed, "<- differs");
    folder.edit(
        "work/checks/rules.txt",
        "\nthree_pop\n",
        "\nthree_pop\n-unseen\n",
    );
    has(&folder.check(0), "The unseen boards were not played");
}

#[test]
#[ignore = "builds two games"]
fn a_build_keeps_its_assets_when_another_game_is_built_in_the_same_folder() {
    let repo = &repo();
    let config = format!("build.target-dir = '{}'", repo.target().unwrap().display());
    let [first, _second] = ["pop_drop_step4", "block_slide_step1"].map(|name| {
        let folder = Folder::with_our_answer(name);
        folder.write(".cargo/config.toml", &config);
        let project = Project::open(repo, &folder.path("work")).unwrap();
        let builder = CargoBuilder {
            repo,
            location: &Location::of(repo, &project).unwrap(),
            cancel: None,
        };
        builder.build().unwrap()
    });
    let step = step("pop_drop_step4");
    let compiler = Compiler::reusing(repo, step, &first).unwrap();
    let answer = compiler.build(&only_src(step.files(repo).unwrap()));
    answer.unwrap().into_program().unwrap();
}

#[cfg(unix)]
#[test]
#[ignore = "builds a game"]
fn clutter_and_other_programs_do_not_count_and_an_added_crate_is_named() {
    let folder = Folder::with_our_answer("pop_drop_step4");
    folder.write("work/src/bin/a_scratch.rs", "fn main() {}");
    folder.write("work/src/bin/half_typed.rs", "fn main( {");
    folder.write("work/src/._game.rs", [0, 5, 22, 7]);
    std::os::unix::fs::symlink("user@host.1234", folder.path("work/src/.#game.rs")).unwrap();
    folder.write(
        "work/dice/Cargo.toml",
        "[package]\nname = 'dice'\nedition = '2024'",
    );
    folder.write("work/dice/src/lib.rs", "");
    let dependency = "[dependencies]\ndice.path = 'dice'";
    folder.edit("work/Cargo.toml", "[dependencies]", dependency);
    let printed = folder.check(0);
    has(&printed, "Well done");
    has(&printed, "Marking will not have `dice`");
    let diff = folder.course(0, &["diff", "pop_drop_step4", "work"]);
    assert!(!diff.contains("game.rs"), "{diff}");
}

#[test]
#[ignore = "builds a game several times"]
fn a_checkpoint_that_no_rule_sees_needs_all_of_its_changes_under_any_names() {
    let folder = Folder::new();
    folder.course(0, &["start", "block_slide_step1", "work", "--checkpoint=3"]);
    let path = "work/src/draw.rs";
    let right = folder.read(path);
    let line = right
        .lines()
        .rfind(|line| line.contains("draw_rectangle"))
        .unwrap();
    folder.write(path, right.replace(line, ""));
    let printed = folder.check(1);
    has(&printed, "Not all typed yet: checkpoint 3");
    has(&printed, line.trim());

    let renamed = right
        .replace("let x", "let across")
        .replace("(x,", "(across,");
    assert_ne!(renamed, right);
    folder.write(path, renamed);
    has(&folder.check(1), "type as far as checkpoint 4");
}

#[test]
#[ignore = "builds a game"]
fn checks_that_the_course_has_changed_are_brought_up_to_date_but_a_teachers_are_not() {
    let folder = Folder::with_our_answer("pop_drop_step4");
    // As if the project had been handed out when the rule was another.
    let make_old = |folder: &Folder| {
        folder.edit("work/checks/three_pop.expected", "score 30", "score 31");
        let entry = "\"checks/three_pop.expected\" = \"";
        folder.edit("work/course/handout.toml", entry, &format!("{entry}old"));
    };
    make_old(&folder);
    folder.write("work/checks/mine.scene", "show score");
    folder.write("work/checks/mine.expected", "score 0");
    let printed = folder.check(0);
    has(&printed, "The course has changed this step's checks");
    has(&printed, "Well done");
    has(&printed, "ok  mine");
    assert!(!folder.check(0).contains("has changed"));

    make_old(&folder);
    folder.edit(
        "work/course/handout.toml",
        "checks = false",
        "checks = true",
    );
    has(&folder.check(1), "Not yet: three_pop");
}
