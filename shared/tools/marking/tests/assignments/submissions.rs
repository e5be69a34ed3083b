//! Finding the work in what was handed in.

use std::io::Cursor;
use std::sync::LazyLock;

use engine::folder::{Files, only_src};
use grid_games_marking::download::{self, Download};
use grid_games_marking::names::Names;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{Folder, has, oversized_zip, repo, step, zipped};

pub static OURS: LazyLock<Files> =
    LazyLock::new(|| only_src(step("pop_drop_step4").files(&repo()).unwrap()));

/// For each project: its owner, its place, and its files or its status.
pub fn class(folder: &Folder, name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for one in Download::open(&folder.path(name), &[]).unwrap().submissions {
        let id = match &one.owner.id {
            Some((_, id)) => format!(" #{id}"),
            None => String::new(),
        };
        let late = if one.owner.is_late { " late" } else { "" };
        for found in one.read(&OURS).unwrap() {
            let work = match found.work {
                Ok(work) => work.files.into_keys().collect::<Vec<_>>().join(" "),
                Err(fault) => grid_games_marking::mark::Status::from(&fault).to_string(),
            };
            lines.push(format!(
                "{}{id}{late}/{}: {work}",
                one.owner.name, found.place
            ));
        }
    }
    lines
}

/// The same, for one student's folder or archive.
pub fn found(folder: &Folder, name: &str) -> Vec<String> {
    folder.write("someone else/src/main.rs", "");
    let start = format!("{}/", name.split('.').next().unwrap());
    let lines = class(folder, "");
    let theirs = lines.iter().filter_map(|line| line.strip_prefix(&start));
    theirs.map(str::to_owned).collect()
}

pub fn project() -> Vec<u8> {
    zipped([("my_game/src/main.rs", "")])
}

