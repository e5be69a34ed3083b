//! A window that a program has started with `--resume`, as `cargo course learn` does.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc::{Receiver, channel};

use scene::protocol::{self, Report};

use crate::window::{KillOnDrop, TIMEOUT};
use crate::{Display, Step, wait_for};

pub struct Resumed {
    game: KillOnDrop,
    lines: Receiver<String>,
    file: PathBuf,
    /// What the game itself had printed by its last report.
    pub printed: String,
}

impl Resumed {
    /// Resumes from `game.scene` in the test's folder, with these environment variables.
    pub fn start(display: &Display, step: &Step, variables: &[(&str, &str)]) -> Resumed {
        let file = display.folder.join("game.scene");
        let mut command = display.command(&step.binary);
        command.args([protocol::FLAG, "--resume"]).arg(&file);
        command
            .envs(variables.iter().copied())
            .stderr(Stdio::null());
        let mut game = KillOnDrop(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let output = BufReader::new(game.0.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line + "\n"))
        });
        Resumed {
            game,
            lines,
            file,
            printed: String::new(),
        }
    }

    pub fn next_report(&mut self) -> Report {
        loop {
            let line = self.lines.recv_timeout(TIMEOUT).expect("no report came");
            let (own, report) = protocol::split_line(&line);
            self.printed += own;
            if let Some(report) = report {
                return report;
            }
        }
    }

    pub fn tell(&mut self, line: &str) {
        writeln!(self.game.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn scene(&self) -> String {
        std::fs::read_to_string(&self.file).unwrap()
    }

    /// Closes its standard input, waits for it to end, and returns the scene that it leaves.
    pub fn quit(mut self) -> String {
        self.game.0.stdin = None;
        wait_for("the game to end", || {
            self.game.0.try_wait().unwrap().is_some()
        });
        self.scene()
    }
}
