//! Reads the command line, and runs one command.

mod level;
mod moves;

use std::process::ExitCode;

const USAGE: &str = "usage:
  warehouse count MOVES
  warehouse list FILE";
const USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    // A pattern can match a `&str`, but not a `String`.
    let words: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match words[..] {
        ["count", letters] => count(letters),
        ["list", path] => list(path),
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

fn count(letters: &str) -> Result<(), String> {
    println!("{}", moves::count(letters)?);
    Ok(())
}

fn list(path: &str) -> Result<(), String> {
    for (index, level) in level::load(path)?.iter().enumerate() {
        println!("level {}: {}", index + 1, level.summary());
    }
    Ok(())
}
