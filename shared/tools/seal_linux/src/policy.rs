//! What a sealed program may do, and what its compiler may do.

use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::landlock::{self, Ruleset};
use crate::seccomp;

const LOADER_CACHE: &str = "/etc/ld.so.cache";
/// The parts of the C library that a game may need, though this program does not.
const MORE_LIBRARIES: [&str; 5] = [
    "libm.so.6",
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
];
/// Rust reads this to find its stack, so that it can report an overflow.
const MEMORY_MAP: &str = "/proc/self/maps";

/// The checker keeps a closer watch on the first process. These hold for the linker as well.
const MAX_DATA_BYTES: libc::rlim_t = 3 << 30;
const MAX_FILE_BYTES: libc::rlim_t = 256 << 20;
const MAX_PROCESSOR_SECONDS: libc::rlim_t = 300;

/// It returns only if the program could not be sealed, or could not be started.
pub fn run() -> Result<Infallible, Box<dyn Error>> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    set_limits()?;
    let mut command = match arguments.split_first() {
        Some((first, rest)) if first == "--seal-compiler" => seal_compiler(rest)?,
        _ => seal_program(&arguments)?,
    };
    let why = command.exec();
    Err(format!("cannot start {}: {why}", command.get_program().display()).into())
}

fn seal_program(arguments: &[OsString]) -> Result<Command, Box<dyn Error>> {
    let program = env::current_exe()?.with_extension("sealed");
    let rules = Ruleset::new()?;
    rules.allow(program.with_file_name(""), landlock::READ | landlock::LIST)?;
    for file in system_libraries()? {
        rules.allow(file, landlock::READ)?;
    }
    rules.allow(LOADER_CACHE, landlock::READ)?;
    rules.allow(MEMORY_MAP, landlock::READ)?;
    rules.allow("/dev/null", landlock::READ | landlock::WRITE)?;
    for pair in arguments.windows(2).filter(|pair| pair[0] == "--levels") {
        rules.allow(&pair[1], landlock::READ)?;
    }
    rules.enforce()?;
    seccomp::enforce()?;
    let mut command = Command::new(program);
    command.arg0("game").args(arguments).env_clear();
    Ok(command)
}

/// The compiler runs none of the work's code, so only its files need guarding.
fn seal_compiler(arguments: &[OsString]) -> Result<Command, Box<dyn Error>> {
    let mut parts = arguments.splitn(2, |word| word == "--");
    let (Some(readable), Some([program, arguments @ ..])) = (parts.next(), parts.next()) else {
        return Err("no compiler was named".into());
    };
    let rules = Ruleset::new()?;
    // The compiler moves a library out of a temporary folder. Where Landlock cannot allow that, the
    // engine's check of what the compiler has read stands alone, as it does on other systems.
    if rules.can_allow_moves() {
        rules.allow(".", landlock::ALL)?;
        rules.allow("/", landlock::LIST)?;
        rules.allow("/dev/null", landlock::READ | landlock::WRITE)?;
        rules.allow(LOADER_CACHE, landlock::READ)?;
        rules.allow(MEMORY_MAP, landlock::READ)?;
        for path in readable {
            rules.allow(path, landlock::READ)?;
        }
        rules.enforce()?;
    }
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// The shared libraries that a Rust program needs, found from those that this one has loaded.
fn system_libraries() -> io::Result<Vec<PathBuf>> {
    let map = fs::read_to_string(MEMORY_MAP)?;
    let code = map.lines().filter(|line| line.contains(" r-xp "));
    let mut files = Vec::new();
    for file in code.filter_map(|line| Some(Path::new(&line[line.find('/')?..]))) {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("libc.") || name.starts_with("libc-") {
            files.extend(MORE_LIBRARIES.map(|name| file.with_file_name(name)));
        }
        files.push(file.to_owned());
    }
    Ok(files)
}

#[allow(unsafe_code)]
fn set_limits() -> io::Result<()> {
    for (resource, most) in [
        (libc::RLIMIT_DATA, MAX_DATA_BYTES),
        (libc::RLIMIT_FSIZE, MAX_FILE_BYTES),
        (libc::RLIMIT_CPU, MAX_PROCESSOR_SECONDS),
        (libc::RLIMIT_CORE, 0),
    ] {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: each call is given the address of one `rlimit`, which outlives it.
        let has_failed = unsafe {
            libc::getrlimit(resource, &mut limit) != 0 || {
                limit.rlim_cur = limit.rlim_cur.min(most);
                limit.rlim_max = limit.rlim_cur;
                libc::setrlimit(resource, &limit) != 0
            }
        };
        if has_failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}
