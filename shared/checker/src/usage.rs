//! Measures the time and memory that a running process has used.

use std::ops::Sub;
use std::time::{Duration, Instant};

/// A longer gap between two polls means that we were suspended, and the program probably was too.
pub(crate) const MAX_POLL_GAP: Duration = Duration::from_millis(100);

/// The time that a process has had. On Linux, time spent queuing for a processor is in neither
/// part, so a busy machine adds nothing. Elsewhere both parts are real time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    pub working: Duration,
    pub asleep: Duration,
}

impl Spent {
    /// Whether either part is over that of the limit.
    pub fn exceeds(self, limit: Spent) -> bool {
        self.working > limit.working || self.asleep > limit.asleep
    }
}

impl Sub for Spent {
    type Output = Spent;

    fn sub(self, earlier: Spent) -> Spent {
        Spent {
            working: self.working.saturating_sub(earlier.working),
            asleep: self.asleep.saturating_sub(earlier.asleep),
        }
    }
}

/// Times one process. It must be polled several times a second.
pub struct Stopwatch {
    pid: u32,
    last_poll: Instant,
    asleep: Duration,
}

impl Stopwatch {
    pub fn start(pid: u32) -> Stopwatch {
        Stopwatch {
            pid,
            last_poll: Instant::now(),
            asleep: Duration::ZERO,
        }
    }

    pub fn poll(&mut self) -> Spent {
        let usage = usage(self.pid);
        let gap = self.last_poll.elapsed();
        self.last_poll = Instant::now();
        if usage.is_none_or(|usage| usage.is_asleep) {
            self.asleep += gap.min(MAX_POLL_GAP);
        }
        Spent {
            working: usage.map_or(self.asleep, |usage| usage.processor_time),
            asleep: self.asleep,
        }
    }
}

#[derive(Clone, Copy)]
struct Usage {
    processor_time: Duration,
    /// By its own choice, and not because it is suspended or is queuing for a processor or a disk.
    is_asleep: bool,
}

fn usage(pid: u32) -> Option<Usage> {
    // Wine can read Linux's `/proc` too, but there the number would be another process's.
    if !cfg!(target_os = "linux") {
        return None;
    }
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // After the program's name come its state, ten other fields, then user and system time in
    // hundredths of a second.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    let is_asleep = fields.next()? == "S";
    let times = fields.skip(10).take(2);
    let hundredths: Option<u64> = times.map(|time| time.parse::<u64>().ok()).sum();
    Some(Usage {
        processor_time: Duration::from_millis(hundredths? * 10),
        is_asleep,
    })
}

/// In bytes. The usual crates for this do not link with rustup's GNU toolchain.
#[cfg(windows)]
#[allow(unsafe_code)]
pub(crate) fn memory(pid: u32) -> Option<u64> {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};

    const PROCESS_QUERY_LIMITED_INFORMATION: u32 = 0x1000;
    /// `PROCESS_MEMORY_COUNTERS`.
    #[derive(Default)]
    #[repr(C)]
    struct Counters {
        size: u32,
        page_faults: u32,
        peak_working_set: usize,
        working_set: usize,
        others: [usize; 6],
    }
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn OpenProcess(access: u32, is_inherited: i32, pid: u32) -> HandleOrNull;
        fn K32GetProcessMemoryInfo(process: RawHandle, to: *mut Counters, size: u32) -> i32;
    }

    let process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
    let process = OwnedHandle::try_from(process).ok()?;
    let mut counters = Counters::default();
    let size = size_of::<Counters>() as u32;
    // SAFETY: the handle is open, and Windows writes no more than `size` bytes.
    let result = unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    (result != 0).then_some(counters.working_set as u64)
}

/// In bytes.
#[cfg(not(windows))]
pub(crate) fn memory(pid: u32) -> Option<u64> {
    let kilobytes = if cfg!(target_os = "macos") {
        let ps = std::process::Command::new("ps")
            .args(["-o", "rss=", "-p", &pid.to_string()])
            .output()
            .ok()?;
        String::from_utf8(ps.stdout).ok()?
    } else {
        let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        status.split_once("VmRSS:")?.1.to_owned()
    };
    Some(kilobytes.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
