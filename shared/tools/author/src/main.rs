//! The `course-author` program, which `cargo course` starts for the commands that make the book.

fn main() -> std::process::ExitCode {
    grid_games_author::commands::main()
}
