//! Building with Cargo, in place and as a copy.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use super::files;
use crate::build::Builder;
use crate::build::copy::PackageCopy;
use crate::build::project::{CargoBuilder, Location};
use crate::repo::Repo;
use crate::{cargo, folder};

const MANIFEST: &str = "[package]\nname = 'tiny'\nedition = '2024'\n[workspace]\n";

fn write_with_old_date(path: &Path, text: &str) {
    folder::write(path, text).unwrap();
    let file = File::options().append(true).open(path).unwrap();
    let date = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    file.set_modified(date).unwrap();
}

/// What the package prints once it is built, or else its first compile error.
fn build_and_run(dir: &Path) -> String {
    let builder = CargoBuilder {
        repo: &Repo::find().unwrap(),
        location: &Location::in_place(dir).unwrap(),
        cancel: None,
    };
    match builder.build().unwrap().into_program() {
        Ok(program) => {
            let output = Command::new(program.path()).output().unwrap();
            String::from_utf8(output.stdout).unwrap()
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_build_goes_by_contents_and_never_by_dates() {
    let project = tempfile::Builder::new()
        .prefix("my game")
        .tempdir()
        .unwrap();
    let dir = project.path();
    let main = dir.join("src/main.rs");
    let included = dir.join("word.txt");
    let prints_the_word = "fn main() { print!(include_str!(\"../word.txt\")) }";
    folder::write(&dir.join("Cargo.toml"), MANIFEST).unwrap();
    write_with_old_date(&main, prints_the_word);
    write_with_old_date(&included, "one");
    assert_eq!(build_and_run(dir), "one");

    write_with_old_date(&included, "two");
    assert_eq!(build_and_run(dir), "two");

    // The learner builds something else themselves, and then restores what we last built.
    fs::write(&main, "fn main() { print!(\"theirs\") }").unwrap();
    cargo::build(cargo::command(dir).arg("build")).unwrap();
    write_with_old_date(&main, prints_the_word);
    let date = main.metadata().unwrap().modified().unwrap();
    assert_eq!(build_and_run(dir), "two");
    assert_eq!(main.metadata().unwrap().modified().unwrap(), date);

    write_with_old_date(&main, "this is not Rust");
    assert!(build_and_run(dir).contains("does not compile"));
}

#[test]
fn a_copy_has_its_workspaces_settings_and_finds_its_path_dependencies() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("workspace");
    let game = files(&[
        (
            "Cargo.toml",
            "[package]\nname = 'game'\nedition.workspace = true\n\
             [dependencies]\nshared.workspace = true\nown.path = '../own'\n\
             [features]\ndefault = ['loud']\nloud = []\n",
        ),
        (
            "src/main.rs",
            "#[cfg(feature = \"loud\")] fn main() { print!(\"{}\", shared::A + own::B) }",
        ),
    ]);
    let workspace = files(&[
        (
            "Cargo.toml",
            "[workspace]\nresolver = '3'\nmembers = ['game', 'own', 'shared']\n\
             package.edition = '2024'\ndependencies.shared.path = 'shared'\n",
        ),
        ("shared/Cargo.toml", "[package]\nname = 'shared'\n"),
        ("shared/src/lib.rs", "pub const A: u8 = 40;"),
        ("own/Cargo.toml", "[package]\nname = 'own'\n"),
        ("own/src/lib.rs", "pub const B: u8 = 2;"),
    ]);
    folder::write_all(&root, &workspace).unwrap();
    folder::write_all(&root.join("game"), &game).unwrap();

    let copy = PackageCopy::new(&root.join("game"), &root, game).unwrap();
    let dir = folder.path().join("copy");
    folder::write(&dir.join("src/stale.rs"), "").unwrap();
    copy.write(&dir).unwrap();
    assert_eq!(folder::files_under(&dir), ["Cargo.toml", "src/main.rs"]);
    assert_eq!(build_and_run(&dir), "42");
}
