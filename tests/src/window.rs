//! A step in a real window on a private X server, worked with real keys and a real mouse.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use scene::protocol::{self, Report};
use tempfile::TempDir;

use crate::{State, Step};

/// Only a broken test waits this long. No test depends on how fast the machine is.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// A process that ends when its test does.
pub struct KillOnDrop(pub Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Display {
    _server: KillOnDrop,
    name: String,
    /// For this test's files. Saved data goes in its `data` folder.
    pub folder: PathBuf,
    /// Removes that folder when the test ends.
    _temp_dir: TempDir,
}

impl Display {
    pub fn new(test: &str) -> Display {
        Display::with(test, &[])
    }

    /// With more flags for Xvfb.
    pub fn with(test: &str, flags: &[&str]) -> Display {
        let mut server = Command::new("Xvfb")
            .args(flags)
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1400x1100x24",
                "-noreset",
                "-nolisten",
                "tcp",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(KillOnDrop)
            .expect("this test needs Xvfb");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let temp_dir = TempDir::with_prefix(test).unwrap();
        Display {
            _server: server,
            name: format!(":{}", number.trim()),
            folder: temp_dir.path().to_owned(),
            _temp_dir: temp_dir,
        }
    }

    /// A command that runs on this display, in the test's folder.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.folder).env("DISPLAY", &self.name);
        command
            .env("HOME", &self.folder)
            .env("GRID_GAMES_DATA_DIR", self.folder.join("data"));
        command
    }

    /// Runs xdotool with these words, and returns what it prints.
    pub fn xdotool(&self, words: &str) -> String {
        let output = self
            .command("xdotool")
            .args(words.split(' '))
            .output()
            .expect("this test needs xdotool");
        String::from_utf8_lossy(&output.stdout).trim().to_string()
    }

    /// Gives the focus to the window with this title, and returns what xdotool calls it.
    pub fn focus(&self, title: &str) -> String {
        let id = self.xdotool(&format!("search --sync --name {}", title.replace(' ', ".")));
        self.xdotool(&format!("windowfocus --sync {id}"));
        id
    }

    /// Starts a step with `--record`, and gives its window the focus.
    pub fn open(&self, step: &Step, title: &str, arguments: &[&str]) -> Window<'_> {
        let recording = self.folder.join("recording.scene");
        let _ = std::fs::remove_file(&recording);
        let mut command = self.command(&step.binary);
        command.arg("--record").arg(&recording).args(arguments);
        let game = KillOnDrop(
            command
                .stdout(File::create(self.folder.join("printed.txt")).unwrap())
                .stderr(File::create(self.folder.join("stderr.txt")).unwrap())
                .spawn()
                .unwrap(),
        );
        wait_for("the game to start", || recording.exists());
        let id = self.focus(title);
        self.xdotool(&format!("windowmove {id} 0 0"));
        Window {
            display: self,
            step: step.clone(),
            game,
            recording,
            id,
        }
    }
}

pub struct Window<'a> {
    display: &'a Display,
    step: Step,
    game: KillOnDrop,
    recording: PathBuf,
    /// As xdotool knows it. The window's top-left corner is the screen's.
    pub id: String,
}

impl Window<'_> {
    pub fn recording(&self) -> String {
        std::fs::read_to_string(&self.recording).unwrap()
    }

    /// Its standard output so far.
    pub fn printed(&self) -> String {
        std::fs::read_to_string(self.display.folder.join("printed.txt")).unwrap()
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.display.folder.join("stderr.txt")).unwrap()
    }

    /// The game's state now, found by replaying its recording.
    pub fn state(&self) -> State {
        let output = self.step.run(
            &[protocol::FLAG, "--replay", "-"],
            self.recording().as_bytes(),
        );
        let printed = String::from_utf8(output.stdout).unwrap();
        let shown = printed
            .lines()
            .find_map(|line| match protocol::split_line(line).1 {
                Some(Report::Show(shown)) => Some(shown),
                _ => None,
            });
        State::parse(
            &shown
                .unwrap_or_else(|| panic!("no replay: {printed}"))
                .to_string(),
        )
    }

    pub fn wait_until(&self, what: &str, holds: impl Fn(&State) -> bool) -> State {
        wait_for(what, || holds(&self.state()));
        self.state()
    }

    /// Waits for the game to play this many more ticks.
    pub fn wait_ticks(&self, ticks: u32) {
        let played = || -> u32 {
            let recording = self.recording();
            recording
                .lines()
                .filter_map(|line| line.strip_prefix("ticks ")?.parse::<u32>().ok())
                .sum()
        };
        let until = played() + ticks;
        wait_for("ticks to pass", || played() >= until);
    }

    /// Takes the focus away, as clicking on another window would.
    pub fn lose_focus(&self) {
        let root = self.display.xdotool("search --maxdepth 0 --name .*");
        self.display.xdotool(&format!("windowfocus {root}"));
    }

    /// Quits, and checks that the recording replays truly. Returns the state that the game ended
    /// in, and its standard error.
    pub fn close(mut self) -> (State, String) {
        self.display.xdotool("key ctrl+q");
        wait_for("the game to end", || {
            self.game.0.try_wait().unwrap().is_some()
        });
        let stderr = self.stderr();
        assert!(
            self.game.0.wait().unwrap().success(),
            "the game failed: {stderr}"
        );

        let ended = State::at_end_of(&self.recording());
        assert_eq!(
            self.state(),
            ended,
            "the recording replays to another state"
        );
        (ended, stderr)
    }
}

pub fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// How far apart two pictures are on average, from 0 for the same to 1 for black and white.
pub fn unlikeness(one: &Path, other: &Path) -> f64 {
    let mut convert = Command::new("convert");
    convert.args([one, other]);
    convert.args("-metric MAE -compare -format %[distortion] info:".split(' '));
    let output = convert.output().expect("this test needs ImageMagick");
    String::from_utf8_lossy(&output.stdout).parse().unwrap()
}
