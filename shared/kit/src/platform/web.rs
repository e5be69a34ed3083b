//! A browser. The page around the game is its command line, its files and its terminal:
//! `book/src/player/instance.js` answers each call that is made here.

use std::cell::Cell;
use std::ffi::OsString;
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};

use macroquad::math::Vec2;
use scene::protocol::Panic;

use crate::File;

/// Calls one of the page's functions by name. `Err` has the text of what the function threw.
#[allow(unsafe_code)]
fn call(name: &str, arguments: &[&str]) -> Result<Option<Vec<u8>>, String> {
    // Only numbers can cross, so text goes as an address and a length.
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        fn push(text: *const u8, length: usize);
        safe fn run() -> i32;
        safe fn reply_length() -> usize;
        fn copy_reply(to: *mut u8);
    }

    for text in [name].iter().chain(arguments) {
        // SAFETY: the page reads `text.len()` bytes, and keeps a copy of them.
        unsafe { push(text.as_ptr(), text.len()) };
    }
    let status = run();
    let mut reply = vec![0; reply_length()];
    // SAFETY: the page writes `reply_length()` bytes, and there is room for just that many.
    unsafe { copy_reply(reply.as_mut_ptr()) };
    match status {
        0 => Ok(None),
        1 => Ok(Some(reply)),
        _ => Err(text(reply)),
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&bytes).into_owned()
}

/// For calls that cannot fail.
pub(crate) fn ask(name: &str, arguments: &[&str]) -> Option<Vec<u8>> {
    call(name, arguments).ok().flatten()
}

pub(crate) fn ask_text(name: &str) -> Option<String> {
    ask(name, &[]).map(text)
}

pub(crate) fn arguments() -> Vec<OsString> {
    let words = text(ask("arguments", &[]).unwrap_or_default());
    words.lines().map(OsString::from).collect()
}

pub(crate) fn program_name() -> String {
    text(ask("program", &[]).unwrap_or_default())
}

pub(crate) fn fresh_seed() -> u64 {
    ask("seed", &[])
        .and_then(|seed| text(seed).parse().ok())
        .unwrap_or_else(|| exit_with_error(1, "the page gave no seed"))
}

pub(crate) fn print(text: &str) {
    ask("print", &[text]);
}

pub(crate) use self::print as print_record;

/// A page has no threads, and stops an endless loop by other means.
pub(crate) fn start_heartbeat() {}

pub(crate) fn warn(text: &str) {
    ask("warn", &[text]);
}

/// A page has no exit status. Aborting returns to the page, which never calls the game again.
pub(crate) fn exit_with_error(_status: i32, text: &str) -> ! {
    ask("stop", &[&format!("error: {text}")]);
    std::process::abort()
}

pub(crate) fn read_file(path: &Path, max_mebibytes: usize) -> Result<File, String> {
    let name = path.display().to_string();
    let bytes = ask("file", &[&name]).ok_or(format!("the page has no file {name}"))?;
    if bytes.len() > max_mebibytes << 20 {
        return Err(format!("{name} is over the limit of {max_mebibytes} MiB"));
    }
    Ok(File { name, bytes })
}

/// It would be a quarter of each step's download, so the steps share one copy.
pub(crate) fn font() -> &'static [u8] {
    ask("font", &[]).unwrap_or_default().leak()
}

pub(crate) fn game_id() -> Option<String> {
    ask_text("gameId")
}

/// What localStorage holds under a key.
pub(crate) fn load(key: &str) -> Result<Option<String>, String> {
    Ok(call("load", &[key])?.map(text))
}

pub(crate) fn store(key: &str, text: &str) -> Result<(), String> {
    call("store", &[key, text]).map(drop)
}

/// The page makes room for a game of this shape.
pub(crate) fn expect_window(game: Vec2) {
    ask("shape", &[&game.x.to_string(), &game.y.to_string()]);
}

pub(crate) fn window_opened() {}

/// A panic ends the program. Given the scene that led to it, the page can start another.
pub(crate) fn report_fatal_panic(info: &PanicHookInfo, panic: &Panic, scene: Option<String>) {
    let whole = format!("The program {info}");
    let tick = panic.tick.to_string();
    let line = panic.line.to_string();
    match scene {
        Some(scene) => ask(
            "crashed",
            &[&whole, &panic.message, &panic.file, &line, &tick, &scene],
        ),
        None => ask("stop", &[&whole]),
    };
}

pub(crate) fn eprint_line(text: &str) {
    warn(text);
}

pub(crate) fn has_file(path: &Path) -> bool {
    ask("file", &[&path.display().to_string()]).is_some_and(|bytes| !bytes.is_empty())
}

pub(crate) fn save_panic_scene(_: &str, _: &str) -> Result<PathBuf, &'static str> {
    Err("a page has no files")
}

pub(crate) fn command_to_skip(_: &Path) -> String {
    String::new()
}

thread_local! {
    static IS_SILENCED: Cell<bool> = const { Cell::new(false) };
}

/// While this lives, [`print_in_page`] prints nothing. It holds whether that was so already.
pub(crate) struct Silence(bool);

impl Silence {
    pub fn new() -> Silence {
        Silence(IS_SILENCED.replace(true))
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        IS_SILENCED.set(self.0);
    }
}

pub(crate) fn has_no_speaker() -> bool {
    false
}

pub(crate) fn is_silenced() -> bool {
    IS_SILENCED.get()
}

pub(crate) fn end_silence() {
    IS_SILENCED.set(false);
}

/// In a page, `println!` prints nothing. In the playground, its stand-in calls this.
pub fn print_in_page(text: std::fmt::Arguments) {
    if !is_silenced() {
        ask("printed", &[&text.to_string()]);
    }
}

/// The browser paces the frames.
pub(crate) fn sleep(_seconds: f64) {}

pub(crate) fn is_screenshot(_: &[u8]) -> bool {
    false
}

pub(crate) fn save_screenshot(_: &files::Output) -> Result<(), String> {
    Err("a page cannot save a screenshot".to_string())
}
