//! Silencing standard output and standard error, so that a replayed `println!` is not seen twice.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Mutex;

/// The real streams, while they are silenced, and the file that stands in for them.
static HELD: Mutex<Option<([system::Stream; 2], File)>> = Mutex::new(None);

/// Nothing is printed until this is dropped.
pub(crate) struct Silence {
    is_outermost: bool,
}

impl Silence {
    pub fn new() -> Silence {
        let is_outermost = !is_silenced();
        let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
        if is_outermost
            && let Ok(nowhere) = File::options().write(true).open(nowhere)
            && let Ok(mut held) = HELD.lock()
        {
            let _ = io::stdout().flush();
            *held = system::divert(&nowhere).map(|streams| (streams, nowhere));
        }
        Silence { is_outermost }
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        if self.is_outermost {
            end_silence();
        }
    }
}

pub(crate) fn is_silenced() -> bool {
    HELD.lock().is_ok_and(|held| held.is_some())
}

pub(crate) fn end_silence() {
    if let Some((streams, _nowhere)) = HELD.lock().ok().and_then(|mut held| held.take()) {
        let _ = io::stdout().flush();
        system::restore(streams);
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::{AsFd, AsRawFd, OwnedFd};

    pub type Stream = OwnedFd;

    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }

    fn point(streams: [&dyn AsRawFd; 2]) {
        for (stream, number) in streams.into_iter().zip([1, 2]) {
            // SAFETY: `stream` is open, and 1 and 2 stay open, leading somewhere else.
            unsafe { dup2(stream.as_raw_fd(), number) };
        }
    }

    pub fn divert(nowhere: &File) -> Option<[Stream; 2]> {
        let out = io::stdout().as_fd().try_clone_to_owned().ok()?;
        let errors = io::stderr().as_fd().try_clone_to_owned().ok()?;
        point([nowhere, nowhere]);
        Some([out, errors])
    }

    pub fn restore([out, errors]: [Stream; 2]) {
        point([&out, &errors]);
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::windows::io::AsRawHandle;

    pub type Stream = usize;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetStdHandle(which: i32, handle: Stream) -> i32;
    }

    pub fn divert(nowhere: &File) -> Option<[Stream; 2]> {
        let real = [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
        restore([nowhere.as_raw_handle() as Stream; 2]);
        Some(real.map(|handle| handle as Stream))
    }

    pub fn restore(streams: [Stream; 2]) {
        // Rust asks for the standard output (-11) or error (-12) afresh each time that it prints.
        for (which, handle) in [-11, -12].into_iter().zip(streams) {
            // SAFETY: each handle stays open for as long as it is set.
            unsafe { SetStdHandle(which, handle) };
        }
    }
}
