//! `cargo course`, typed inside a project. The tool is in the course's folder, which the user's
//! own note names.

mod home;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

fn main() -> ExitCode {
    let here = env::current_dir().unwrap_or_default();
    let home = home::note().and_then(|note| fs::read_to_string(note).ok());
    let home = home.unwrap_or_default();
    let home = Path::new(home.trim());
    if !home.is_absolute() || !home.join("book/book.toml").is_file() {
        let project = here
            .ancestors()
            .find(|dir| dir.join("course/launcher").is_dir());
        if home.is_absolute() {
            eprintln!("error: the course is no longer in {}", home.display())
        } else {
            eprintln!("error: `cargo course` does not know where the course is on this computer")
        }
        eprintln!(
            "`cargo run` and `cargo test` work without the course. If you have it, go to its \
             folder and type\nthis once. After that, `cargo course` works inside all your \
             projects.\n\n    cargo course learn \"{}\"",
            project.unwrap_or(&here).display()
        );
        return ExitCode::FAILURE;
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(home)
        // Cargo has set this from the project's settings, and it is not for the course's games.
        .env_remove("GRID_GAMES_ID")
        .args(["course", "--typed-in"])
        .arg(&here)
        .args(env::args_os().skip(1));
    // On Unix the tool takes this program's place, and so gets its signals.
    #[cfg(unix)]
    let ended: std::io::Result<std::process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut cargo));
    #[cfg(not(unix))]
    let ended = cargo.status();
    match ended {
        Ok(status) => ExitCode::from(status.code().unwrap_or(1) as u8),
        Err(why) => {
            eprintln!("error: cannot start cargo: {why}");
            ExitCode::FAILURE
        }
    }
}
