//! Linux, Windows and macOS: a command line, files and a terminal.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use files::Output;
use macroquad::math::Vec2;
use macroquad::texture::Image;

use crate::File;
pub(crate) use crate::save::file::open as open_saved;

static WINDOW_IS_OPEN: AtomicBool = AtomicBool::new(false);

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

pub(crate) fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(crate) fn exit_with_error(status: i32, text: &str) -> ! {
    let _ = writeln!(io::stderr(), "error: {text}");
    std::process::exit(status)
}

/// Reads a file, or standard input for `-`, and never more of it than the limit.
pub(crate) fn read_file(path: &Path, most_mebibytes: usize) -> Result<File, String> {
    let piped = path == Path::new("-");
    let name = if piped {
        "standard input".to_string()
    } else {
        path.display().to_string()
    };
    if !piped && path.is_dir() {
        return Err(format!("{name} is a folder; name a file"));
    }
    let limit = (most_mebibytes as u64) << 20;
    let mut bytes = Vec::new();
    let read = match piped {
        true => io::stdin().take(limit + 1).read_to_end(&mut bytes),
        false => {
            std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        }
    };
    match read {
        Err(why) => Err(format!("cannot read {name}: {why}")),
        Ok(length) if length as u64 > limit => {
            Err(format!("{name} is over the limit of {most_mebibytes} MiB"))
        }
        Ok(_) => Ok(File { name, bytes }),
    }
}

/// Is there a file here with anything in it?
pub(crate) fn has_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Keeps a scene that nobody asked for, where it is in nobody's way.
pub(crate) fn keep_scene(name: &str, scene: &str) -> io::Result<PathBuf> {
    let folder = crate::save::file::data_folder()
        .ok_or(ErrorKind::NotFound)?
        .join("panics");
    std::fs::create_dir_all(&folder)?;
    files::write_whole(&folder.join(name), scene.as_bytes()).map(|()| folder.join(name))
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
                drop(arguments.next())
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
/// is reported as that, in one line.
pub(crate) fn expect_window(_game: Vec2) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if WINDOW_IS_OPEN.load(Ordering::Relaxed) || std::thread::current().name() != Some("main") {
            return usual(panic);
        }
        let detail = panic
            .payload_as_str()
            .and_then(|text| text.lines().next())
            .unwrap_or_default();
        let cause = match std::env::var("DISPLAY").unwrap_or_default() {
            _ if !cfg!(target_os = "linux") => format!("the system refused ({detail})"),
            display if display.is_empty() => "there is no display (DISPLAY is not set)".to_string(),
            display if detail.contains("XOpenDisplay") => {
                format!("the display {display} does not answer")
            }
            _ => format!("X11 or OpenGL is missing ({detail})"),
        };
        let advice = "Run the game from a desktop, or use --replay FILE, which needs no window";
        exit_with_error(1, &format!("cannot open a window: {cause}. {advice}."));
    }));
}

pub(crate) fn window_opened() {
    WINDOW_IS_OPEN.store(true, Ordering::Relaxed);
}

/// Only a page has anything to answer.
pub(crate) fn ask(_name: &str, _arguments: &[&str]) -> Option<Vec<u8>> {
    None
}

pub(crate) fn ask_text(_name: &str) -> Option<String> {
    None
}

/// Only in a page is a panic the end.
pub(crate) fn last_words(
    _: &std::panic::PanicHookInfo,
    _: &scene::protocol::Panic,
    _: Option<String>,
) {
}

pub(crate) fn sleep(seconds: f64) {
    std::thread::sleep(Duration::from_secs_f64(seconds));
}

/// The text chunk that marks a picture as ours: its keyword and its text.
const MARK: (&str, &str) = ("Software", "Grid Games in Rust, --screenshot");

/// Did `--screenshot` write this file?
pub(crate) fn is_screenshot(bytes: &[u8]) -> bool {
    png::Decoder::new(bytes).read_info().is_ok_and(|picture| {
        let mut texts = picture.info().uncompressed_latin1_text.iter();
        texts.any(|chunk| (chunk.keyword.as_str(), chunk.text.as_str()) == MARK)
    })
}

/// Saves what `get_screen_data` gave, which is upside down.
pub(crate) fn save_screenshot(output: &Output, screen: &Image) -> io::Result<()> {
    let mut pixels = Vec::with_capacity(screen.bytes.len());
    for row in screen.bytes.chunks_exact(screen.width() * 4).rev() {
        for pixel in row.chunks_exact(4) {
            pixels.extend_from_slice(&pixel[..3]);
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, screen.width.into(), screen.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
    encoder.write_header()?.write_image_data(&pixels)?;
    output.write(&file)
}
