//! Runs a program that takes no scenes in a real window, under Xvfb, with keys from xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::picture::Picture;

/// How long a window may take to open, on a busy machine.
const OPEN_TIMEOUT: Duration = Duration::from_secs(60);
/// How long a window may stay black before that is taken to be its picture.
const FIRST_FRAME_TIMEOUT: Duration = Duration::from_secs(5);
/// The folder, beside the program, in which it saves.
const DATA: &str = "data";

/// A process that ends when this is dropped.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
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
    _server: KillOnDrop,
}

impl Display {
    pub fn start() -> Result<Display> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1400x1100x24 -noreset -nolisten tcp".split(' '));
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = KillOnDrop(server.context("cannot start Xvfb, which this picture needs")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("piped")).read_line(&mut number)?;
        ensure!(!number.trim().is_empty(), "Xvfb opened no display");
        Ok(Display {
            name: format!(":{}", number.trim()),
            _server: server,
        })
    }

    fn command(&self, program: &str, args: &[&str]) -> Result<std::process::Output> {
        let output = Command::new(program)
            .args(args)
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

pub struct Capture {
    /// None if it ended without a window.
    pub picture: Option<Picture>,
    pub printed: String,
}

/// Starts a program in its own folder, plays `press KEY`, `click X Y` and `wait SECONDS`, and takes
/// its picture. At a line `restart`, it is ended and started again, with whatever it has saved.
pub fn run(program: &Path, keys: &str, size: Option<&str>) -> Result<Capture> {
    let runs = runs(keys)?;
    let display = Display::start()?;
    let data = program.with_file_name(DATA);
    if data.exists() {
        fs::remove_dir_all(&data)?;
    }
    let mut capture = None;
    for actions in runs {
        capture = Some(run_once(program, &display, &actions, size)?);
    }
    capture.context("there is always one run")
}

fn run_once(
    program: &Path,
    display: &Display,
    actions: &[String],
    size: Option<&str>,
) -> Result<Capture> {
    let dir = program.parent().context("a program is in a folder")?;
    let log = dir.join("printed.txt");
    let shot = dir.join("shot.png");
    let output = File::create(&log)?;
    let mut command = Command::new(program);
    command
        .current_dir(dir)
        .env("DISPLAY", &display.name)
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_DATA_HOME", dir.join(DATA))
        .env("LIBGL_ALWAYS_SOFTWARE", "1")
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output);
    let mut game = KillOnDrop(command.spawn()?);

    let Some(window) = wait_for_window(display, &mut game.0)? else {
        let status = game.0.wait()?;
        let printed = fs::read_to_string(&log)?;
        ensure!(status.success(), "it ended with {status}\n{printed}");
        return Ok(Capture {
            picture: None,
            printed,
        });
    };
    let start = Instant::now();
    let is_black = |picture: Picture| picture.pixels.iter().all(|&pixel| pixel == [0; 3]);
    while start.elapsed() < FIRST_FRAME_TIMEOUT && is_black(display.picture(&window, &shot)?) {
        sleep(Duration::from_millis(50));
    }
    play(display, &window, actions, size)?;
    let picture = display.picture(&window, &shot);
    let printed = fs::read_to_string(&log)?;
    Ok(Capture {
        picture: Some(picture.with_context(|| format!("it printed:\n{printed}"))?),
        printed,
    })
}

/// The id of the program's window, or `None` if the program ends without one.
fn wait_for_window(display: &Display, program: &mut Child) -> Result<Option<String>> {
    let start = Instant::now();
    loop {
        let found = display.command("xdotool", &["search", "--onlyvisible", "--name", "."])?;
        if let Some(id) = String::from_utf8_lossy(&found.stdout).lines().next() {
            return Ok(Some(id.to_owned()));
        }
        if program.try_wait()?.is_some() {
            return Ok(None);
        }
        ensure!(
            start.elapsed() < OPEN_TIMEOUT,
            "it neither opens a window nor ends"
        );
        sleep(Duration::from_millis(50));
    }
}

/// Has xdotool give the window its size, and then play the actions in it.
fn play(display: &Display, window: &str, actions: &[String], size: Option<&str>) -> Result<()> {
    let mut args = vec!["windowfocus", window];
    if let Some((width, height)) = size.and_then(|size| size.split_once('x')) {
        args.extend(["windowsize", window, width.trim(), height.trim()]);
        args.extend(["sleep", "1"]);
    }
    args.extend(["sleep", "0.2"]);
    for action in actions {
        args.push(if action == "WINDOW" { window } else { action });
    }
    let played = display.command("xdotool", &args)?;
    ensure!(
        played.status.success(),
        "xdotool: {}",
        String::from_utf8_lossy(&played.stderr)
    );
    Ok(())
}

/// The actions for each start of the program.
fn runs(keys: &str) -> Result<Vec<Vec<String>>> {
    let lines: Vec<&str> = keys.lines().map(str::trim).collect();
    lines
        .split(|&line| line == "restart")
        .map(actions)
        .collect()
}

/// The arguments that have xdotool play these lines.
fn actions(lines: &[&str]) -> Result<Vec<String>> {
    let mut actions = String::new();
    for line in lines.iter().filter(|line| !line.starts_with("//")) {
        actions += &match *line.split_whitespace().collect::<Vec<_>>() {
            [] => continue,
            ["wait", seconds] => format!(" sleep {seconds}"),
            ["click", x, y] => format!(" mousemove --window WINDOW {x} {y} click --delay 0 1"),
            ["press", key] => format!(" key --delay 0 {}", keysym(key)),
            _ => bail!(
                "a stage takes `press KEY`, `click X Y`, `wait SECONDS` and `restart`, \
                 and not `{line}`"
            ),
        };
    }
    Ok(actions.split_whitespace().map(str::to_owned).collect())
}

/// X11's name for a key.
fn keysym(key: &str) -> &str {
    match key {
        "left" => "Left",
        "right" => "Right",
        "up" => "Up",
        "down" => "Down",
        "enter" => "Return",
        "escape" => "Escape",
        other => other,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_restart_divides_the_keys() {
        let runs = super::runs("press up\nrestart\nwait 1\nrestart\n").unwrap();
        let runs: Vec<String> = runs.iter().map(|args| args.join(" ")).collect();
        assert_eq!(runs, ["key --delay 0 Up", "sleep 1", ""]);
        assert_eq!(super::runs("").unwrap().len(), 1);
    }
}
