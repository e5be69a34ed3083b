//! A real terminal of 80 by 24, which tmux provides, on a display of its own.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use harness::{Display, root};

/// Only a broken test waits this long.
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Terminal {
    pub display: Display,
    /// Outside the checkout, as a learner's is.
    pub project: PathBuf,
    socket: String,
    _folder: tempfile::TempDir,
}

impl Terminal {
    /// A shell in the course's folder, in which `$PROJECT` names a folder that is not there yet.
    pub fn new(test: &str) -> Terminal {
        let socket = format!("{test}_{}", std::process::id());
        let folder = tempfile::tempdir().unwrap();
        let terminal = Terminal {
            display: Display::new(test),
            project: folder.path().join("my game"),
            socket,
            _folder: folder,
        };
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            "-c",
            root().to_str().unwrap(),
            // Ctrl-Z and `fg` need a shell with job control.
            "bash --norc",
        ]);
        terminal
    }

    pub fn tmux(&self, words: &[&str]) -> String {
        let mut tmux = self.display.command("tmux");
        // Cargo lives in the real home.
        tmux.env("HOME", std::env::home_dir().unwrap())
            .env("PROJECT", &self.project)
            .env_remove("TMUX");
        let output = tmux
            .args(["-f", "/dev/null", "-L", &self.socket])
            .args(words)
            .output();
        String::from_utf8_lossy(&output.expect("this test needs tmux").stdout).into_owned()
    }

    pub fn enter(&self, line: &str) {
        self.tmux(&["send-keys", "-l", line]);
        self.press("Enter");
    }

    pub fn press(&self, key: &str) {
        self.tmux(&["send-keys", key]);
    }

    pub fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p", "-J"])
    }

    /// Answers yes to a question, once it is asked.
    pub fn agree(&self) {
        self.shows(&["> No <"]);
        self.press("Right");
        self.press("Enter");
    }

    /// Returns the screen, once all of these are on it. A text may be wrapped over several lines.
    #[track_caller]
    pub fn shows(&self, texts: &[&str]) -> String {
        self.until(&texts.join(" and "), |screen| {
            let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
            texts
                .iter()
                .all(|text| words(screen).contains(&words(text)))
        })
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let screen = self.screen();
            if holds(&screen) {
                return screen;
            }
            assert!(
                start.elapsed() < TIMEOUT,
                "gave up waiting for {what}:\n{screen}"
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.project.join(file)).expect(file)
    }

    /// Saves as some editors do: the new text is written beside the file, and renamed over it.
    pub fn edit(&self, file: &str, from: &str, to: &str) {
        let text = self.read(file);
        let draft = self.project.join("src/.draft");
        assert!(text.contains(from), "{file} has no `{from}`");
        std::fs::write(&draft, text.replacen(from, to, 1)).unwrap();
        // As if it had been written before the last build, which Cargo alone would not notice.
        let old = std::time::SystemTime::now() - Duration::from_secs(3600);
        std::fs::File::options()
            .append(true)
            .open(&draft)
            .unwrap()
            .set_modified(old)
            .unwrap();
        std::fs::rename(draft, self.project.join(file)).unwrap();
    }

    /// The game's windows, as xdotool knows them.
    pub fn windows(&self) -> Vec<String> {
        let found = self.display.xdotool("search --onlyvisible --name Pop.Drop");
        found.lines().map(str::to_owned).collect()
    }

    /// The command line of each process started from this terminal, but for the shell and tmux.
    pub fn processes(&self) -> Vec<String> {
        let mark = format!("PROJECT={}\0", self.project.display());
        let read = |dir: &std::path::Path, file| {
            Some(String::from_utf8_lossy(&std::fs::read(dir.join(file)).ok()?).into_owned())
        };
        let all = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path());
        let ours = all.filter(|dir| read(dir, "environ").is_some_and(|text| text.contains(&mark)));
        let lines = ours.filter_map(|dir| read(&dir, "cmdline"));
        lines
            .filter(|line| {
                !line.is_empty() && !line.starts_with("tmux") && !line.starts_with("bash")
            })
            .collect()
    }

    /// Ends `learn` with a key, and sees that the shell is as it was, and alone.
    pub fn quit(&self, key: &str) {
        self.press(key);
        self.until("every process to end", |_| self.processes().is_empty());
        self.enter("clear; stty -a | grep -o -- '-*icanon'; echo status $((6 * 7))");
        assert!(
            self.shows(&["status 42"])
                .lines()
                .any(|line| line.trim() == "icanon")
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = Command::new("tmux")
            .args(["-L", &self.socket, "kill-server"])
            .output();
    }
}
