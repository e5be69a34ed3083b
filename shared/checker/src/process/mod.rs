//! Runs a child process with limits on its time, memory and output.

mod deadline;
mod retry;

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use scene::protocol::{Heartbeat, RECORD_SEPARATOR};

use crate::usage::{MAX_POLL_GAP, Stopwatch, memory};
use deadline::Deadline;

const MIN_POLL_INTERVAL: Duration = Duration::from_millis(1);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Processor time on Linux, so that a busy machine changes no result; elsewhere, real time.
    pub time: Duration,
    /// Bytes.
    pub memory: u64,
    /// Bytes, for each of the two streams.
    pub output: u64,
    /// A sleeping program uses no processor time. It is stopped after this many times `time`.
    pub sleep_factor: u32,
}

impl Limits {
    pub const fn seconds(seconds: u64) -> Limits {
        Limits {
            time: Duration::from_secs(seconds),
            memory: 512 << 20,
            output: 16 << 20,
            sleep_factor: 15,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    /// A game was still making progress at the end of this time, which was all that it could have.
    TooSlow(Duration),
    OutOfMemory,
    TooMuchOutput,
}

pub struct Output {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// Why it did not succeed, for a message.
    pub fn describe_failure(&self) -> String {
        match self.ending {
            Ending::Exited(status) => format!("it ended with {status}\n{}", self.stderr.trim_end()),
            Ending::OutOfTime | Ending::TooSlow(_) => "it did not end in time".into(),
            Ending::OutOfMemory => "it used too much memory".into(),
            Ending::TooMuchOutput => "it printed too much".into(),
        }
    }
}

/// Runs a command with `input` on its standard input, and kills it if it passes a limit.
/// The limits are on that process alone, not on any that it starts.
pub fn run(command: &mut Command, input: &str, limits: Limits) -> Result<Output> {
    retry::run(limits, |limits| {
        let pipes = [io::pipe()?, io::pipe()?];
        watch(command, pipes, input, limits, &|| Duration::ZERO)
    })
}

/// Like [`run`], with both streams in `stdout`, in the order that they were written. While a game's
/// heartbeats show progress, it may pass the limit on time by `extra_time`.
pub(crate) fn run_game(
    command: &mut Command,
    input: &str,
    limits: Limits,
    extra_time: &dyn Fn() -> Duration,
) -> Result<Output> {
    retry::run(limits, |limits| {
        let (both, writer) = io::pipe()?;
        let unused = (io::pipe()?.0, writer.try_clone()?);
        watch(command, [(both, writer), unused], input, limits, extra_time)
    })
}

/// Has Linux kill the program if the thread that starts it ends, as when this process is killed. On
/// any system a game also ends by itself, but only once its `main` has reached the kit.
#[allow(unsafe_code)]
pub fn end_with_this_thread(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_int, c_ulong};
        const PR_SET_PDEATHSIG: c_int = 1;
        const SIGKILL: c_ulong = 9;
        unsafe extern "C" {
            fn prctl(option: c_int, ...) -> c_int;
        }
        // SAFETY: the new process makes one system call, which takes two numbers.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, || {
                prctl(PR_SET_PDEATHSIG, SIGKILL);
                Ok(())
            });
        }
    }
    command
}

/// Whether something else ended the program.
#[cfg(unix)]
pub fn was_killed(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    // SIGHUP, SIGINT, SIGKILL and SIGTERM.
    matches!(status.signal(), Some(1 | 2 | 9 | 15))
}

/// Whether something else ended the program.
#[cfg(not(unix))]
pub fn was_killed(_: ExitStatus) -> bool {
    false
}

