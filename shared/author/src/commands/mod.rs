//! The commands, one to a module. `other_tools.rs`, in the `course` crate, lists each for `--help`.
//!
//! They use clap's builder, since its derive would have `syn` built a second time.

mod bench;
mod carry;
mod checkpoints;
mod experiments;
mod pdf;
mod preprocess;
mod proof;
mod shots;

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use course::commands::{indented, report};

pub fn main() -> ExitCode {
    let matches = Command::new("cargo course")
        .bin_name("cargo course")
        .subcommand_required(true)
        .subcommands([
            bench::command(),
            carry::command(),
            checkpoints::command(),
            experiments::command(),
            pdf::command(),
            Command::new("preprocess").about("Be mdBook's preprocessor"),
            proof::command(),
            shots::command(),
        ])
        .get_matches();
    let (name, args) = matches.subcommand().expect("one is required");
    course::commands::run(|repo, out| match name {
        "bench" => bench::run(args, repo, out),
        "carry" => carry::run(args, repo, out),
        "checkpoints" => checkpoints::run(args, repo, out),
        "experiments" => experiments::run(args, repo, out),
        "pdf" => pdf::run(args, repo, out),
        "proof" => proof::run(args, repo, out),
        "shots" => shots::run(args, repo, out),
        _ => preprocess::run(repo, out),
    })
}

fn filter_in(args: &ArgMatches) -> Option<&str> {
    args.get_one::<String>("FILTER").map(String::as_str)
}
