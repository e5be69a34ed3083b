//! Stages a changed copy of a package under `target`, so that its owner's files are never touched.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, TableLike, value};

use crate::cargo::MANIFEST;
use crate::folder::{self, Files};
use crate::repo::{Repo, Scratch};

const LOCK_FILE: &str = "Cargo.lock";
const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

/// A package that is a workspace by itself, and so can be built in any folder.
#[derive(Clone)]
pub struct PackageCopy {
    pub manifest: DocumentMut,
    /// Everything but the manifest.
    pub files: Files,
}

impl PackageCopy {
    /// A copy of the package in `dir`, with `files` as its contents. Those include its manifest.
    ///
    /// It gets the settings and the lock file of the workspace in `workspace`, which may be the
    /// same folder. A path dependency that is not among `files` leads back to the original.
    pub fn new(dir: &Path, workspace: &Path, mut files: Files) -> Result<PackageCopy> {
        let bytes = files.remove(MANIFEST).context("there is no Cargo.toml")?;
        let mut manifest: DocumentMut =
            String::from_utf8_lossy(&bytes).parse().context(MANIFEST)?;
        let dir = std::path::absolute(dir)?;
        let workspace = std::path::absolute(workspace)?;
        make_paths_absolute(&mut manifest, &dir, &files);
        if dir != workspace {
            let text = checker::check::read_text(&workspace.join(MANIFEST))?;
            let mut root: DocumentMut = text.parse()?;
            make_paths_absolute(&mut root, &workspace, &Files::new());
            for key in ["workspace", "profile", "patch"] {
                if let Some(table) = root.remove(key) {
                    manifest.insert(key, table);
                }
            }
        }
        let settings = manifest.entry("workspace").or_insert_with(toml_edit::table);
        if let Some(settings) = settings.as_table_like_mut() {
            for key in ["members", "default-members", "exclude"] {
                settings.remove(key);
            }
        }
        if let Ok(lock) = std::fs::read(workspace.join(LOCK_FILE)) {
            files.insert(LOCK_FILE.into(), lock);
        }
        Ok(PackageCopy { manifest, files })
    }

    /// Replaces the package's own copy of each of our libraries with the one in the checkout.
    pub fn use_our_libraries(&mut self, repo: &Repo) -> Result<()> {
        let root: DocumentMut = repo.read(MANIFEST)?.parse()?;
        let ours = root["workspace"]["dependencies"].as_table_like();
        let ours = ours.context("the course's Cargo.toml lists no dependencies")?;
        for_each_dependency(&mut self.manifest, |name, dependency| {
            let path = ours.get(name).and_then(path_of);
            let is_copy = path_of(dependency)
                .is_some_and(|path| Path::new(path).ends_with(Path::new("course").join(name)));
            if is_copy && let Some(path) = path {
                dependency["path"] = value(repo.path(path).display().to_string());
            }
        });
        Ok(())
    }

    /// Writes it into the scratch folder of this name, which is locked until the result is dropped.
    pub fn stage(&self, repo: &Repo, name: &str) -> Result<Scratch> {
        let scratch = repo.scratch(name)?;
        self.write(&scratch.dir)?;
        Ok(scratch)
    }

    /// Writes it into a folder that the caller has locked.
    pub fn write(&self, dir: &Path) -> Result<()> {
        let mut files = self.files.clone();
        files.insert(MANIFEST.into(), self.manifest.to_string().into());
        folder::sync(dir, &files)
    }
}

fn make_paths_absolute(manifest: &mut DocumentMut, dir: &Path, files: &Files) {
    for_each_dependency(manifest, |_, dependency| {
        if let Some(path) = path_of(dependency)
            && !files.contains_key(&format!("{path}/{MANIFEST}"))
        {
            dependency["path"] = value(dir.join(path).display().to_string());
        }
    });
}

fn path_of(dependency: &Item) -> Option<&str> {
    dependency.get("path")?.as_str()
}

/// Visits the dependencies of the package, of each target platform, of the workspace, and of
/// each `[patch]` table.
fn for_each_dependency(manifest: &mut DocumentMut, mut visit: impl FnMut(&str, &mut Item)) {
    let mut tables: Vec<&mut Item> = Vec::new();
    let is_dependencies =
        |(key, _): &(String, &mut Item)| DEPENDENCY_TABLES.contains(&key.as_str());
    for (key, item) in entries(manifest.as_item_mut()) {
        let candidates = match key.as_str() {
            "patch" => {
                tables.extend(entries(item).map(|(_, table)| table));
                continue;
            }
            "target" => entries(item).flat_map(|(_, it)| entries(it)).collect(),
            "workspace" => entries(item).collect(),
            _ => vec![(key, item)],
        };
        let found = candidates.into_iter().filter(is_dependencies);
        tables.extend(found.map(|(_, table)| table));
    }
    for (name, dependency) in tables.into_iter().flat_map(entries) {
        visit(&name, dependency);
    }
}

fn entries(table: &mut Item) -> impl Iterator<Item = (String, &mut Item)> {
    let entries = table.as_table_like_mut().into_iter();
    let entries = entries.flat_map(TableLike::iter_mut);
    entries.map(|(key, item)| (key.get().to_owned(), item))
}
