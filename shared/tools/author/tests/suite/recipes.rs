//! "A new step" and "A new game" in `book/src/reference/changing.md`, and their usual slips.

use std::path::Path;
use std::process::Command;

use engine::folder;
use engine::repo::Repo;
use grid_games_author::contents;

use crate::fixture::{self, Fixture, assert_has};

const SCENE_RS: &str = "impl kit::Scene for crate::game::Game {
    fn fields(&mut self, scene: &mut kit::Fields) {
        scene.grid(&mut self.lamps, &[('L', 'L')]);
    }
}
";
const TESTS: &str = "[dev-dependencies]\nharness.workspace = true
[[test]]\nname = 'scenes'\npath = '../../tests/scenes.rs'\nharness = false\n";
const TASK: &str = "rules = 'Light it.'\nhints = ['Look.']\njudge = ['It is lit.']\nvisual = true
[[gap]]\nfile = 'game.rs'\nfunction = 'Game::new'\njob = 'Begin.'";

#[test]
fn the_games_files_and_the_folders_must_agree() {
    let course = Fixture::new();
    let pages = [1, 2, 3].map(|number| (format!("pop_drop/step{number}.md"), String::new()));
    let faults = || {
        let faults = contents::faults(&Repo::at(course.repo.root.clone()).unwrap(), &pages);
        faults.iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(faults(), "");
    let third = course.repo.path("steps/pop_drop_step3");
    let tenth = course.repo.path("steps/pop_drop_step10");
    std::fs::rename(third, tenth).unwrap();
    assert_has(
        &faults(),
        "pop_drop.toml: `steps` lists a step 3, and there is no folder steps/pop_drop_step3",
    );
    assert_has(
        &faults(),
        "steps/pop_drop_step10: no game lists this folder",
    );
    course.edit("book/games/pop_drop.toml", "cell =", "cel =");
    assert_has(&faults(), "book/games/pop_drop.toml: ");
    assert_has(&faults(), "unknown field `cel`");
}

#[test]
#[ignore = "builds a game in a copy of the course, and needs mdBook and Xvfb"]
fn a_new_game_of_ten_steps_touches_nothing_under_shared() {
    let ours = Repo::find().unwrap();
    let dir = fixture::temp_dir();
    // The build folder is kept, so that the next run need not build the dependencies again.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new game's target");
    let root = dir.path().join("new game");
    folder::mirror(&ours.root, &root).unwrap();
    let course = Fixture {
        repo: Repo::at(root.clone()).unwrap(),
        dir,
    };
    let run = |program: &str, words: &str| {
        let mut command = Command::new(program);
        command.args(words.split(' ')).current_dir(&root);
        command.env("CARGO_TARGET_DIR", &target);
        command
            .env_remove("INSTA_WORKSPACE_ROOT")
            .env("INSTA_UPDATE", "always");
        let output = command.env_remove("COURSE_DRAFT").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.success(), printed)
    };
    let must = |program: &str, words: &str| {
        let (succeeded, printed) = run(program, words);
        assert!(succeeded, "{program} {words}:\n{printed}");
        printed
    };
    let append = |path: &str, text: &str| course.write(path, &(course.read(path) + text));

    // The game.
    let board = "[board]\nshape = 'grid'\nrows = 2\ncols = 3\n[drawing]\ncell = 40\nletters = 'L'";
    course.write(
        "book/games/lamps.toml",
        &format!("title = 'Lamps'\norder = 9\nsteps = [\n]\n{board}"),
    );
    course.write("book/src/lamps/index.md", "# Lamps\n\n{{#steps}}\n");
    append("book/src/SUMMARY.md", "\n- [Lamps](lamps/index.md)\n");
    course.write(
        "tests/scenes/lamps/lit.scene",
        "// It stays lit.\n// steps: 1-10\nboard\n.L.\nend\nshow board\n",
    );

    // Its steps.
    let mut previous_folder = "shared/templates/bare_window".to_owned();
    let mut previous_name = "bare_window".to_owned();
    for number in 1..=10 {
        let name = format!("lamps_step{number}");
        let folder = format!("steps/{name}");
        folder::mirror(&root.join(&previous_folder), &root.join(&folder)).unwrap();
        if number == 10 {
            let (succeeded, printed) = run("mdbook", "build book");
            assert!(
                !succeeded,
                "a package that is not renamed must stop the book"
            );
            assert_has(&printed, "two packages named `lamps_step9`");
        }
        course.edit(&format!("{folder}/Cargo.toml"), &previous_name, &name);
        let mut chapter = format!("# Lamps {number}: Light\n\n");
        if number == 1 {
            append(&format!("{folder}/Cargo.toml"), TESTS);
            let game = format!("{folder}/src/game.rs");
            course.edit(
                &game,
                "struct Game {}",
                "struct Game { pub lamps: [[Option<char>; 3]; 2] }",
            );
            course.edit(&game, "  Game {}", "  Game { lamps: [[None; 3]; 2] }");
            course.write(&format!("{folder}/src/scene.rs"), SCENE_RS);
            chapter += "{{#diff game.rs}}\n\n{{#diff scene.rs}}\n\n";
            chapter += "{{#checkpoint rule=lit A lamp}}\n{{#end}}\n\n";
        } else if number == 10 {
            chapter += "{{#opening}}\n\n{{#scene lit}}\n\n";
        }
        course.edit("book/games/lamps.toml", "\n]", "\n'Light',\n]");
        course.write(&format!("book/tasks/lamps/step{number}.toml"), TASK);
        course.write(
            &format!("book/src/lamps/step{number}.md"),
            &(chapter + "{{#rest}}\n"),
        );
        append(
            "book/src/SUMMARY.md",
            &format!("  - [Light](lamps/step{number}.md)\n"),
        );
        previous_folder = folder;
        previous_name = name;
    }
    course.write("book/shots/lamps_step10.scene", "");

    // The tool that was built before the game existed does all the rest.
    let tool = env!("CARGO_BIN_EXE_course-author");
    std::fs::copy(tool, root.join("tool")).unwrap();
    course.edit(
        "book/book.toml",
        "cargo run --quiet --package grid_games_author --",
        "../tool",
    );
    must(
        env!("CARGO"),
        "test --package lamps_step1 --package lamps_step10",
    );
    must("xvfb-run", "-a ./tool shots lamps");
    must(tool, "checkpoints lamps_step1 --write");
    must("mdbook", "build book");
    assert_has(&course.read("book/book/lamps/step10.html"), "A Lamps board");
    assert_eq!(must(tool, "proof lamps_step1").lines().count(), 1);
    assert_has(&must(tool, "start lamps_step10 ../lamps"), "Lamps, step 10");

    let shared = |root: &Path| engine::folder::read_program(&root.join("shared")).unwrap();
    assert!(shared(&root) == shared(&ours.root));
}
