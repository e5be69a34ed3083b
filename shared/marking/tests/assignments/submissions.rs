//! Finding the work in what was handed in.

use std::io::Cursor;

use grid_games_marking::sheet::Names;
use grid_games_marking::submission;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{Folder, oversized_zip, zipped};

/// Each project's place, and its files or its status.
fn found(folder: &Folder, name: &str) -> Vec<String> {
    let found = submission::read(&folder.path(name)).into_iter();
    let lines = found.map(|found| match found.work {
        Ok(files) => format!(
            "{}: {}",
            found.place,
            files.into_keys().collect::<Vec<_>>().join(" ")
        ),
        Err(fault) => format!("{}: {}", found.place, fault.status()),
    });
    lines.collect()
}

#[test]
fn only_src_and_assets_are_taken_however_they_are_wrapped() {
    let folder = Folder::new("wrapped");
    let names = [
        "__MACOSX/a/src/main.rs",
        "a/b/Cargo.toml",
        "a/b/build.rs",
        "a/b/checks/x.expected",
        "a/b/course/kit/src/main.rs",
        "a/b/backups/step4_code/src/main.rs",
        "a/b/target/debug/src/main.rs",
        "a/b/src/._main.rs",
        "a/b/src/main.rs",
        "a/b/assets/x.png",
    ];
    names
        .iter()
        .for_each(|name| folder.write(&format!("plain/{name}"), ""));
    folder.write("a.ZIP", zipped(names.map(|name| (name, ""))));
    folder.write(
        "windows.zip",
        zipped(names.map(|name| (name.replace('/', "\\"), ""))),
    );
    folder.write("moodle/work.zip", zipped(names.map(|name| (name, ""))));
    for name in ["plain", "a.ZIP", "windows.zip", "moodle"] {
        assert_eq!(
            found(&folder, name),
            [": assets/x.png src/main.rs"],
            "{name}"
        );
    }
    folder.write("bare.zip", zipped([("main.rs", ""), ("game.rs", "")]));
    assert_eq!(found(&folder, "bare.zip"), [": src/game.rs src/main.rs"]);
}

#[test]
fn several_projects_are_kept_apart() {
    let folder = Folder::new("several");
    folder.write("class/a/src/main.rs", "");
    folder.write("class/b.zip", zipped([("src/main.rs", "")]));
    folder.write("class/c.zip", "not a zip");
    assert_eq!(
        found(&folder, "class"),
        ["a: src/main.rs", "b.zip: src/main.rs", "c.zip: bad zip"]
    );

    let mut names = Names::default();
    let files = ["a/b", "A:b", "nul", "Zoë"].map(|name| names.file(name));
    assert_eq!(files, ["a_b", "A_b (2)", "_nul", "Zoë"]);
}

#[test]
fn a_faulty_zip_gets_a_status() {
    let folder = Folder::new("faulty");
    let with = |name| zipped([("src/main.rs", "fn main() {}"), (name, "")]);
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("src/main.rs", "../x", SimpleFileOptions::default())
        .unwrap();
    let mut corrupt = with("x");
    corrupt[45] ^= 0xff;
    let nested = (0..4).fold(with("x"), |inner, _| zipped([("inner.zip", inner)]));
    let zips = [
        (with("src/../../x"), "bad zip"),
        (with("..\\x"), "bad zip"),
        (with("/x"), "bad zip"),
        (with("C:\\x"), "bad zip"),
        (link.finish().unwrap().into_inner(), "bad zip"),
        (with("x")[..60].to_vec(), "bad zip"),
        (corrupt, "bad zip"),
        (Vec::new(), "bad zip"),
        (oversized_zip(), "too large"),
        (nested, "too large"),
        (zipped([("essay.txt", "")]), "no code"),
    ];
    for (index, (zip, status)) in zips.into_iter().enumerate() {
        folder.write("work.zip", zip);
        assert_eq!(
            found(&folder, "work.zip"),
            [format!(": {status}")],
            "zip {index}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_not_followed() {
    let folder = Folder::new("link");
    folder.write("other.rs", "");
    folder.write("work/src/main.rs", "");
    std::os::unix::fs::symlink(folder.path("other.rs"), folder.path("work/src/game.rs")).unwrap();
    assert_eq!(found(&folder, "work"), [": unreadable"]);
}
