//! Runs Cargo. All that is known of its work comes from its JSON messages and its metadata.

mod messages;
mod metadata;

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item};

use crate::process;
pub use messages::{Artifact, Compilation};
pub use metadata::{Dependency, Metadata, Package};

pub const MANIFEST: &str = "Cargo.toml";
/// The variable that tells insta where the course is. A learner's own tests must not inherit it.
pub const SNAPSHOT_ROOT: &str = "INSTA_WORKSPACE_ROOT";
const JSON_MESSAGES: [&str; 2] = ["--quiet", "--message-format=json"];
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// `cargo`, to be run in a folder.
pub fn command(dir: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(dir);
    cargo
}

/// Gives `rustc` these flags, in place of any that the user's settings have.
pub fn set_rustflags(cargo: &mut Command, flags: &[String]) {
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
}

/// The name of the binary whose source is `src/main.rs`. A package may have others, in `src/bin`.
pub fn main_binary(manifest: &DocumentMut) -> &str {
    let binaries = manifest.get("bin").and_then(Item::as_array_of_tables);
    let mut binaries = binaries.into_iter().flatten();
    let declared =
        binaries.find(|bin| bin.get("path").and_then(Item::as_str) == Some("src/main.rs"));
    let name = match declared {
        Some(binary) => binary.get("name"),
        None => manifest.get("package").and_then(|it| it.get("name")),
    };
    name.and_then(Item::as_str).unwrap_or_default()
}

/// Runs a Cargo command that builds. A compile error is a result; any other failure is an error.
pub fn build(cargo: &mut Command) -> Result<Compilation> {
    let output = cargo.args(JSON_MESSAGES).output();
    Compilation::read(&output.context("cannot start cargo")?)
}

/// Like [`build`], but once `cancel` is set it stops Cargo and its compilers, and fails.
pub fn build_unless(cargo: &mut Command, cancel: &AtomicBool) -> Result<Compilation> {
    cargo.args(JSON_MESSAGES).stdin(Stdio::null());
    cargo.stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = process::spawn_group(cargo).context("cannot start cargo")?;
    let group = child.id();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    loop {
        if let Ok(output) = receiver.recv_timeout(POLL_INTERVAL) {
            return Compilation::read(&output?);
        }
        if cancel.load(Ordering::Relaxed) {
            process::kill_group(group);
        }
    }
}
