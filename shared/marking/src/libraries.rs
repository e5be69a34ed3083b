//! The libraries that a submission may use, found through Cargo's metadata and JSON messages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use course::cargo;
use course::game::Game;
use course::repo::Repo;

#[derive(Clone)]
pub struct Libraries {
    /// The files of each library, by the name that code uses.
    pub named: BTreeMap<String, Vec<PathBuf>>,
    /// Where those find their own dependencies, as `-L` takes them.
    search: BTreeSet<String>,
    /// When each of their files was written, as it was found.
    written: Vec<Option<SystemTime>>,
}

impl Libraries {
    /// Those of a game's last step, and those that our own libraries use in turn. So a project
    /// still builds if it does for itself what one of our libraries now does for the step.
    pub fn build(repo: &Repo, game: Game) -> Result<Libraries> {
        let last = game.last_step().name();
        let mut build = cargo::command(&repo.root);
        build.args(["build", "--quiet", "--message-format=json", "--package"]);
        // The step itself may be in mid-experiment. Only what it depends on matters here.
        let output = build.arg(&last).stdin(Stdio::null()).output();
        let output = output.context("cannot start cargo")?;
        let lines = String::from_utf8_lossy(&output.stdout);
        let messages: Vec<Value> = lines.lines().flat_map(serde_json::from_str).collect();

        let mut search = BTreeSet::new();
        for message in &messages {
            search.extend(texts(&message["linked_paths"]).map(str::to_owned));
            let files = texts(&message["filenames"]).filter(|_| is_library(message));
            let dirs = files.flat_map(|file| Path::new(file).parent());
            search.extend(dirs.map(|dir| format!("dependency={}", dir.display())));
        }

        let metadata = cargo::metadata(&repo.root)?;
        let mut named = BTreeMap::new();
        let mut users = vec![last.as_str()];
        let mut next = 0;
        while let Some(&user) = users.get(next) {
            next += 1;
            let packages = items(&metadata["packages"]).filter(|package| package["name"] == user);
            let dependencies = packages.flat_map(|package| items(&package["dependencies"]));
            for dependency in dependencies.filter(|dependency| dependency["kind"].is_null()) {
                let package = dependency["name"].as_str().unwrap_or_default();
                let is_it = |message: &&Value| is_library(message) && is_of(message, package);
                let Some(artifact) = messages.iter().rfind(is_it) else {
                    ensure!(
                        dependency["optional"] == true || !dependency["target"].is_null(),
                        "cannot build `{package}`, which the steps need:\n{}",
                        complaints(&messages, &output.stderr)
                    );
                    continue;
                };
                let name = dependency["rename"].as_str();
                let name = name.or(artifact["target"]["name"].as_str());
                let files = texts(&artifact["filenames"]).map(PathBuf::from).collect();
                let name = name.unwrap_or(package).replace('-', "_");
                named.entry(name).or_insert(files);
                if !users.contains(&package) {
                    users.push(package);
                }
            }
        }
        let written = written(&named);
        Ok(Libraries {
            named,
            search,
            written,
        })
    }

    /// The compiler blames the line that uses a library which has gone, or is half written.
    pub fn ensure_unchanged(&self) -> Result<()> {
        ensure!(
            written(&self.named) == self.written,
            "the course's libraries were rebuilt or removed meanwhile, perhaps by another Cargo. \
             Wait for that to end, and try again"
        );
        Ok(())
    }

    /// For `rustc`.
    pub fn flags(&self) -> Vec<String> {
        let mut flags: Vec<String> = self.search.iter().map(|dir| format!("-L{dir}")).collect();
        for (name, files) in &self.named {
            let flag = |file: &PathBuf| format!("--extern={name}={}", file.display());
            flags.extend(files.iter().map(flag));
        }
        flags
    }
}

fn written(named: &BTreeMap<String, Vec<PathBuf>>) -> Vec<Option<SystemTime>> {
    let time = |file: &PathBuf| file.metadata().and_then(|file| file.modified()).ok();
    named.values().flatten().map(time).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    items(list).flat_map(Value::as_str)
}

fn is_library(message: &Value) -> bool {
    let mut kinds = texts(&message["target"]["kind"]);
    message["reason"] == "compiler-artifact"
        && kinds.any(|kind| ["lib", "rlib", "proc-macro"].contains(&kind))
}

/// A package ID ends `#name@version`, or `/name#version` if its folder has its name.
fn is_of(message: &Value, package: &str) -> bool {
    let id = message["package_id"].as_str().unwrap_or_default();
    let (source, end) = id.rsplit_once('#').unwrap_or_default();
    match end.split_once('@') {
        Some((name, _)) => name == package,
        None => source.rsplit('/').next() == Some(package),
    }
}

fn complaints(messages: &[Value], stderr: &[u8]) -> String {
    let mut diagnostics = messages.iter().map(|message| &message["message"]);
    let first = diagnostics.find(|diagnostic| diagnostic["level"] == "error");
    let first = first.and_then(|error| error["rendered"].as_str());
    let said = String::from_utf8_lossy(stderr);
    format!("{}{}", first.unwrap_or_default(), said.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_that_has_gone_is_the_machines_fault() {
        let file = std::env::temp_dir().join(format!("libkit-{}.rlib", std::process::id()));
        std::fs::write(&file, "").unwrap();
        let named = BTreeMap::from([("kit".to_owned(), vec![file.clone()])]);
        let libraries = Libraries {
            written: written(&named),
            named,
            search: BTreeSet::new(),
        };
        libraries.ensure_unchanged().unwrap();
        std::fs::remove_file(file).unwrap();
        assert!(libraries.ensure_unchanged().is_err());
    }
}
