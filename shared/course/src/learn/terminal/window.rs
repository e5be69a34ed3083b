//! A game's window, as a process that ends when this is dropped.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use scene::protocol::{self, Report};

/// A game that has shown nothing for this long is taken to be in an endless loop.
const PATIENCE: Duration = Duration::from_secs(10);
/// A game that prints faster than it is read is made to wait, and a longer line is cut.
const MOST_LINES: usize = 4096;
const LONGEST_LINE: u64 = 1 << 16;

pub enum News {
    Printed(String),
    Reported(Report),
    Stuck,
    Closed,
}

pub struct Window {
    child: Child,
    lines: Receiver<String>,
    /// Until its first report.
    waiting_since: Option<Instant>,
}

impl Window {
    /// `dir` is where the game runs, as under `cargo run`.
    pub fn open(program: &Path, flags: &[OsString], dir: &Path) -> Result<Window> {
        let (reader, writer) = io::pipe()?;
        let child = Command::new(program)
            .arg(protocol::FLAG)
            .args(flags)
            .current_dir(dir)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start the game")?;
        let (sender, lines) = mpsc::sync_channel(MOST_LINES);
        std::thread::spawn(move || {
            let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
            while reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|read| read > 0)
                && sender
                    .send(String::from_utf8_lossy(&line).into_owned())
                    .is_ok()
            {
                line.clear();
            }
        });
        Ok(Window {
            child,
            lines,
            waiting_since: Some(Instant::now()),
        })
    }

    /// What has happened since this was last asked. `Stuck` and `Closed` come last, if at all.
    pub fn news(&mut self) -> Vec<News> {
        let mut news = Vec::new();
        while news.len() < MOST_LINES {
            let line = match self.lines.try_recv() {
                Ok(line) => line,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    news.push(News::Closed);
                    return news;
                }
            };
            let (own, report) = protocol::split_line(&line);
            news.extend((!own.is_empty()).then(|| News::Printed(own.trim_end().to_owned())));
            // A game that came back to trouble has said so, and its first frame is then no news.
            let is_outcome = matches!(
                report,
                Some(Report::Ready(_) | Report::Panicked(_) | Report::Refused(_))
            );
            let is_first = is_outcome && self.waiting_since.take().is_some();
            news.extend(
                report
                    .filter(|it| is_first || !matches!(it, Report::Ready(_)))
                    .map(News::Reported),
            );
        }
        if self
            .waiting_since
            .is_some_and(|since| since.elapsed() > PATIENCE)
        {
            news.push(News::Stuck);
        }
        news
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
