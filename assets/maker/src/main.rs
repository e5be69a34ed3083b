//! `cargo remake-assets`: makes every picture, sound and level file from the source beside it.
//!
//! | source | result |
//! | --- | --- |
//! | `NAME.svg` | `NAME.png` |
//! | `sounds.toml` | a `NAME.wav` for each `[NAME]` in it |
//! | `levels.txt` | `levels.json` |
//!
//! With `--check` it writes nothing, and fails if a result is not what its source makes.

mod levels;
mod pictures;
mod sounds;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Every other folder of `assets` is a game's.
const CODE: [&str; 4] = ["maker", "src", "target", "tests"];
/// The game that `cargo course new` hands out keeps its own.
const STARTER: &str = "../book/starter/assets";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let check = arguments == ["--check"];
    if !check && !arguments.is_empty() {
        eprintln!("usage: cargo remake-assets [--check]");
        return ExitCode::from(2);
    }
    match remake(check) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn remake(check: bool) -> Result<()> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).parent();
    let assets = assets.ok_or("the maker is not in a folder")?;
    let mut folders = vec![assets.join(STARTER)];
    for entry in fs::read_dir(assets)? {
        folders.push(entry?.path());
    }
    let mut files = Vec::new();
    for folder in folders {
        if !folder.is_dir() || CODE.iter().any(|name| folder.ends_with(name)) {
            continue;
        }
        for entry in fs::read_dir(&folder).map_err(|error| about(&folder, error))? {
            files.push(entry?.path());
        }
    }
    files.sort();

    // Make everything before writing anything, so that a faulty source changes no file.
    let mut results = Vec::new();
    for file in &files {
        results.extend(make(file).map_err(|error| about(file, error))?);
    }

    let mut faults = Vec::new();
    for (path, bytes) in &results {
        if holds(path, bytes) {
            continue;
        }
        if check {
            faults.push(about(path, "out of date; run `cargo remake-assets`"));
        } else {
            fs::write(path, bytes).map_err(|error| about(path, error))?;
            println!("wrote {}", path.display());
        }
    }
    for file in &files {
        let is_result = ["png", "wav", "json"].iter().any(|kind| is_a(file, kind));
        if check && is_result && !results.iter().any(|(path, _)| path == file) {
            faults.push(about(file, "no source makes this file"));
        }
    }
    if !faults.is_empty() {
        return Err(faults.join("\n").into());
    }
    println!("{} files are up to date", results.len());
    Ok(())
}

/// The files that one source makes. A file that is no source makes none.
fn make(source: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let text = || fs::read_to_string(source);
    let png = source.with_extension("png");
    Ok(if source.ends_with("sheet.svg") {
        vec![(png, pictures::sheet(&text()?)?)]
    } else if is_a(source, "svg") {
        vec![(png, pictures::piece(&text()?)?)]
    } else if source.ends_with("levels.txt") {
        let json = levels::to_json(&text()?)?;
        vec![(source.with_extension("json"), json.into_bytes())]
    } else if source.ends_with("sounds.toml") {
        sounds::synthesise(&text()?)?
            .into_iter()
            .map(|(name, wav)| (source.with_file_name(format!("{name}.wav")), wav))
            .collect()
    } else {
        Vec::new()
    })
}

/// Whether a file has these contents. Git may have given a text file CRLF line ends.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    let Ok(mut found) = fs::read(path) else {
        return false;
    };
    if is_a(path, "json") {
        found.retain(|&byte| byte != b'\r');
    }
    found == bytes
}

fn is_a(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

fn about(path: &Path, message: impl std::fmt::Display) -> String {
    format!("{}: {message}", path.display())
}
