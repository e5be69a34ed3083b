//! The libraries that a submission may use, found through Cargo's metadata and JSON messages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};

use super::seal::Route;
use crate::browser_tools;
use crate::cargo::{self, Artifact, Compilation, Dependency, Metadata};
use crate::game::Game;
use crate::repo::Repo;
use crate::starter;
use crate::step::Step;

#[derive(Clone)]
pub struct Libraries {
    /// The files of each library, by the name that code uses.
    pub named: BTreeMap<String, Vec<PathBuf>>,
    /// Where those find their own dependencies, as `-L` takes them.
    search: BTreeSet<String>,
    /// Every library that was built for them, and every folder that the linker searches.
    pub files: Vec<PathBuf>,
    /// When each of their files was written, as it was found.
    written: Vec<Option<SystemTime>>,
}

impl Libraries {
    /// Builds the dependencies of all of a game's steps, or else those of the starter game.
    pub fn build(repo: &Repo, game: Option<Game>, route: Option<Route>) -> Result<Libraries> {
        let metadata = Metadata::of(&repo.root)?;
        let mut cargo = cargo::command(&repo.root);
        cargo.arg("build");
        if route == Some(Route::Wasm) {
            cargo = browser_tools::command(&repo.root, "build", "sealed");
        }
        // Build the last step, and any earlier one with a dependency that the later ones lack.
        let mut dependencies = BTreeMap::new();
        let packages = match game {
            Some(game) => game.steps().into_iter().map(Step::name).collect(),
            None => vec![starter::PACKAGE.to_owned()],
        };
        for package in packages.iter().rev() {
            let known = dependencies.len();
            dependencies.extend(dependencies_of(&metadata, package)?);
            if dependencies.len() > known {
                cargo.args(["--package", package]);
            }
        }
        // A step itself may not compile, if someone is changing it. Only its dependencies matter.
        Libraries::find(&cargo::build(&mut cargo)?, dependencies)
    }

    /// The dependencies of one step, as another build has built them.
    pub fn of_build(repo: &Repo, step: Step, compilation: &Compilation) -> Result<Libraries> {
        let metadata = Metadata::of(&repo.root)?;
        Libraries::find(compilation, dependencies_of(&metadata, &step.name())?)
    }

    fn find(compilation: &Compilation, dependencies: Dependencies) -> Result<Libraries> {
        let artifacts = compilation.artifacts.iter();
        let artifacts: Vec<&Artifact> = artifacts.filter(|it| it.is_library()).collect();

        let mut search = BTreeSet::from_iter(compilation.linked_paths.iter().cloned());
        let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let mut files: Vec<PathBuf> = files.cloned().collect();
        for dir in files.iter().filter_map(|file| file.parent()) {
            search.insert(format!("dependency={}", dir.display()));
        }
        for path in &compilation.linked_paths {
            files.push(
                path.split_once('=')
                    .map_or(&**path, |(_kind, dir)| dir)
                    .into(),
            );
        }

        let mut named = BTreeMap::new();
        for (package, dependency) in dependencies {
            let Some(artifact) = artifacts.iter().rfind(|it| it.package() == package) else {
                let error = compilation.first_error().map(|error| error.text.as_str());
                let error = error.unwrap_or_default();
                bail!("cannot build `{package}`, which the steps need:\n{error}");
            };
            let name = dependency.rename.as_ref().unwrap_or(&artifact.target.name);
            named.insert(name.replace('-', "_"), artifact.filenames.clone());
        }
        Ok(Libraries {
            written: written(&named),
            named,
            search,
            files,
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

/// By the names of their packages.
type Dependencies<'a> = BTreeMap<&'a String, &'a Dependency>;

fn dependencies_of<'a>(metadata: &'a Metadata, package: &str) -> Result<Dependencies<'a>> {
    let package = metadata.package(package).context("a step is missing")?;
    let normal = package.dependencies.iter().filter(|it| it.kind.is_none());
    Ok(normal.map(|it| (&it.name, it)).collect())
}

fn written(named: &BTreeMap<String, Vec<PathBuf>>) -> Vec<Option<SystemTime>> {
    let time = |file: &PathBuf| file.metadata().and_then(|file| file.modified()).ok();
    named.values().flatten().map(time).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_that_has_gone_is_the_machines_fault() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("libkit.rlib");
        std::fs::write(&file, "").unwrap();
        let named = BTreeMap::from([("kit".to_owned(), vec![file.clone()])]);
        let libraries = Libraries {
            written: written(&named),
            named,
            search: BTreeSet::new(),
            files: Vec::new(),
        };
        libraries.ensure_unchanged().unwrap();
        std::fs::remove_file(file).unwrap();
        assert!(libraries.ensure_unchanged().is_err());
    }
}
