//! The messages of `cargo build --message-format=json`.

use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use crate::diagnostic::{self, Diagnostic, Level};

/// All that Cargo reported of one build.
#[derive(Default)]
pub struct Compilation {
    pub succeeded: bool,
    pub artifacts: Vec<Artifact>,
    /// The folders that build scripts ask the linker to search, as `-L` takes them.
    pub linked_paths: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    #[serde(rename = "compiler-message")]
    Diagnostic {
        message: Diagnostic,
    },
    BuildScriptExecuted {
        linked_paths: Vec<String>,
    },
    #[serde(other)]
    Other,
}

/// A library or a program that is built.
#[derive(Deserialize)]
pub struct Artifact {
    package_id: String,
    pub manifest_path: PathBuf,
    pub target: Target,
    profile: Profile,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Profile {
    test: bool,
}

impl Artifact {
    pub fn is_library(&self) -> bool {
        let mut kinds = self.target.kind.iter();
        kinds.any(|kind| ["lib", "rlib", "proc-macro"].contains(&kind.as_str()))
    }

    /// A package ID ends `#name@version`, or `/name#version` if its folder has its name.
    pub fn package(&self) -> &str {
        let (source, end) = self.package_id.rsplit_once('#').unwrap_or_default();
        match end.split_once('@') {
            Some((name, _)) => name,
            None => source.rsplit('/').next().unwrap_or_default(),
        }
    }
}

impl Compilation {
    /// It is an error if Cargo failed for any reason but a compile error.
    pub fn read(output: &Output) -> Result<Compilation> {
        let mut compilation = Compilation {
            succeeded: output.status.success(),
            ..Compilation::default()
        };
        let lines = String::from_utf8_lossy(&output.stdout);
        // A procedural macro may print lines of its own, which are not JSON.
        for message in lines.lines().flat_map(serde_json::from_str) {
            match message {
                Message::CompilerArtifact(artifact) => compilation.artifacts.push(artifact),
                Message::Diagnostic { message } if message.level != Level::Other => {
                    compilation.diagnostics.push(message);
                }
                Message::BuildScriptExecuted { linked_paths } => {
                    compilation.linked_paths.extend(linked_paths);
                }
                _ => {}
            }
        }
        ensure!(
            compilation.succeeded || compilation.first_error().is_some(),
            "cargo failed:\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(compilation)
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        diagnostic::first_error(&self.diagnostics)
    }

    /// The first program that was built, or an error that quotes the compiler.
    pub fn program(&self) -> Result<&Path> {
        if let Some(error) = self.first_error().filter(|_| !self.succeeded) {
            bail!("it does not compile:\n{}", error.text);
        }
        let mut artifacts = self.artifacts.iter();
        match artifacts.find_map(|artifact| artifact.executable.as_deref()) {
            Some(program) => Ok(program),
            None => bail!("the build made no program"),
        }
    }

    /// The manifest of each package that was built from a folder, and not from a registry.
    pub fn local_manifests(&self) -> impl Iterator<Item = PathBuf> {
        let artifacts = self.artifacts.iter();
        let local = artifacts.filter(|it| it.package_id.starts_with("path+"));
        local.map(|artifact| artifact.manifest_path.clone())
    }

    /// The programs that run tests.
    pub fn tests(&self) -> impl Iterator<Item = &Path> {
        let tests = self.artifacts.iter().filter(|it| it.profile.test);
        tests.filter_map(|artifact| artifact.executable.as_deref())
    }
}
