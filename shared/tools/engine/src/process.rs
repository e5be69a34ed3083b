//! Signals and process groups.

use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

/// Ctrl-C, a polite kill, a closed terminal, and a limit on a file's size.
#[cfg(unix)]
const SIGNALS: [i32; 4] = [
    consts::SIGINT,
    consts::SIGTERM,
    consts::SIGHUP,
    consts::SIGXFSZ,
];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

struct Flags {
    /// Whether a signal ends the program, as it usually does.
    terminates: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let terminates = Arc::new(AtomicBool::new(true));
    let received = Arc::new(AtomicBool::new(false));
    for signal in SIGNALS {
        flag::register_conditional_default(signal, terminates.clone())
            .and_then(|_| flag::register(signal, received.clone()))
            .expect("these signals can be handled");
    }
    Flags {
        terminates,
        received,
    }
});

/// While this guard lives, a signal that would end the program only sets a flag.
pub struct SignalGuard {
    terminated_before: bool,
}

impl SignalGuard {
    pub fn install() -> SignalGuard {
        SignalGuard {
            terminated_before: FLAGS.terminates.swap(false, Ordering::SeqCst),
        }
    }

    pub fn was_interrupted(&self) -> bool {
        FLAGS.received.load(Ordering::SeqCst)
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        let terminates = &FLAGS.terminates;
        terminates.store(self.terminated_before, Ordering::SeqCst);
    }
}

/// Starts a program in a process group of its own, which [`kill_group`] can end.
pub fn spawn_group(command: &mut Command) -> std::io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

/// Ends a program and all that it has started.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn kill_group(id: u32) {
    // SAFETY: `killpg` takes two numbers, and touches no memory of ours.
    unsafe { libc::killpg(id as libc::pid_t, libc::SIGKILL) };
}

/// Ends a program and all that it has started.
#[cfg(not(unix))]
pub fn kill_group(id: u32) {
    let mut taskkill = Command::new("taskkill");
    let _ = taskkill
        .args(["/F", "/T", "/PID", &id.to_string()])
        .output();
}

/// Stops this program and its children, as Ctrl-Z does. It returns after the shell's `fg`.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn suspend() {
    // SAFETY: `kill` takes two numbers, and touches no memory of ours.
    unsafe { libc::kill(0, libc::SIGTSTP) };
}

/// Lets other programs run before this thread, and before the threads and programs that it starts.
/// Only Linux has a priority for each thread, and only there are the limits on processor time, so
/// that waiting for a core cannot cause a timeout. Elsewhere this does nothing.
#[allow(unsafe_code)]
pub fn lower_priority_of_this_thread() {
    // SAFETY: `nice` takes a number, and touches no memory.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(5);
    }
}
