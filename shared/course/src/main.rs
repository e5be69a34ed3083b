//! `cargo course`: reads the command line, and runs one of the commands.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use grid_games_course::commands::Command;

/// The tool for learners, teachers and authors of Grid Games in Rust.
#[derive(Parser)]
#[command(name = "cargo course", bin_name = "cargo course", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let Err(error) = Cli::parse().command.run(&mut io::stdout()) else {
        return ExitCode::SUCCESS;
    };
    // As in `cargo course diff STEP | head`: the reader has all that they want.
    if error.downcast_ref::<io::Error>().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}
