//! The panic hook, which records a panic's message, location and tick.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicU32, Ordering};

use scene::protocol::{Panic, Report};

use crate::{platform, report};

/// The tick that is being played or drawn.
pub(crate) static TICK: AtomicU32 = AtomicU32::new(0);

/// What macroquad asserts whenever it is called.
const NO_WINDOW: &str = "THREAD_ID.is_some()";
const NEEDS_A_WINDOW: &str = "the game called macroquad outside `draw`, and a replay has no \
    window. Ask the kit for input, as in `kit.pressed(Key::Space)`, `kit.held(Key::Left)` or \
    `kit.pointer()`, and measure time by counting ticks. Only those can be recorded, rewound and \
    checked";
/// What the standard library says in a browser when it is asked for the time.
const NO_CLOCK: &str = "time not implemented on this platform";
const COUNT_TICKS: &str = "`Instant::now` and `SystemTime::now` do not work in a browser. \
    Measure time by counting ticks, of which there are 60 in a second";

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Panic>> = const { RefCell::new(None) };
    /// Gives the scene that leads to a panic, for a page to start again from.
    pub(crate) static SCENE: RefCell<Option<Box<dyn Fn() -> String>>> = RefCell::new(None);
}

/// What to say in place of a panic's own message, if that would mean nothing to a learner.
pub(crate) fn explanation(message: &str) -> Option<&'static str> {
    let no_clock = message.starts_with(NO_CLOCK).then_some(COUNT_TICKS);
    no_clock.or(message.contains(NO_WINDOW).then_some(NEEDS_A_WINDOW))
}

/// From now on, a panic goes to whoever is catching it, or listening in the protocol.
pub(crate) fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if cfg!(target_arch = "wasm32") {
            report::send(Report::Panicked(describe(info)));
            let scene = SCENE.with_borrow(|scene| scene.as_ref().map(|scene| scene()));
            platform::report_fatal_panic(info, &describe(info), scene);
            return;
        }
        let has_explanation = explanation(info.payload_as_str().unwrap_or_default()).is_some();
        if IS_CATCHING.get() {
            CAUGHT.set(Some(describe(info)));
        } else if report::is_in_protocol() {
            report::send(Report::Panicked(describe(info)));
        }
        match (report::is_in_protocol(), has_explanation) {
            (true, _) => {}
            (false, true) => platform::eprint_line(&format!("error: {}", describe(info))),
            (false, false) => usual(info),
        }
    }));
}

/// Does some work that runs the game's code. In a page, a panic never comes back.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|_| {
        CAUGHT.take().unwrap_or_else(|| Panic {
            message: "a panic".into(),
            file: String::new(),
            line: 0,
            tick: TICK.load(Ordering::Relaxed),
        })
    })
}

fn describe(info: &PanicHookInfo) -> Panic {
    let message = info.payload_as_str().unwrap_or("a panic");
    let (mut file, mut line) = info
        .location()
        .map_or_else(Default::default, |at| (at.file().to_string(), at.line()));
    if cfg!(not(target_arch = "wasm32")) && is_in_a_library(&file) && !platform::is_silenced() {
        let backtrace = std::backtrace::Backtrace::force_capture().to_string();
        if let Some(place) = first_own_place(&backtrace) {
            (file, line) = place;
        }
    }
    Panic {
        message: explanation(message).unwrap_or(message).to_string(),
        file,
        line,
        tick: TICK.load(Ordering::Relaxed),
    }
}

fn is_in_a_library(file: &str) -> bool {
    let file = file.replace('\\', "/");
    let folders = [
        "/rustc/",
        "/rustlib/",
        "/registry/src/",
        "kit/src/",
        "/sysdeps/",
    ];
    file.starts_with("library/") || folders.iter().any(|folder| file.contains(folder))
}

/// The line of the game's that called a library. Rust gives a backtrace only as text.
fn first_own_place(backtrace: &str) -> Option<(String, u32)> {
    backtrace.lines().find_map(|line| {
        let (file, place) = line.trim().strip_prefix("at ")?.rsplit_once(".rs:")?;
        let file = file.replace('\\', "/") + ".rs";
        let short = match file.strip_prefix("./") {
            Some(relative) => relative,
            None => &file[file.rfind("/src/").map_or(0, |at| at + 1)..],
        };
        let line = place.split(':').next()?.parse().ok()?;
        (!is_in_a_library(&file)).then(|| (short.to_string(), line))
    })
}

#[test]
fn a_panic_in_a_library_is_laid_at_the_line_that_called_it() {
    let backtrace = "  0: panic\n     at /rustc/1a2b/library/core/src/panicking.rs:75:14\n  \
        1: sample\n     at /home/a/.cargo/registry/src/index/rand-0.10.0/src/rng.rs:9:1\n  \
        2: tick\n     at /home/a/my_game/src/game.rs:41:9\n";
    assert_eq!(first_own_place(backtrace), Some(("src/game.rs".into(), 41)));
}