fn watch(
    command: &mut Command,
    [out, errors]: [(PipeReader, PipeWriter); 2],
    input: &str,
    limits: Limits,
    extra_time: &dyn Fn() -> Duration,
) -> Result<Output> {
    let child = end_with_this_thread(command)
        .stdin(Stdio::piped())
        .stdout(out.1)
        .stderr(errors.1)
        .spawn();
    // A pipe does not end while the command still holds it.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child =
        child.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let mut stdin = child.stdin.take().expect("piped");
    let input = input.to_owned();
    // The program need not read its input.
    thread::spawn(move || stdin.write_all(input.as_bytes()).ok());
    let flooded = Arc::new(AtomicBool::new(false));
    let (sender, heartbeats) = mpsc::channel();
    let stdout = collect(out.0, limits.output, flooded.clone(), sender.clone());
    let stderr = collect(errors.0, limits.output, flooded.clone(), sender);

    let start = Instant::now();
    let mut stopwatch = Stopwatch::start(child.id());
    let mut deadline = Deadline::new(limits, extra_time);
    let mut ending = loop {
        if let Some(status) = child.try_wait()? {
            break Ending::Exited(status);
        }
        let spent = stopwatch.poll();
        for heartbeat in heartbeats.try_iter() {
            deadline.note(heartbeat, spent);
        }
        if flooded.load(Ordering::Relaxed) {
            break Ending::TooMuchOutput;
        } else if memory(child.id()).is_some_and(|used| used > limits.memory) {
            break Ending::OutOfMemory;
        } else if let Some(ending) = deadline.ending(spent) {
            break ending;
        }
        // Most programs end at once, so poll often at first.
        thread::sleep((start.elapsed() / 4).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL));
    };
    if !matches!(ending, Ending::Exited(_)) {
        child.kill()?;
        child.wait()?;
    }
    // A process that it started may hold the streams open for ever.
    let polls = (limits.time * limits.sleep_factor).div_duration_f64(MAX_POLL_GAP) as u32;
    let receive = |stream: Receiver<String>| {
        let text = (0..=polls).find_map(|_| stream.recv_timeout(MAX_POLL_GAP).ok());
        text.unwrap_or_default()
    };
    let stdout = receive(stdout);
    let stderr = receive(stderr);
    if flooded.load(Ordering::Relaxed) {
        ending = Ending::TooMuchOutput;
    }
    Ok(Output {
        ending,
        stdout,
        stderr,
    })
}

/// Reads a stream to its end or its limit. Heartbeats are taken out, and sent on as they come.
fn collect(
    stream: PipeReader,
    limit: u64,
    flooded: Arc<AtomicBool>,
    heartbeats: Sender<Heartbeat>,
) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let mut reader = BufReader::new(stream.take(limit + 1));
        // Reading from record to record, and not by lines, keeps up with a flood of short lines.
        while let Ok(1..) = reader.read_until(RECORD_SEPARATOR, &mut bytes) {
            let _ = reader.read_until(b'\n', &mut bytes);
            if let Some(heartbeat) = Heartbeat::pop(&mut bytes) {
                let _ = heartbeats.send(heartbeat);
            }
        }
        flooded.fetch_or(reader.get_ref().limit() == 0, Ordering::Relaxed);
        sender.send(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
    });
    receiver
}

#[test]
#[cfg(target_os = "linux")]
fn heartbeats_that_show_progress_buy_time_and_are_not_output() {
    let heartbeat = Heartbeat {
        calls: 0,
        inside: Some("tick".into()),
    };
    let format = heartbeat.to_line().replace(":0,", ":%s,");
    // It works until it has used 0.6 s of processor time.
    let script = format!(
        "printf one; calls=0; user=0; system=0
        while [ $((user + system)) -lt 60 ]; do
            printf '{format}' $((calls += 1))
            read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat
        done; echo ' line'"
    );
    let limits = Limits {
        time: Duration::from_millis(300),
        sleep_factor: 1000,
        ..Limits::seconds(0)
    };
    let mut shell = Command::new("sh");
    let extra_time = || Duration::from_secs(60);
    let output = run_game(shell.args(["-c", &script]), "", limits, &extra_time).unwrap();
    assert_eq!((output.succeeded(), &*output.stdout), (true, "one line\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_does_not_outlive_the_thread_that_started_it() {
    let start = || end_with_this_thread(Command::new("sleep").arg("60")).spawn();
    let mut child = thread::spawn(start).join().unwrap().unwrap();
    assert!(was_killed(child.wait().unwrap()));
}
