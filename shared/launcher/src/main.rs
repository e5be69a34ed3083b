//! `cargo course`, typed inside a project. The tool is in the course's folder, which
//! `course/home.txt` names.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

fn main() -> ExitCode {
    let here = env::current_dir().unwrap_or_default();
    let mut notes = here.ancestors().map(|dir| dir.join("course/home.txt"));
    let home = notes.find_map(|note| fs::read_to_string(note).ok());
    let home = home.unwrap_or_default();
    let home = Path::new(home.trim());
    if !home.is_absolute() || !home.join("book/book.toml").is_file() {
        match home.is_absolute() {
            true => eprintln!("error: the course is no longer in {}", home.display()),
            false => eprintln!("error: this project does not know where the course is"),
        }
        eprintln!(
            "`cargo run` and `cargo test` work without it. If you have the course, go to its folder \
             and type\n`cargo course learn` with this project's folder after it. Or write its full \
             path in course/home.txt."
        );
        return ExitCode::FAILURE;
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(home)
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
