//! The two promises, held against what `tests/fixtures/freeze` packed from a release: what was
//! written for it keeps working, and what was stored with it still opens.
//!
//! These build programs, so `.ci/checks/release` runs them. Recordings and saved data are quick to
//! try, and every `cargo test` does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use harness::{Step, root};

const RELEASE: &str = "a039339";
const STEPS: usize = 29;
const SNAPSHOTS: usize = 893;

/// The release's files, unpacked outside the checkout.
struct Release(PathBuf);

impl Release {
    fn unpack(test: &str) -> Release {
        let dir = std::env::temp_dir().join(format!("release {test} {}", std::process::id()));
        fs::create_dir_all(&dir).unwrap();
        let archive = root().join(format!("tests/fixtures/release-{RELEASE}.tar.gz"));
        run(
            Command::new("tar")
                .arg("-xmzf")
                .arg(archive)
                .current_dir(&dir),
            0,
        );
        Release(dir)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).expect(path)
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder)).expect(folder);
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `cargo course`, typed in the checkout. A word that begins `./` is one of the release's files.
    fn course(&self, status: i32, words: &str) -> String {
        let word = |word: &str| {
            word.strip_prefix("./")
                .map_or(word.into(), |path| self.0.join(path))
        };
        run(
            cargo(root()).arg("course").args(words.split(' ').map(word)),
            status,
        )
    }

    /// Every released scene prints its released snapshot. A step may since have gained fields.
    fn assert_scenes_hold(&self, build: impl Fn(&str) -> Step) {
        let mut tried = 0;
        for package in self.names("snapshots") {
            let step = build(&package);
            let game = package.rsplit_once("_step").unwrap().0;
            for file in self.names(&format!("snapshots/{package}")) {
                let scene = self.read(&format!(
                    "scenes/{game}/{}",
                    file.replace(".snap", ".scene")
                ));
                let snapshot = self.read(&format!("snapshots/{package}/{file}"));
                let output = step.run(&["--replay", "-"], scene.as_bytes());
                let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                let mut lines = printed.lines();
                for wanted in snapshot.split_once("\n---\n").unwrap().1.trim_end().lines() {
                    let found = lines.any(|line| line == wanted);
                    assert!(
                        found,
                        "{package}, {file}: no `{wanted}` in its place in:\n{printed}"
                    );
                }
                tried += 1;
            }
        }
        assert_eq!(tried, SNAPSHOTS);
    }
}

