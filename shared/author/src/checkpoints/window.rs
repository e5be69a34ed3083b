//! Runs a program that takes no scenes: in a real window, with real keys, on a display of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use course::step::Files;

use crate::picture::Picture;

/// How long a window may take to open, on a busy machine.
const OPENING: Duration = Duration::from_secs(60);
/// How long a window may stay black before that is taken to be its picture.
const FIRST_FRAME: Duration = Duration::from_secs(5);
/// The folder, beside the program, in which it saves.
const DATA: &str = "data";

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Xvfb tidies up after itself only if it is asked to end.
        let asked = Command::new("kill").arg(self.0.id().to_string()).output();
        if !asked.is_ok_and(|output| output.status.success()) {
            let _ = self.0.kill();
        }
        let _ = self.0.wait();
    }
}

/// An X server that shows nothing.
pub struct Display {
    /// The value for `DISPLAY`.
    pub name: String,
    _server: Running,
}

impl Display {
    pub fn start() -> Result<Display> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1400x1100x24 -noreset -nolisten tcp".split(' '));
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.context("cannot start Xvfb, which this picture needs")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("piped")).read_line(&mut number)?;
        ensure!(!number.trim().is_empty(), "Xvfb opened no display");
        Ok(Display {
            name: format!(":{}", number.trim()),
            _server: server,
        })
    }

    fn command(&self, program: &str, words: &[&str]) -> Result<std::process::Output> {
        let output = Command::new(program)
            .args(words)
            .env("DISPLAY", &self.name)
            .output();
        output.with_context(|| {
            format!("cannot start {program}; a stage needs xdotool and ImageMagick")
        })
    }

    fn picture(&self, window: &str, file: &Path) -> Result<Picture> {
        let file_name = format!("png24:{}", file.display());
        let output = self.command("import", &["-silent", "-window", window, &file_name])?;
        ensure!(output.status.success(), "its window has gone");
        Picture::load(file)
    }
}

pub struct Seen {
    /// None if it ended without a window.
    pub picture: Option<Picture>,
    pub printed: String,
}

/// Starts a program in its own folder, plays `press KEY`, `click X Y` and `wait SECONDS`, and looks.
/// At a line `restart`, it is ended and started again, with whatever it has saved.
pub fn run(program: &Path, keys: &str, size: Option<&str>) -> Result<Seen> {
    let (runs, display) = (runs(keys)?, Display::start()?);
    let data = program.with_file_name(DATA);
    if data.exists() {
        fs::remove_dir_all(&data)?;
    }
    let mut seen = None;
    for actions in runs {
        seen = Some(run_once(program, &display, &actions, size)?);
    }
    seen.context("there is always one run")
}

fn run_once(
    program: &Path,
    display: &Display,
    actions: &[String],
    size: Option<&str>,
) -> Result<Seen> {
    let dir = program.parent().context("a program is in a folder")?;
    let [log, shot, data] = ["printed.txt", "shot.png", DATA].map(|name| dir.join(name));
    let output = File::create(&log)?;
    let mut command = Command::new(program);
    command
        .current_dir(dir)
        .env("DISPLAY", &display.name)
        .env_remove("WAYLAND_DISPLAY");
    command
        .env("XDG_DATA_HOME", &data)
        .env("LIBGL_ALWAYS_SOFTWARE", "1");
    command
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output);
    let mut game = Running(command.spawn()?);

    let start = Instant::now();
    let window = loop {
        let found = display.command("xdotool", &["search", "--onlyvisible", "--name", "."])?;
        if let Some(id) = String::from_utf8_lossy(&found.stdout).lines().next() {
            break id.to_owned();
        }
        if let Some(status) = game.0.try_wait()? {
            let printed = fs::read_to_string(&log)?;
            ensure!(status.success(), "it ended with {status}\n{printed}");
            return Ok(Seen {
                picture: None,
                printed,
            });
        }
        ensure!(
            start.elapsed() < OPENING,
            "it neither opens a window nor ends"
        );
        sleep(Duration::from_millis(50));
    };
    let start = Instant::now();
    let is_black = |picture: Picture| picture.pixels.iter().all(|&pixel| pixel == [0; 3]);
    while start.elapsed() < FIRST_FRAME && is_black(display.picture(&window, &shot)?) {
        sleep(Duration::from_millis(50));
    }
    let mut words = vec!["windowfocus", &window];
    if let Some((width, height)) = size.and_then(|size| size.split_once('x')) {
        words.extend([
            "windowsize",
            &window,
            width.trim(),
            height.trim(),
            "sleep",
            "1",
        ]);
    }
    words.extend(["sleep", "0.2"]);
    words.extend(actions.iter().map(|word| {
        if word == "WINDOW" {
            &window
        } else {
            word.as_str()
        }
    }));
    let played = display.command("xdotool", &words)?;
    ensure!(
        played.status.success(),
        "xdotool: {}",
        String::from_utf8_lossy(&played.stderr)
    );
    let picture = display.picture(&window, &shot);
    let printed = fs::read_to_string(&log)?;
    Ok(Seen {
        picture: Some(picture.with_context(|| format!("it printed:\n{printed}"))?),
        printed,
    })
}

/// The actions for each start of the program.
fn runs(keys: &str) -> Result<Vec<Vec<String>>> {
    let lines: Vec<&str> = keys.lines().map(str::trim).collect();
    lines
        .split(|&line| line == "restart")
        .map(actions)
        .collect()
}

/// The words that have xdotool play these lines.
fn actions(lines: &[&str]) -> Result<Vec<String>> {
    const KEYS: [(&str, &str); 6] = [
        ("left", "Left"),
        ("right", "Right"),
        ("up", "Up"),
        ("down", "Down"),
        ("enter", "Return"),
        ("escape", "Escape"),
    ];
    let mut actions = String::new();
    for line in lines.iter().filter(|line| !line.starts_with("//")) {
        actions += &match *line.split_whitespace().collect::<Vec<_>>() {
            [] => continue,
            ["wait", seconds] => format!(" sleep {seconds}"),
            ["click", x, y] => format!(" mousemove --window WINDOW {x} {y} click --delay 0 1"),
            ["press", key] => {
                let name = KEYS
                    .iter()
                    .find(|pair| pair.0 == key)
                    .map_or(key, |pair| pair.1);
                format!(" key --delay 0 {name}")
            }
            _ => {
                bail!(
                    "a stage takes `press KEY`, `click X Y`, `wait SECONDS` and `restart`, and not `{line}`"
                )
            }
        };
    }
    Ok(actions.split_whitespace().map(str::to_owned).collect())
}

/// A hash (FNV-1a) that is the same on every machine and compiler, to be stored.
pub fn fingerprint(files: &Files, claim: &str) -> String {
    let bytes = files.values().flatten().chain(claim.as_bytes());
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_restart_divides_the_keys() {
        let runs = super::runs("press up\nrestart\nwait 1\nrestart\n").unwrap();
        let runs: Vec<String> = runs.iter().map(|words| words.join(" ")).collect();
        assert_eq!(runs, ["key --delay 0 Up", "sleep 1", ""]);
        assert_eq!(super::runs("").unwrap().len(), 1);
    }
}
