//! The program behind `cargo course`.

fn main() -> std::process::ExitCode {
    grid_games_course::commands::main()
}
