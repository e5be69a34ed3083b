//! The harness for an exercise's tests, when they are sealed as WebAssembly. The engine adds an
//! `export!` for each test, and `tools/seal_wasm` calls each in a new instance.

use std::process::{ExitCode, Termination};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn push(text: *const u8, length: usize);
    safe fn run() -> i32;
}

/// Calls one of the runner's functions, as the kit does.
fn call(words: &[&str]) {
    for text in words {
        // SAFETY: the runner reads `text.len()` bytes, and keeps a copy of them.
        unsafe { push(text.as_ptr(), text.len()) };
    }
    run();
}

/// `wanted_panic` is what the message must contain, if the test should panic.
fn run_test<T: Termination>(test: fn() -> T, wanted_panic: Option<&'static str>) {
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        match wanted_panic {
            Some(wanted) if message.contains(wanted) => call(&["testPassed"]),
            _ => call(&["testFailed", &format!("the test {panic}")]),
        }
    }));
    match (test().report() == ExitCode::SUCCESS, wanted_panic) {
        (true, None) => call(&["testPassed"]),
        (true, Some(_)) => call(&["testFailed", "the test did not panic as expected"]),
        (false, _) => call(&["testFailed", "the test returned an error"]),
    }
}

macro_rules! export {
    ($name:literal, $test:path, $wanted_panic:expr) => {
        const _: () = {
            #[unsafe(export_name = concat!("test ", $name))]
            extern "C" fn export() {
                run_test($test, $wanted_panic)
            }
        };
    };
}
