//! Finds what the compiler and its linker need, once the environment has been taken from them.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The folders of an installation that hold its programs and libraries.
const PARTS: [&str; 5] = ["bin", "lib", "lib32", "lib64", "libexec"];
/// Nix and Guix keep every package in one of these.
const STORES: [&str; 2] = ["/nix/store", "/gnu/store"];

pub struct Toolchain {
    /// The compiler itself, and not rustup's stand-in, which reads the user's settings.
    pub rustc: PathBuf,
    /// What it and the linker must be able to read on Linux.
    pub files: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Toolchain {
    /// The toolchain that a `rustc` command stands for, in a folder.
    pub fn of(rustc: &Path, dir: &Path) -> Result<Toolchain> {
        let mut command = Command::new(rustc);
        let output = command.current_dir(dir).arg("--print=sysroot").output();
        let output = output.with_context(|| format!("cannot start {}", rustc.display()))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "rustc fails: {errors}");
        let sysroot = PathBuf::from(String::from_utf8(output.stdout)?.trim_end());

        let mut installations = vec![sysroot.clone(), "/".into(), "/usr".into()];
        let mut variables = Vec::new();
        if cfg!(windows) {
            variables.extend(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        } else {
            let mut path = vec![PathBuf::from("/usr/bin"), "/bin".into()];
            if let Some(bin) = linkers_folder() {
                installations.extend(bin.parent().map(Path::to_owned));
                path.insert(0, bin);
            }
            variables.push(("PATH", env::join_paths(path)?));
        }
        let parts = |root: &PathBuf| PARTS.map(|part| root.join(part));
        let mut files: Vec<PathBuf> = installations.iter().flat_map(parts).collect();
        files.extend(STORES.map(PathBuf::from));
        Ok(Toolchain {
            rustc: sysroot.join(format!("bin/rustc{EXE_SUFFIX}")),
            files,
            variables,
        })
    }
}

/// Where the `cc` on the user's `PATH` really is.
fn linkers_folder() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let cc = env::split_paths(&path).find_map(|dir| dir.join("cc").canonicalize().ok())?;
    cc.parent().map(Path::to_owned)
}
