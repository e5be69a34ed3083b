//! A game's window, as a process that ends when this is dropped.

mod health;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::{Context, Result};
use checker::process::end_with_this_thread;
use checker::usage::Stopwatch;
use engine::project::id;
use scene::protocol::{self, Heartbeat, RECORD_SEPARATOR, Report};

use health::Health;

/// A game that prints faster than it is read is made to wait, and a longer line is cut.
const MAX_BUFFERED_LINES: usize = 4096;
const MAX_LINE_LENGTH: usize = 1 << 16;

#[derive(Debug, PartialEq)]
pub enum Event {
    Printed(String),
    Reported(Report),
    /// The game is in an endless loop. This says where, such as "in `draw`", or is empty.
    Stuck(String),
    /// The game ended with a failure that it did not report. This says why, as a clause.
    Crashed(String),
    Closed,
}

impl Event {
    /// Whether the window has gone, or should be closed.
    pub fn is_the_end(&self) -> bool {
        matches!(
            self,
            Event::Stuck(_)
                | Event::Crashed(_)
                | Event::Closed
                | Event::Reported(Report::Failed(_))
        )
    }
}

pub struct Window {
    child: Child,
    output: Receiver<Output>,
    stopwatch: Stopwatch,
    health: Health,
    /// Whether it has reported its first frame, a panic or a refusal.
    has_started: bool,
    has_ended: bool,
}

#[derive(Debug, PartialEq)]
enum Output {
    Line(String),
    Heartbeat(Heartbeat),
}

impl Window {
    /// `dir` is where the game runs, as under `cargo run`. The game does not outlive this thread.
    pub fn open(program: &Path, flags: &[OsString], dir: &Path) -> Result<Window> {
        let (reader, writer) = io::pipe()?;
        let child = end_with_this_thread(&mut Command::new(program))
            .arg(protocol::FLAG)
            .args(flags)
            .current_dir(dir)
            .envs(id::of(dir).map(|id| (id::VARIABLE, id)))
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start the game")?;
        let (sender, output) = mpsc::sync_channel(MAX_BUFFERED_LINES);
        std::thread::spawn(move || split_output(reader).try_for_each(|it| sender.send(it)));
        Ok(Window {
            stopwatch: Stopwatch::start(child.id()),
            child,
            output,
            health: Health::default(),
            has_started: false,
            has_ended: false,
        })
    }

    /// What has happened since this was last asked, which should be several times a second. After
    /// an event that is the end, the game is stopped and there are no more.
    pub fn poll(&mut self) -> Vec<Event> {
        if self.has_ended {
            return Vec::new();
        }
        let mut events = self.read_events();
        if let Some(end) = events.iter().position(Event::is_the_end) {
            events.truncate(end + 1);
            self.has_ended = true;
            let _ = self.child.kill();
        }
        events
    }

    fn read_events(&mut self) -> Vec<Event> {
        let now = self.stopwatch.poll();
        let mut events = Vec::new();
        for _ in 0..MAX_BUFFERED_LINES {
            match self.output.try_recv() {
                Ok(Output::Line(line)) => self.read_line(&line, &mut events),
                Ok(Output::Heartbeat(heartbeat)) => self.health.note_heartbeat(heartbeat, now),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    let status = self.child.try_wait().ok().flatten();
                    events.extend(status.map(|status| self.health.ending(status)));
                    return events;
                }
            }
        }
        events.extend(self.health.stuck(now));
        events
    }

    fn read_line(&mut self, line: &str, events: &mut Vec<Event>) {
        let (own, report) = protocol::split_line(line);
        if !own.is_empty() {
            self.health.note_printed(own);
            events.push(Event::Printed(own.trim_end().to_owned()));
        }
        let Some(report) = report else {
            return;
        };
        self.health.note_report(&report);
        match report {
            // After a panic or a refusal, the first frame is not worth reporting.
            Report::Ready(_) if self.has_started => return,
            Report::Ready(_) | Report::Panicked(_) | Report::Refused(_) => self.has_started = true,
            _ => {}
        }
        events.push(Event::Reported(report));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A line that a heartbeat came in the middle of is joined up again.
fn split_output(stream: impl Read) -> impl Iterator<Item = Output> {
    let mut reader = BufReader::new(stream);
    let mut line = Vec::new();
    std::iter::from_fn(move || {
        let room = MAX_LINE_LENGTH - line.len();
        let mut limited = reader.by_ref().take(room as u64);
        limited.read_until(b'\n', &mut line).ok()?;
        if let Some(heartbeat) = Heartbeat::pop(&mut line) {
            return Some(Output::Heartbeat(heartbeat));
        }
        // A long line is cut before a record, and not inside one.
        let end = match line.iter().rposition(|&byte| byte == RECORD_SEPARATOR) {
            Some(start @ 1..) if line.len() == MAX_LINE_LENGTH => start,
            _ => line.len(),
        };
        let text = String::from_utf8_lossy(&line[..end]).into_owned();
        line.drain(..end);
        (!text.is_empty()).then_some(Output::Line(text))
    })
}

#[test]
fn a_heartbeat_breaks_no_line_and_the_cut_in_a_long_line_breaks_no_heartbeat() {
    let heartbeat = Heartbeat {
        calls: 1,
        inside: None,
    };
    let record = heartbeat.to_line();
    let long = "x".repeat(MAX_LINE_LENGTH - 5);
    let printed = format!("one {record}line\n{long}{record}end");
    let output: Vec<Output> = split_output(printed.as_bytes()).collect();
    let expected = [
        Output::Heartbeat(heartbeat.clone()),
        Output::Line("one line\n".into()),
        Output::Line(long),
        Output::Heartbeat(heartbeat),
        Output::Line("end".into()),
    ];
    assert_eq!(output, expected);
}
