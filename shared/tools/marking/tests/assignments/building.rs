//! The shapes of project that must build.

use engine::build::rustc::Compiler;
use engine::folder::{Files, only_src};

use crate::{has, repo, step};

#[test]
#[ignore = "builds games"]
fn work_split_into_a_library_builds_whatever_the_package_is_called() {
    let step = step("block_slide_step1");
    let compiler = Compiler::new(&repo(), step.game.unwrap()).unwrap();
    let mut files = only_src(step.files(&repo()).unwrap());
    let main = String::from_utf8(files["src/main.rs"].clone()).unwrap();
    let library = main.replace("fn main", "pub fn main");
    files.insert("src/lib.rs".into(), library.into());
    let mut build = |main: &str| {
        files.insert("src/main.rs".into(), main.into());
        compiler.build(&files).unwrap().into_program().map(drop)
    };
    for main in [
        "fn main() { my_block_slide::main(); }",
        "fn main() { String::new(); slider::main(); }",
        "use game::main;",
        "extern crate slider as ours; fn main() { ours::main(); }",
    ] {
        build(main).expect(main);
    }
    let error = build("fn main() { slider::play(); }")
        .unwrap_err()
        .to_string();
    has(&error, "cannot find function `play`");
}

#[test]
#[ignore = "builds games"]
fn the_dependencies_of_every_step_of_a_game_are_there() {
    let uses = [
        ("block_slide", "assets, kit, macroquad, rand"),
        ("pop_drop", "assets, kit, macroquad, rand"),
        ("tetris", "assets, kit, macroquad, rand"),
        (
            "sokoban",
            "assets, kit, levels, macroquad, serde_json::Value",
        ),
    ];
    for (game, uses) in uses {
        let compiler = Compiler::new(&repo(), repo().game(game).unwrap()).unwrap();
        let main = format!("use {{{uses}}}; fn main() {{}}");
        let files = Files::from([("src/main.rs".into(), main.into())]);
        compiler.build(&files).unwrap().into_program().unwrap();
    }
}
