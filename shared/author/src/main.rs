//! `cargo course` builds and starts this for the commands that make the book.

fn main() -> std::process::ExitCode {
    match course::commands::is_a_learners() {
        true => course::commands::main(),
        false => grid_games_author::commands::main(),
    }
}
