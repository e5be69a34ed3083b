//! The stages of "On your own", whose reader has a plain project from `cargo new`.

use engine::folder;

use crate::fixture::{Fixture, assert_has};

const CHAPTER: &str = "# On your own 1: A start\n\n{{#diff Cargo.toml}}\n\n{{#diff art}}\n\n\
    {{#checkpoint compiles Files}}\n{{#end}}\n\n{{#diff main.rs}}\n\n\
    {{#checkpoint prints=Quack A voice}}\n{{#end}}\n\n{{#rest}}\n";

#[test]
fn a_lost_reader_can_compare_and_start_again() {
    let course = Fixture::new();
    course.write("book/on-your-own/Cargo.lock", "version = 4\n");
    course.write(
        "book/on-your-own/stage1/Cargo.toml",
        "[package]\nname = \"stage1\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         [dependencies]\n\n[features]\nloud = []\n",
    );
    let main = "fn main() {\n    println!(\"Quack\");\n}\n";
    course.write("book/on-your-own/stage1/src/main.rs", main);
    let picture = course.repo.path("book/on-your-own/stage1/art/a.png");
    folder::write(&picture, [0xff, 0xfe]).unwrap();
    course.write("book/src/on-your-own/stage1.md", CHAPTER);
    let dir = course.dir.path().join("stages-reader");

    let inside = course.run("start stage1 mine --checkpoint 1");
    assert_has(&inside.text, "inside the course's folder");
    let past = course.run("start stage1 ../stages-reader --checkpoint 3");
    assert_eq!((past.code, dir.exists()), (Some(1), false));
    let started = course.run("start stage1 ../stages-reader --checkpoint 1");
    assert_has(&started.text, "as it stands at checkpoint 1");
    assert_eq!(std::fs::read(dir.join("art/a.png")).unwrap(), [0xff, 0xfe]);

    let diff = |number| {
        course.run(&format!(
            "diff stage1 ../stages-reader --checkpoint {number}"
        ))
    };
    assert_has(&diff(1).text, "the same as checkpoint 1");
    assert_has(&diff(2).text, "+     println!(\"Quack\");");
    course.edit("../stages-reader/Cargo.toml", "loud", "load");
    std::fs::remove_file(dir.join("art/a.png")).unwrap();
    assert_has(&diff(1).text, "+ loud = []");
    assert_has(&diff(1).text, "art/a.png");

    let caught = course.run("catch-up ../stages-reader --checkpoint 1");
    assert_eq!(caught.code, Some(1));
    assert_has(&caught.text, "cargo course start stage");
}
