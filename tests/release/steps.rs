//! Released scenes on today's steps, and released steps on today's kit.

use std::fs;
use std::path::Path;

use harness::{Step, root};
use serde_json::Value;

use crate::archive::{Archive, RELEASES, game_of, run};

/// Every released scene prints its released snapshot. A step may since have gained fields.
fn assert_scenes_hold(archive: &Archive, build: impl Fn(&str) -> Step) {
    let commit = archive.release.commit;
    let mut tried = 0;
    for package in archive.names("snapshots") {
        let step = build(&package);
        let game = game_of(&package);
        for file in archive.names(&format!("snapshots/{package}")) {
            let rule = file.trim_end_matches(".snap");
            let scene = archive.read(&format!("scenes/{game}/{rule}.scene"));
            let snapshot = archive.read(&format!("snapshots/{package}/{file}"));
            let output = step.run(&["--replay", "-"], scene.as_bytes());
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let mut lines = printed.lines();
            for wanted in snapshot.split_once("\n---\n").unwrap().1.trim_end().lines() {
                assert!(
                    lines.any(|line| line == wanted),
                    "{commit}, {package}, {rule}: no `{wanted}` in its place in:\n{printed}"
                );
            }
            tried += 1;
        }
    }
    assert_eq!(tried, archive.release.snapshots);
}

/// One package that has each released step as a binary, and depends on today's libraries.
fn manifest(archive: &Archive) -> String {
    let commit = archive.release.commit;
    let mut manifest = format!(
        r#"
        [workspace]
        [package]
        name = "released_{commit}"
        edition = "2024"
        [dependencies]
        assets = {{ package = "grid_games_assets", path = {:?} }}
        kit = {{ package = "grid_games_kit", path = {:?} }}
        levels = {{ package = "grid_games_levels", path = {:?} }}
        macroquad = "=0.4.16"
        quick-xml = "0.43"
        rand = {{ version = "0.10", default-features = false }}
        serde_json = {{ version = "1", features = ["raw_value"] }}
        [profile.dev]
        debug = false
        incremental = false
        [[test]]
        name = "kit"
        path = "kit_tests/scenes.rs"
        "#,
        root().join("assets"),
        root().join("shared/kit"),
        root().join("shared/levels"),
    );
    let steps = archive.names("steps");
    assert_eq!(steps.len(), archive.release.steps);
    for step in steps {
        manifest += &format!(
            "[[bin]]\nname = 'released_{commit}_{step}'\npath = 'steps/{step}/src/main.rs'\n"
        );
    }
    manifest
}

#[test]
#[ignore = "builds every step"]
fn its_scenes_play_the_same_on_todays_steps() {
    for release in RELEASES {
        assert_scenes_hold(&Archive::unpack(release), Step::build);
    }
}

#[test]
#[ignore = "builds every released step"]
fn its_programs_build_on_todays_kit_and_play_the_same() {
    for release in RELEASES {
        let archive = Archive::unpack(release);
        archive.write("Cargo.toml", &manifest(&archive));
        fs::copy(root().join("Cargo.lock"), archive.path("Cargo.lock")).unwrap();

        // The toy game in the kit's tests uses what the steps do not. Those tests pin the wording
        // of errors, so they are only built.
        let toy = archive.read("kit_tests/scenes.rs");
        archive.write("kit_tests/scenes.rs", &toy.replace("grid_games_kit", "kit"));

        let mut build = archive.cargo(archive.dir());
        build.args(["build", "--quiet", "--bins", "--test", "kit"]);
        build.args(["--message-format=json", "--target-dir"]);
        build.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("released"));
        let messages: Vec<Value> = run(&mut build, 0)
            .lines()
            .filter_map(|line| line.parse().ok())
            .collect();
        assert_scenes_hold(&archive, |package| {
            let name = format!("released_{}_{package}", release.commit);
            let binary = messages
                .iter()
                .filter(|message| message["target"]["name"] == name)
                .find_map(|message| message["executable"].as_str());
            Step::new(package, binary.unwrap())
        });
    }
}
