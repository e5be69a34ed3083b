//! The platform layer for Linux, Windows and macOS: the command line, files and the terminal.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use macroquad::math::Vec2;

use crate::File;

static WINDOW_IS_OPEN: AtomicBool = AtomicBool::new(false);
static HAS_NO_SPEAKER: AtomicBool = AtomicBool::new(false);

pub(crate) fn arguments() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

pub(crate) fn program_name() -> String {
    let path = std::env::args_os().next().unwrap_or_default();
    Path::new(&path)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Short enough to read out to someone.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

pub(crate) fn print(text: &str) {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(_) if WINDOW_IS_OPEN.load(Ordering::Relaxed) => {}
        // Whoever was reading, `head` perhaps, has all that they wanted.
        Err(why) if why.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(why) => exit_with_error(1, &format!("cannot print: {why}")),
    }
}

pub(crate) fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

pub(crate) fn eprint_line(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(crate) fn exit_with_error(status: i32, text: &str) -> ! {
    let _ = writeln!(io::stderr(), "error: {text}");
    std::process::exit(status)
}

/// Reads a file, or standard input for `-`, and never more of it than the limit.
pub(crate) fn read_file(path: &Path, max_mebibytes: usize) -> Result<File, String> {
    let piped = path == Path::new("-");
    let name = if piped {
        "standard input".to_string()
    } else {
        path.display().to_string()
    };
    if !piped && path.is_dir() {
        return Err(format!("{name} is a folder; name a file"));
    }
    let limit = (max_mebibytes as u64) << 20;
    let mut bytes = Vec::new();
    let read = if piped {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    match read {
        Err(why) => Err(format!("cannot read {name}: {why}")),
        Ok(length) if length as u64 > limit => {
            Err(format!("{name} is over the limit of {max_mebibytes} MiB"))
        }
        Ok(_) => Ok(File { name, bytes }),
    }
}

/// Is there a file here with anything in it?
pub(crate) fn has_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// What the project's `.cargo/config.toml` said when the game was built. `cargo course learn` may
/// build with the course's own kit, so it also gives the ID as the game starts.
pub(crate) fn game_id() -> Option<String> {
    let built_in = option_env!("GRID_GAMES_ID").map(String::from);
    built_in.or(std::env::var("GRID_GAMES_ID").ok())
}

pub(crate) fn data_folder() -> Option<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    variable("GRID_GAMES_DATA_DIR").or_else(|| {
        let shared = if cfg!(windows) {
            variable("APPDATA")?
        } else if cfg!(target_os = "macos") {
            variable("HOME")?.join("Library/Application Support")
        } else {
            variable("XDG_DATA_HOME").or_else(|| Some(variable("HOME")?.join(".local/share")))?
        };
        Some(shared.join("grid_games"))
    })
}

/// Saves the scene that led to a panic in the data folder, and returns its path.
pub(crate) fn save_panic_scene(name: &str, scene: &str) -> io::Result<PathBuf> {
    let folder = data_folder().ok_or(ErrorKind::NotFound)?.join("panics");
    std::fs::create_dir_all(&folder)?;
    let path = folder.join(name);
    files::write_whole(&path, scene.as_bytes())?;
    Ok(path)
}

/// What to type to start this program again, with its own flags, at the end of a scene.
pub(crate) fn command_to_skip(scene: &Path) -> String {
    let mut words: Vec<OsString> = match std::env::var("CARGO_PKG_NAME") {
        Ok(package) if package == program_name() => ["cargo", "run", "-p", &package, "--"]
            .map(OsString::from)
            .into(),
        _ => std::env::args_os().take(1).collect(),
    };
    let mut arguments = arguments().into_iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let (flag, value) = text.split_once('=').unwrap_or((&text, ""));
        match flag {
            "--seed" | "--scene" | "--record" | "--resume" if value.is_empty() => {
                arguments.next();
            }
            "--seed" | "--scene" | "--record" | "--resume" | "--skip" => {}
            _ => words.push(argument),
        }
    }
    words.extend(["--scene".into(), scene.into(), "--skip".into()]);
    let words = words
        .iter()
        .map(|word| files::quoted(&word.to_string_lossy()));
    words.collect::<Vec<_>>().join(" ")
}

pub(crate) fn font() -> &'static [u8] {
    ttf_noto_sans::BOLD
}

/// macroquad panics when it cannot open a window, for any reason. Until [`window_opened`], a panic
/// is reported as that, in one line. Its sound thread panics when there is no device, which is only
/// noted.
pub(crate) fn expect_window(_game: Vec2) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_main = std::thread::current().name() == Some("main");
        let is_of_sound = |place: &Location| place.file().contains("quad-snd");
        if !is_main && panic.location().is_some_and(is_of_sound) {
            HAS_NO_SPEAKER.store(true, Ordering::Relaxed);
            return;
        }
        if WINDOW_IS_OPEN.load(Ordering::Relaxed) || !is_main {
            usual(panic);
            return;
        }
        let detail = panic
            .payload_as_str()
            .and_then(|text| text.lines().next())
            .unwrap_or_default();
        let (cause, remedy) = why_no_window(detail);
        let otherwise = "use --replay FILE, which needs no window";
        let text = format!("cannot open a window: {cause}. {remedy}, or {otherwise}.");
        crate::fail(text);
    }));
}

/// The cause and its remedy, from what macroquad said.
fn why_no_window(detail: &str) -> (String, &'static str) {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let display = variable("DISPLAY");
    let use_a_desktop = "Run the game from a desktop";
    let is_unreached = display.is_empty() || detail.contains("XOpenDisplay");
    if !cfg!(target_os = "linux") {
        let remedy = "Install a graphics driver that has OpenGL";
        (format!("the system refused ({detail})"), remedy)
    } else if is_unreached && !variable("WAYLAND_DISPLAY").is_empty() {
        let remedy = "Install XWayland or turn it on, and log in again";
        ("this Wayland desktop has no XWayland".into(), remedy)
    } else if display.is_empty() {
        let cause = "there is no display (DISPLAY is not set)";
        (cause.into(), use_a_desktop)
    } else if is_unreached {
        let cause = format!("the display {display} does not answer");
        (cause, use_a_desktop)
    } else {
        let remedy = "Install the libraries that the book's Troubleshooting page lists";
        (format!("X11 or OpenGL is missing ({detail})"), remedy)
    }
}

/// Has macroquad's sound thread ended? It would print a line for each sound that it was sent.
#[cfg(not(target_os = "linux"))]
pub(crate) fn has_no_speaker() -> bool {
    HAS_NO_SPEAKER.load(Ordering::Relaxed)
}

pub(crate) fn window_opened() {
    WINDOW_IS_OPEN.store(true, Ordering::Relaxed);
}

/// Calls a function of the web page. A desktop has no page, so there is never a reply.
pub(crate) fn ask(_name: &str, _arguments: &[&str]) -> Option<Vec<u8>> {
    None
}

pub(crate) fn ask_text(_name: &str) -> Option<String> {
    None
}

/// Does nothing, since on a desktop a panic unwinds and can be caught.
pub(crate) fn report_fatal_panic(
    _: &std::panic::PanicHookInfo,
    _: &scene::protocol::Panic,
    _: Option<String>,
) {
}

pub(crate) fn sleep(seconds: f64) {
    std::thread::sleep(Duration::from_secs_f64(seconds));
}
