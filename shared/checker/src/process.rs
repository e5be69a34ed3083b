//! Running a program that may never end, eat memory or flood its output.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// A longer gap between two looks at a program means that we were suspended, and it probably was too.
const LONGEST_LOOK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Processor time on Linux, so that a busy machine changes no verdict; elsewhere, real time.
    pub time: Duration,
    /// Bytes. Watched on Linux and macOS.
    pub memory: u64,
    /// Bytes, for each of the two streams.
    pub output: u64,
    /// A program that only waits uses no processor time, so it gets this many times as much real time.
    pub patience: u32,
}

impl Limits {
    pub const fn seconds(seconds: u64) -> Limits {
        Limits {
            time: Duration::from_secs(seconds),
            memory: 512 << 20,
            output: 16 << 20,
            patience: 15,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

pub struct Outcome {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// Why it did not succeed, for a message.
    pub fn complaint(&self) -> String {
        match self.ending {
            Ending::Exited(status) => format!("it ended with {status}\n{}", self.stderr.trim_end()),
            Ending::OutOfTime => "it did not end in time".into(),
            Ending::OutOfMemory => "it used too much memory".into(),
            Ending::TooMuchOutput => "it printed too much".into(),
        }
    }
}

/// Runs a command with `input` on its standard input, and kills it if it passes a limit.
/// The limits are on that process alone, not on any that it starts.
pub fn run(command: &mut Command, input: &str, limits: Limits) -> Result<Outcome> {
    unless_killed(|| watch(command, [io::pipe()?, io::pipe()?], input, limits))
}

/// Like [`run`], with both streams in `stdout`, in the order that they were written.
pub fn run_with_one_stream(command: &mut Command, input: &str, limits: Limits) -> Result<Outcome> {
    unless_killed(|| {
        let (both, writer) = io::pipe()?;
        let unused = (io::pipe()?.0, writer.try_clone()?);
        watch(command, [(both, writer), unused], input, limits)
    })
}

/// A program that something else ends, as Linux does when it is short of memory, is not at fault.
/// It gets another go.
fn unless_killed(mut run: impl FnMut() -> Result<Outcome>) -> Result<Outcome> {
    for _ in 0..3 {
        let outcome = run()?;
        if !matches!(outcome.ending, Ending::Exited(status) if was_killed(status)) {
            return Ok(outcome);
        }
    }
    anyhow::bail!("something on this computer keeps ending the program. Is it short of memory?")
}

#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    // SIGHUP, SIGINT, SIGKILL and SIGTERM.
    matches!(status.signal(), Some(1 | 2 | 9 | 15))
}

#[cfg(not(unix))]
fn was_killed(_: ExitStatus) -> bool {
    false
}

fn watch(
    command: &mut Command,
    [out, errors]: [(PipeReader, PipeWriter); 2],
    input: &str,
    limits: Limits,
) -> Result<Outcome> {
    let child = command
        .stdin(Stdio::piped())
        .stdout(out.1)
        .stderr(errors.1)
        .spawn();
    // A pipe does not end while the command still holds it.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child =
        child.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let (mut stdin, input) = (child.stdin.take().expect("piped"), input.to_owned());
    // The program need not read its input.
    thread::spawn(move || stdin.write_all(input.as_bytes()).ok());
    let flooded = Arc::new(AtomicBool::new(false));
    let [stdout, stderr] =
        [out.0, errors.0].map(|pipe| collect(pipe, limits.output, flooded.clone()));

    let start = Instant::now();
    let (mut looked, mut waited) = (start, Duration::ZERO);
    let mut ending = loop {
        if let Some(status) = child.try_wait()? {
            break Ending::Exited(status);
        }
        let usage = usage(child.id());
        let since = std::mem::replace(&mut looked, Instant::now()).elapsed();
        if usage.is_none_or(|usage| usage.is_asleep) {
            waited += since.min(LONGEST_LOOK);
        }
        let worked = usage.map_or(waited, |usage| usage.processor_time);
        if flooded.load(Ordering::Relaxed) {
            break Ending::TooMuchOutput;
        } else if memory(child.id()).is_some_and(|used| used > limits.memory) {
            break Ending::OutOfMemory;
        } else if worked > limits.time || waited > limits.time * limits.patience {
            break Ending::OutOfTime;
        }
        // Most programs end at once, so look often at first.
        thread::sleep((start.elapsed() / 4).min(Duration::from_millis(5)));
    };
    if !matches!(ending, Ending::Exited(_)) {
        child.kill()?;
        child.wait()?;
    }
    // A process that it started may hold the streams open for ever.
    let looks = (limits.time * limits.patience).div_duration_f64(LONGEST_LOOK) as u32;
    let [stdout, stderr] = [stdout, stderr].map(|text| {
        let text = (0..=looks).find_map(|_| text.recv_timeout(LONGEST_LOOK).ok());
        text.unwrap_or_default()
    });
    if flooded.load(Ordering::Relaxed) {
        ending = Ending::TooMuchOutput;
    }
    Ok(Outcome {
        ending,
        stdout,
        stderr,
    })
}

fn collect(stream: PipeReader, limit: u64, flooded: Arc<AtomicBool>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = stream.take(limit + 1).read_to_end(&mut bytes);
        flooded.fetch_or(bytes.len() as u64 > limit, Ordering::Relaxed);
        sender.send(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
    });
    receiver
}

#[derive(Clone, Copy)]
struct Usage {
    processor_time: Duration,
    /// By its own choice, and not because it is suspended or is queuing for a processor or a disk.
    is_asleep: bool,
}

fn usage(pid: u32) -> Option<Usage> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // After the program's name come its state, ten other fields, then user and system time in 1/100 s.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    let is_asleep = fields.next()? == "S";
    let times = fields.skip(10).take(2);
    let hundredths: Option<u64> = times.map(|time| time.parse::<u64>().ok()).sum();
    Some(Usage {
        processor_time: Duration::from_millis(hundredths? * 10),
        is_asleep,
    })
}

fn memory(pid: u32) -> Option<u64> {
    let kilobytes = if cfg!(target_os = "macos") {
        let ps = Command::new("ps")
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
