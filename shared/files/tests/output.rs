//! The rule for flags that write.

use std::fs;
use std::path::{Path, PathBuf};

use grid_games_files::Output;

fn folder(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn claim(path: &Path) -> Result<Output, String> {
    Output::claim(path, "--out", |old| old.starts_with(b"ours")).map_err(|why| why.to_string())
}

#[test]
fn only_a_missing_file_an_empty_one_or_our_own_is_replaced() {
    let folder = folder("whose_file");
    let file = folder.join("a.txt");
    claim(&file).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    for old in ["", "ours, older"] {
        fs::write(&file, old).unwrap();
        claim(&file).unwrap().write(b"ours").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"ours");
    }
    let early = claim(&file).unwrap();
    fs::write(&file, "precious").unwrap();
    assert!(claim(&file).unwrap_err().contains("a.txt is there already"));
    assert!(early.write(b"ours").is_err());
    assert_eq!(fs::read(&file).unwrap(), b"precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_at_once() {
    let folder = folder("no_place");
    assert!(claim(&folder).unwrap_err().contains("is a folder"));
    let lost = claim(&folder.join("no/a.txt")).unwrap_err();
    assert!(lost.contains("folder does not exist"), "{lost}");
    let file = folder.join("a.txt");
    fs::write(&file, "ours").unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert!(claim(&file).unwrap_err().contains("read-only"));
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_devices_are_written_through() {
    let folder = folder("links");
    let link = folder.join("link");
    let real = folder.join("real");
    std::os::unix::fs::symlink("real", &link).unwrap();
    claim(&link).unwrap().write(b"ours").unwrap();
    assert!(link.is_symlink() && fs::read(&real).unwrap() == b"ours");
    fs::write(&real, "precious").unwrap();
    assert!(claim(&link).is_err());

    let pipe = folder.join("pipe");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let output = claim(&pipe).unwrap();
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    output.write(b"ours").unwrap();
    assert_eq!(reader.join().unwrap(), b"ours");
    assert!(!output.path().is_file());
}
