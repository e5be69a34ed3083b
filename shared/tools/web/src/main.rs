//! `cargo course` builds and starts this program for the commands that publish a game, or use a browser.

use clap::Parser;
use course::commands::{learn, practise};
use grid_games_web::{pack, playground, steps};

#[derive(Parser)]
#[command(name = "cargo course", bin_name = "cargo course")]
enum Command {
    /// Make a web page of your game, or build our steps to play in the book
    Web(steps::Args),
    /// Make a zip of your game as a program for computers like this one
    Pack(pack::Args),
    Learn(learn::Args),
    #[command(alias = "practice")]
    Practise(practise::Args),
}

fn main() -> std::process::ExitCode {
    let command = Command::parse();
    course::commands::run(|repo, out| match command {
        Command::Web(args) => steps::run(&args, repo, out),
        Command::Pack(args) => pack::run(&args, repo, out),
        Command::Learn(args) => {
            playground::run(&args.browser, repo, out, |out| args.open_lesson(repo, out))
        }
        Command::Practise(args) => playground::run(&args.browser, repo, out, |_| {
            Ok((args.open_lesson(repo)?, String::new()))
        }),
    })
}
