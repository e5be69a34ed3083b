//! Counts the moves and pushes in a Sokoban solution.

use std::process::ExitCode;

const USAGE: &str = "usage: warehouse count MOVES";
const USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    // A pattern can match a `&str`, but not a `String`.
    let words: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match words[..] {
        ["count", letters] => count(letters),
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
    let mut moves = 0;
    let mut pushes = 0;
    for letter in letters.chars() {
        match letter {
            'l' | 'u' | 'r' | 'd' => moves += 1,
            'L' | 'U' | 'R' | 'D' => {
                moves += 1;
                pushes += 1;
            }
            ' ' => {}
            _ => return Err(format!("`{letter}` is not a move")),
        }
    }
    println!("moves {moves}, pushes {pushes}");
    Ok(())
}
