//! Tests of saved data in a file: several windows, damaged files, and being killed while saving.

use super::*;
use crate::save::Keep;

/// A save file's path, in an empty folder. It does not use `tempfile`, because a learner's project
/// has a copy of this file, and none of the kit's dev-dependencies.
fn scratch(test: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("grid_games_{}_{test}", std::process::id()));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder.join("game.json")
}

fn save(path: &Path, best: u32) {
    open_at(path.to_owned()).offer("best", best, Keep::Highest);
}

#[test]
fn two_windows_never_undo_each_other() {
    let path = scratch("two");
    let mut one = open_at(path.clone());
    let mut two = open_at(path.clone());
    one.offer("best", 500, Keep::Highest);
    one.offer("moves", 20, Keep::Lowest);
    drop(one);
    two.offer("best", 300, Keep::Highest);
    two.offer("moves", 30, Keep::Lowest);
    two.offer("other", 1, Keep::Lowest);
    drop(two);
    let saved = open_at(path);
    assert_eq!(
        ["best", "moves", "other"].map(|name| saved.get(name)),
        [500, 20, 1].map(Some)
    );
}

#[test]
fn each_damaged_file_is_kept() {
    let path = scratch("damaged");
    for (n, damage) in [&b""[..], b"{\"vers", b"\xff\xfe\0"]
        .into_iter()
        .enumerate()
    {
        fs::write(&path, damage).unwrap();
        save(&path, 40);
        let aside = path.with_extension(format!("damaged-{}.json", n + 1));
        assert_eq!(fs::read(aside).unwrap(), damage);
        assert_eq!(open_at(path.clone()).get("best"), Some(40));
    }
}

#[test]
fn a_later_version_is_left_alone() {
    let path = scratch("newer");
    fs::write(&path, r#"{"version": 2}"#).unwrap();
    save(&path, 40);
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"version": 2}"#);
}

#[test]
fn a_read_only_file_is_read_and_left_alone() {
    let path = scratch("read_only");
    save(&path, 40);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    save(&path, 90);
    assert_eq!(open_at(path).get("best"), Some(40));
}

/// The test runs itself again as the game, which does nothing but beat its best.
#[test]
#[ignore = "waits on the disk for some seconds"]
fn being_killed_while_saving_never_loses_the_earlier_best() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    if let Some(path) = std::env::var_os("SAVE_UNTIL_KILLED").map(PathBuf::from) {
        let first = open_at(path.clone()).get("best").unwrap() + 1;
        for best in first..first + 100_000 {
            save(&path, best);
            eprintln!("{best}");
        }
        panic!("never killed");
    }
    let path = scratch("killed");
    save(&path, 1);
    for round in 0..200 {
        let mut game = Command::new(std::env::current_exe().unwrap())
            .args(["being_killed_while_saving", "--ignored", "--nocapture"])
            .env("SAVE_UNTIL_KILLED", &path)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = io::BufReader::new(game.stderr.take().unwrap()).lines();
        let mut saved = lines.next().unwrap().unwrap();
        thread::sleep(Duration::from_micros(round * 10));
        game.kill().unwrap();
        game.wait().unwrap();
        saved = lines.map_while(Result::ok).last().unwrap_or(saved);
        let found = format::read(&fs::read_to_string(&path).unwrap()).unwrap();
        assert!(found["best"] >= saved.parse().unwrap());
    }
}

/// These files were written by real games. They must open in every later release.
#[test]
fn files_of_version_1_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/saved_v1");
    for (game, numbers) in [
        ("pop_drop", &[("best", 1090)][..]),
        ("sokoban", &[("level 1", 1), ("level 2", 6)]),
    ] {
        let path = scratch(game);
        fs::copy(fixtures.join(format!("{game}.json")), &path).unwrap();
        let expected = numbers
            .iter()
            .map(|&(name, number)| (name.to_string(), number));
        assert_eq!(open_at(path).numbers, expected.collect());
    }
}
