//! The output of `cargo metadata`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    /// The folder that Cargo builds into, however it was set.
    pub target_directory: PathBuf,
    /// The dependency graph. `--no-deps` leaves it out.
    resolve: Option<Graph>,
}

#[derive(Deserialize)]
struct Graph {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    kind: Option<String>,
}

#[derive(Deserialize)]
pub struct Package {
    id: String,
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    /// An SPDX expression, such as `MIT OR Apache-2.0`.
    pub license: Option<String>,
    /// From the package's folder.
    pub license_file: Option<PathBuf>,
    /// Its registry or git repository. A path dependency has none.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

impl Package {
    pub fn dir(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    fn is_proc_macro(&self) -> bool {
        self.targets.iter().any(|it| it.kind == ["proc-macro"])
    }
}

#[derive(Deserialize)]
pub struct Dependency {
    /// The name of its package.
    pub name: String,
    /// The name that the manifest gives it, if that is another.
    pub rename: Option<String>,
    /// `dev` or `build`. A normal dependency has none.
    pub kind: Option<String>,
}

impl Metadata {
    /// The workspace whose manifest is in a folder, without its dependencies' packages.
    pub fn of(dir: &Path) -> Result<Metadata> {
        Metadata::read(super::command(dir), &["--no-deps"])
    }

    /// Runs `metadata` with these flags, in the folder that `cargo` is set to run in.
    pub fn read(mut cargo: Command, flags: &[&str]) -> Result<Metadata> {
        cargo.args([
            "metadata",
            "--format-version=1",
            "--manifest-path=Cargo.toml",
        ]);
        let output = cargo.args(flags).output().context("cannot start cargo")?;
        let dir = cargo.get_current_dir().unwrap_or(Path::new("."));
        ensure!(
            output.status.success(),
            "Cargo cannot read {}. It says:\n\n{}",
            dir.join("Cargo.toml").display(),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }

    /// The libraries that are linked into the packages of these names. That leaves out what only
    /// tests, build scripts and macros use.
    pub fn linked_into(&self, names: &[String]) -> Vec<&Package> {
        let nodes = self.resolve.as_ref().map_or(&[][..], |graph| &graph.nodes);
        let mut waiting: Vec<&Package> = names.iter().filter_map(|it| self.package(it)).collect();
        let mut linked = BTreeSet::new();
        while let Some(package) = waiting.pop() {
            let node = nodes.iter().filter(|node| node.id == package.id);
            for edge in node.flat_map(|node| &node.deps) {
                if edge.dep_kinds.iter().any(|it| it.kind.is_none())
                    && let Some(library) = self.packages.iter().find(|it| it.id == edge.pkg)
                    && !library.is_proc_macro()
                    && linked.insert(&library.id)
                {
                    waiting.push(library);
                }
            }
        }
        let packages = self.packages.iter();
        packages.filter(|it| linked.contains(&it.id)).collect()
    }
}