pub fn tar_gz(files: &[(&str, &[u8])]) -> Vec<u8> {
    let gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut tar = tar::Builder::new(gzip);
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// A download gives the same rows packed, unpacked, and in a folder that holds only it.
pub fn assert_rows(files: &[(&str, Vec<u8>)], rows: &[&str]) {
    let folder = Folder::new();
    folder.write("holder/download.zip", zipped(files.iter().cloned()));
    for (path, bytes) in files {
        folder.write(&format!("unpacked/inner/{path}"), bytes);
    }
    let files: Vec<_> = files
        .iter()
        .map(|(path, bytes)| (*path, &bytes[..]))
        .collect();
    folder.write("download.tgz", tar_gz(&files));
    for way in [
        "holder/download.zip",
        "holder",
        "unpacked",
        "unpacked/inner",
        "download.tgz",
    ] {
        assert_eq!(class(&folder, way), rows, "{way}");
    }
}

#[test]
fn moodles_download_has_a_row_for_each_student() {
    let files = [
        ("Student A_11_assignsubmission_file/work.zip", project()),
        (
            "Student A_11_assignsubmission_onlinetext/onlinetext.html",
            vec![],
        ),
        ("Student A_12_assignsubmission_file_/board.rs", vec![]),
        ("Student B_13_assignsubmission_file_game.rs", vec![]),
        ("Student B_13_assignsubmission_file_Main.rs", vec![]),
        (
            "Student C_14_assignsubmission_onlinetext/onlinetext.html",
            vec![],
        ),
        (
            "Student D_15_assignsubmission_file/work.7z",
            b"7z\xbc\xaf".into(),
        ),
        (
            "Student E_16_assignsubmission_file/w.tar.gz",
            tar_gz(&[("./g/src/main.rs", b"")]),
        ),
    ];
    let rows = [
        "Student A #11/: src/main.rs",
        "Student A #12/: src/board.rs",
        "Student B #13/: src/game.rs src/main.rs",
        "Student C #14/: no code",
        "Student D #15/: unreadable",
        "Student E #16/: src/main.rs",
    ];
    assert_rows(&files, &rows);
}

#[test]
fn canvass_download_has_a_row_for_each_student() {
    let files = [
        ("astudent_LATE_123_456_board-1.rs", vec![]),
        ("astudent_LATE_123_457_game.rs", vec![]),
        ("bstudent_124_458_my_game_2_1.zip", project()),
        ("cstudent_125_text.html", vec![]),
        ("team_1_126_460_board.rs", vec![]),
        ("LATE_anon_Ab3Cd_459_main.rs", vec![]),
    ];
    let rows = [
        "anon_Ab3Cd #Ab3Cd late/: src/main.rs",
        "astudent #123 late/: src/board.rs src/game.rs",
        "bstudent #124/: src/main.rs",
        "cstudent #125/: no code",
        "team_1 #126/: src/board.rs",
    ];
    assert_rows(&files, &rows);
}

#[test]
fn a_drive_folder_or_a_folder_of_clones_has_a_row_for_each_student() {
    let files = [
        ("Task/board - Student A.rs", vec![]),
        ("Task/Student A - game(1).rs", vec![]),
        ("Task/board(1).rs", vec![]),
        ("Task/my_game.zip", project()),
        ("Task/my_game(1).zip", project()),
        ("Task/step4-b/.git/HEAD", vec![]),
        ("Task/step4-c/src/main.rs", vec![]),
        ("Task/work.rar", b"Rar!".into()),
    ];
    let rows = [
        "board(1).rs/: src/board.rs",
        "my_game/: src/main.rs",
        "my_game(1)/: src/main.rs",
        "step4-b/: no code",
        "step4-c/: src/main.rs",
        "Student A/: src/board.rs src/game.rs",
        "work/: unreadable",
    ];
    assert_rows(&files, &rows);
}

#[test]
fn limits_are_for_each_student_and_what_is_passed_over_does_not_count() {
    let folder = Folder::new();
    let mut zip = zipped([
        ("a/target/debug/game", ""),
        ("a/video.mp4", ""),
        ("b/src/main.rs", ""),
        ("a/src/main.rs", ""),
    ]);
    let entries: Vec<usize> = (0..zip.len())
        .filter(|&at| zip[at..].starts_with(b"PK\x01\x02"))
        .collect();
    for entry in &entries[..3] {
        zip[entry + 24..entry + 28].copy_from_slice(&(400_u32 << 20).to_le_bytes());
    }
    folder.write("all.zip", zip);
    assert_eq!(
        class(&folder, "all.zip"),
        ["a/: src/main.rs", "b/: too large"]
    );
}

#[test]
fn names_in_the_older_encoding_stay_apart() {
    let folder = Folder::new();
    let mut zip = zipped([("Zo1/src/main.rs", ""), ("Zo2/src/main.rs", "")]);
    for at in 0..zip.len() {
        for (name, letter) in [(b"Zo1/", 0x89), (b"Zo2/", 0x82)] {
            if zip[at..].starts_with(name) {
                zip[at + 2] = letter;
            }
        }
    }
    folder.write("all.zip", zip);
    assert_eq!(
        class(&folder, "all.zip"),
        ["Zoé/: src/main.rs", "Zoë/: src/main.rs"]
    );
}

#[test]
fn code_is_read_however_it_was_saved_and_the_last_copy_stands_in() {
    let folder = Folder::new();
    let utf16 = "\u{feff}mod board; // é\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    folder.write("work/Main.rs", utf16.collect::<Vec<_>>());
    folder.write("work/board-1.rs", "second");
    folder.write("work/board (2).rs", b"// \x93third\x94");
    let files = download::read_one(&folder.path("work")).unwrap();
    let texts = files
        .iter()
        .map(|(path, bytes)| (&**path, str::from_utf8(bytes).unwrap()));
    let wanted = [
        ("src/board.rs", "// “third”"),
        ("src/main.rs", "mod board; // é\n"),
    ];
    assert_eq!(texts.collect::<Vec<_>>(), wanted);

    folder.write("work.7z", "7z");
    let error = download::read_one(&folder.path("work.7z")).unwrap_err();
    has(&format!("{error:#}"), "is a .7z archive");
}

#[test]
fn only_src_and_assets_are_taken_however_they_are_wrapped() {
    let folder = Folder::new();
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
    for name in names {
        folder.write(&format!("plain/{name}"), "");
    }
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
    let folder = Folder::new();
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
    let folder = Folder::new();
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
    let folder = Folder::new();
    folder.write("other.rs", "");
    folder.write("work/src/main.rs", "");
    std::os::unix::fs::symlink(folder.path("other.rs"), folder.path("work/src/game.rs")).unwrap();
    assert_eq!(found(&folder, "work"), [": unreadable"]);
}
