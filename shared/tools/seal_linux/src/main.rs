//! Gives up its own rights, and then becomes another program. The engine's `build::seal` starts it
//! in two ways.
//!
//! - Under the name `NAME`, it becomes the file `NAME.sealed` beside it, with the same arguments.
//! - With `--seal-compiler PATH… -- COMMAND…`, it becomes that command, which may read those paths
//!   and may write in the current folder.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod policy;
#[cfg(target_os = "linux")]
mod seccomp;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    let Err(why) = policy::run();
    #[cfg(not(target_os = "linux"))]
    let why = "this is not Linux";
    eprintln!("{why}");
    ExitCode::from(125)
}
