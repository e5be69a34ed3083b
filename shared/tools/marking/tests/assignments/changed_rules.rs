//! Marking when a learner or a teacher has changed a game's rules.

use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::folder::only_src;
use engine::task::DATA;

use crate::answers::Answer;
use crate::{Folder, has, repo, step};

#[test]
#[ignore = "builds a game several times"]
fn changing_a_game_on_purpose_does_not_wreck_its_checks() {
    let folder = Folder::new();
    let check = |status| {
        folder
            .learner(status, &["check", "class/work"])
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    folder.learner(0, &["start", "pop_drop_step4", "class/work"]);
    folder.learner(0, &["catch-up", "class/work", "--answer"]);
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
fn a_teacher_makes_checks_from_a_solution() {
    let folder = Folder::new();
    folder.write_all(
        "class/solution",
        &Answer::load(repo().game("pop_drop").unwrap(), "variant").code(),
    );
    folder.write_all(
        "class/copied",
        &only_src(step("pop_drop_step4").files(&repo()).unwrap()),
    );
    folder.edit(
        "class/solution/src/game.rs",
        "self.move_shot(kit);",
        "self.move_shot(kit); println!(\"score 1\");",
    );
    folder.course(0, &["make-checks", "pop_drop_step4", "rules"]);
    folder.write("rules/all.scene", "\u{feff}board\r\nend\r\nloaded A\r\n");
    folder.write("rules/task.md", "It takes four.");
    let start = ["start", "pop_drop_step4", "work", "--checks", "rules"];
    has(&folder.learner(1, &start), "no all.expected");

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
    has(&printed, "To do: our answer fails your checks");
    has(&printed, "To do: these scenes have a new result");
    assert!(
        folder
            .read("rules/all.expected")
            .ends_with("loaded A\nshot -\nscore 0\n")
    );
    folder.learner(0, &start);
    has(&folder.read("work/README.md"), "It takes four.");
    has(&folder.read("work/checks/three_pop.expected"), "score 0");
    assert_starting_code_follows_the_solution(&folder);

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
        &engine::folder::read_program(&folder.path("class/solution")).unwrap(),
    );
    has(
        &folder.course(0, &against("mine")),
        "judged against your solution",
    );
    has(&folder.read("marks.csv"), "copied,failed");
    has(&folder.read("marks.csv"), "solution,passed");
}

/// The handout has the solution's constants, none of its code, and none of our old sentences.
fn assert_starting_code_follows_the_solution(folder: &Folder) {
    folder.edit("rules/task.toml", "3 or more", "4 or more");
    folder.edit("rules/task.toml", "10 points a piece", "5 x n x n points");
    folder.learner(
        0,
        &[
            "start",
            "pop_drop_step4",
            "gaps",
            "--gaps",
            "--checks",
            "rules",
        ],
    );
    has(
        &folder.read("gaps/src/settings.rs"),
        "FEWEST_TO_POP: usize = 4;",
    );
    has(
        &folder.read("gaps/src/game.rs"),
        "TODO: Write this function",
    );
    has(
        &folder.read("gaps/README.md"),
        "`Game::tick` in `src/game.rs`, which has code to change",
    );
    let handout = engine::folder::read_except(&folder.path("gaps"), &["course"]);
    for (path, bytes) in handout {
        let text = String::from_utf8_lossy(&bytes);
        for old in [
            "3 or more",
            "Three or more",
            "10 points",
            "const POP_POINTS",
            "group.len() *",
        ] {
            assert!(!text.contains(old), "{path} has `{old}`");
        }
    }
}

#[test]
#[ignore = "builds four games"]
fn each_variants_code_with_gaps_compiles() {
    let repo = &repo();
    for (game, number) in [
        ("block_slide", 4),
        ("pop_drop", 4),
        ("tetris", 4),
        ("sokoban", 6),
    ] {
        let variant = repo.path(&format!("{DATA}/{game}/variant"));
        let step = step(&format!("{game}_step{number}"));
        let assignment = Assignment::new(repo, step, Some(&variant)).unwrap();
        let code = assignment.starting_code(repo, true).unwrap();
        let build = Compiler::new(repo, step.game)
            .unwrap()
            .build(&code)
            .unwrap();
        build.into_program().expect(game);
    }
}
