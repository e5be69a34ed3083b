//! Reads the command line, and prints what the library works out.

use std::process::ExitCode;

use warehouse::board::Board;
use warehouse::error::Error;
use warehouse::{level, moves};

const USAGE: &str = "usage:
  warehouse count MOVES
  warehouse list FILE
  warehouse show FILE LEVEL
  warehouse play FILE LEVEL MOVES";
const USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    // A pattern can match a `&str`, but not a `String`.
    let words: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match words[..] {
        ["count", letters] => count(letters),
        ["list", path] => list(path),
        ["show", path, number] => show(path, number),
        ["play", path, number, letters] => play(path, number, letters),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(USAGE_STATUS);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn count(letters: &str) -> Result<(), Error> {
    println!("{}", moves::count(letters)?);
    Ok(())
}

fn list(path: &str) -> Result<(), Error> {
    for (index, level) in level::load(path)?.iter().enumerate() {
        println!("level {}: {}", index + 1, level.summary());
    }
    Ok(())
}

fn show(path: &str, number: &str) -> Result<(), Error> {
    let level = level::load_one(path, number)?;
    println!("{}\n{}", level.title, level.rows.join("\n"));
    Ok(())
}

fn play(path: &str, number: &str, letters: &str) -> Result<(), Error> {
    let mut board = Board::new(&level::load_one(path, number)?);
    board.play(letters)?;
    print!("{board}");
    Ok(())
}
