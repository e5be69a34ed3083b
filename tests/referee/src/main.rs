//! `referee GAME` has the checker play the scene on standard input, and prints how that ended.

use std::error::Error;
use std::path::absolute;

use checker::play::{End, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let program = absolute(std::env::args_os().nth(1).ok_or("name a game")?)?;
    let game = Game {
        program: &program,
        levels: None,
        cancel: None,
    };
    let played = game.play(&std::io::read_to_string(std::io::stdin())?)?;
    match played.end {
        End::Played => println!("played, with {} shown", played.shows.len()),
        End::Refused(problem) => println!("refused at line {}", problem.line),
        End::Panicked(panic) => println!("panicked: {}", panic.message),
        End::Failed(why) => println!("failed: {why}"),
        End::Unreported(ending) => println!("{ending:?}"),
    }
    // Windows lets nobody write to a program that is still running.
    std::fs::File::options().write(true).open(&program)?;
    Ok(())
}
