//! Running Cargo. All that is known of its work comes from its JSON messages and its metadata.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::system;

const MESSAGES: [&str; 2] = ["--quiet", "--message-format=json"];

/// One error or warning, as the compiler prints it.
#[derive(Default)]
pub struct Diagnostic {
    pub is_error: bool,
    pub text: String,
    /// Its first line, less the word `warning` or `error`.
    pub summary: String,
    /// Such as `dead_code` or `E0502`.
    pub code: Option<String>,
    /// A file, as Cargo names it, and a line.
    pub place: Option<(String, usize)>,
}

pub struct Build {
    /// The programs made. There are none if the build failed.
    pub programs: Vec<PathBuf>,
    /// Those of them that run tests.
    pub tests: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Build {
    /// The program, or an error that quotes the compiler.
    pub fn program(&self) -> Result<&Path> {
        let error = self
            .diagnostics
            .iter()
            .find(|diagnostic| diagnostic.is_error);
        match (self.programs.first(), error) {
            (Some(program), _) => Ok(program),
            (None, Some(error)) => bail!("it does not compile:\n{}", error.text),
            (None, None) => bail!("the build made no program"),
        }
    }
}

/// `cargo`, to be run in a folder.
pub fn command(dir: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(dir);
    cargo
}

/// Runs a Cargo command that builds. A compiler error is a result; any other failure is an error.
pub fn build(cargo: &mut Command) -> Result<Build> {
    read_messages(
        cargo
            .args(MESSAGES)
            .output()
            .context("cannot start cargo")?,
    )
}

/// Like [`build`], but once `give_up` is set it stops Cargo and its compilers, and fails.
pub fn build_unless(cargo: &mut Command, give_up: &AtomicBool) -> Result<Build> {
    cargo
        .args(MESSAGES)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = system::spawn_family(cargo).context("cannot start cargo")?;
    let (family, (sender, ended)) = (child.id(), mpsc::channel());
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    loop {
        if let Ok(output) = ended.recv_timeout(Duration::from_millis(50)) {
            return read_messages(output?);
        } else if give_up.load(Ordering::Relaxed) {
            system::kill_family(family);
        }
    }
}

fn read_messages(output: Output) -> Result<Build> {
    let mut build = Build {
        programs: Vec::new(),
        tests: Vec::new(),
        diagnostics: Vec::new(),
    };
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let Ok(json) = serde_json::from_str::<Value>(line) else {
            continue;
        };
        let message = &json["message"];
        if let Some(program) = json["executable"].as_str() {
            build.programs.push(program.into());
            if json["profile"]["test"] == true {
                build.tests.push(program.into());
            }
        } else if let Some(text) = message["rendered"].as_str()
            && message["level"] != "failure-note"
        {
            let is_error = message["level"] == "error";
            build.diagnostics.push(Diagnostic {
                is_error,
                text: text.trim_end().to_owned(),
                summary: message["message"].as_str().unwrap_or(text).to_owned(),
                code: message["code"]["code"].as_str().map(str::to_owned),
                place: place(message),
            });
        }
    }
    if !output.status.success() {
        build.programs.clear();
        if !build
            .diagnostics
            .iter()
            .any(|diagnostic| diagnostic.is_error)
        {
            bail!(
                "cargo failed:\n{}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            );
        }
    }
    Ok(build)
}

fn place(message: &Value) -> Option<(String, usize)> {
    let mut spans = message["spans"].as_array()?.iter();
    let span = spans.find(|span| span["is_primary"] == true)?;
    let line = span["line_start"].as_u64()? as usize;
    Some((span["file_name"].as_str()?.to_owned(), line))
}

/// What `cargo metadata` says of the workspace whose manifest is in a folder, without its dependencies.
pub fn metadata(dir: &Path) -> Result<Value> {
    let mut cargo = command(dir);
    cargo.args([
        "metadata",
        "--no-deps",
        "--format-version=1",
        "--manifest-path=Cargo.toml",
    ]);
    let output = cargo.output().context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "Cargo cannot read {}. It says:\n\n{}",
        dir.join("Cargo.toml").display(),
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The folder that Cargo builds into, however it was set.
pub fn target_dir(dir: &Path) -> Result<PathBuf> {
    let metadata = metadata(dir)?;
    let target = metadata["target_directory"].as_str();
    Ok(target
        .context("Cargo's metadata names no target folder")?
        .into())
}