impl Drop for Release {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn cargo(dir: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(dir);
    cargo
}

#[track_caller]
fn run(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[test]
#[ignore = "builds every step"]
fn its_scenes_play_the_same_on_todays_steps() {
    Release::unpack("scenes").assert_scenes_hold(Step::build);
}

#[test]
#[ignore = "builds every released step"]
fn its_programs_build_on_todays_kit_and_play_the_same() {
    let release = Release::unpack("programs");
    let mut manifest = format!(
        r#"
        [workspace]
        [package]
        name = "released"
        edition = "2024"
        [dependencies]
        assets = {{ package = "grid_games_assets", path = {:?} }}
        kit = {{ package = "grid_games_kit", path = {:?} }}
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
    );
    let steps = release.names("steps");
    assert_eq!(steps.len(), STEPS);
    for step in steps {
        manifest +=
            &format!("[[bin]]\nname = 'released_{step}'\npath = 'steps/{step}/src/main.rs'\n");
    }
    fs::write(release.0.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root().join("Cargo.lock"), release.0.join("Cargo.lock")).unwrap();
    let toy = release
        .read("kit_tests/scenes.rs")
        .replace("grid_games_kit", "kit");
    fs::write(release.0.join("kit_tests/scenes.rs"), toy).unwrap();

    // Its toy game uses what the steps do not. That test pins the wording of errors, so it is only built.
    let mut build = cargo(&release.0);
    build.args([
        "build",
        "--quiet",
        "--bins",
        "--test",
        "kit",
        "--message-format=json",
    ]);
    let messages = run(
        build
            .arg("--target-dir")
            .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("released")),
        0,
    );
    let messages: Vec<serde_json::Value> = messages
        .lines()
        .filter_map(|line| line.parse().ok())
        .collect();
    release.assert_scenes_hold(|package| {
        let built = messages
            .iter()
            .filter(|message| message["target"]["name"] == format!("released_{package}"));
        Step::new(
            package,
            built
                .filter_map(|message| message["executable"].as_str())
                .next()
                .unwrap(),
        )
    });
}

#[test]
#[ignore = "builds two projects"]
fn its_projects_are_checked_marked_and_moved_on() {
    let release = Release::unpack("projects");
    for step in release.names("projects") {
        let printed = release.course(0, &format!("check ./projects/{step}"));
        assert!(printed.contains("Well done"), "{printed}");
    }
    release.course(0, "grade sokoban_step9 ./projects --csv ./sokoban.csv");
    assert!(
        release
            .read("sokoban.csv")
            .contains("\nsokoban_step9,passed,")
    );

    let header = |text: String| text.lines().next().unwrap().to_owned();
    let released = header(release.read("marks.csv"));
    release.course(0, "grade pop_drop_step4 ./projects --csv ./marks.csv");
    assert!(header(release.read("marks.csv")).starts_with(&released));
    assert!(
        release
            .read("marks.csv")
            .contains("\npop_drop_step4,passed,")
    );

    let project = "projects/pop_drop_step4";
    let changed = ["src/settings.rs", "assets/src/pop_drop.rs", "Cargo.toml"]
        .map(|file| format!("{project}/{file}"));
    for (file, mine) in changed.iter().zip(["// mine", "// mine", "# mine"]) {
        fs::write(release.0.join(file), release.read(file) + mine + "\n").unwrap();
    }
    release.course(0, &format!("next ./{project}"));
    assert!(
        changed
            .iter()
            .all(|file| release.read(file).contains(" mine\n"))
    );
    assert!(
        release
            .course(1, &format!("check ./{project}"))
            .starts_with("Not yet: ")
    );
    release.course(0, &format!("catch-up ./{project} --answer"));
    let printed = run(
        cargo(&release.0.join(project)).args(["test", "--test", "checks"]),
        0,
    );
    assert!(printed.contains("Well done"), "{printed}");
}

#[test]
#[ignore = "builds eight answers"]
fn its_teachers_checks_still_judge() {
    let release = Release::unpack("checks");
    let status = |step: &str, checks: &str| {
        let class = release.0.join(format!("class_{step}"));
        let src = class.join("answer/src");
        fs::create_dir_all(&src).unwrap();
        for file in release.names(&format!("steps/{step}/src")) {
            fs::write(
                src.join(&file),
                release.read(&format!("steps/{step}/src/{file}")),
            )
            .unwrap();
        }
        release.course(
            0,
            &format!("grade {step} ./class_{step} --csv ./{step}.csv --checks {checks}"),
        );
        let marks = release.read(&format!("{step}.csv"));
        marks
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .nth(1)
            .unwrap()
            .to_owned()
    };
    let finished = release.names("checks");
    assert_eq!(finished.len(), 4);
    for step in finished {
        assert_eq!(
            status(&step, &format!("./checks/{step}")),
            "passed",
            "{step}"
        );
    }
    // Our step fails each variant, whether that is a copy or is named by its released path.
    for step in [
        "block_slide_step4",
        "pop_drop_step4",
        "tetris_step4",
        "sokoban_step6",
    ] {
        let game = step.rsplit_once("_step").unwrap().0;
        assert_eq!(
            status(step, &format!("./variants/{game}")),
            "failed",
            "{step}"
        );
        release.course(
            0,
            &format!("start {step} ./new_{step} --checks shared/course/assignments/{game}/variant"),
        );
        assert!(
            release
                .read(&format!("new_{step}/README.md"))
                .contains("Your teacher's rules")
        );
    }
}
