//! Building a project so that its game can be checked.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, value};

use super::project::{Project, is_within};
use super::scaffold::{MANIFEST, OURS, Scaffold};
use crate::cargo;
use crate::repo::{self, Repo, Scratch};
use crate::step::Files;

/// The folder in which to run Cargo, and the folder that it is to build into.
pub struct Site {
    pub dir: PathBuf,
    target: PathBuf,
    _copy: Option<Scratch>,
}

impl Site {
    /// The project's own folder, so that nothing is built twice, where that can be trusted.
    ///
    /// Otherwise it is a copy that uses the checkout's libraries. A project's own may be too old to
    /// speak the checker's protocol. And in a shared build folder, Cargo can take one learner's
    /// `my_game` for another's.
    pub fn of(repo: &Repo, project: &Project) -> Result<Site> {
        let target = cargo::target_dir(&project.dir).context("`cargo run` will not work there")?;
        let (scaffold, mut files) = (project.scaffold(repo)?, project.files()?);
        let mut libraries = scaffold.libraries.iter();
        if libraries.all(|(path, ours)| files.get(path) == Some(ours))
            && is_within(&target, &project.dir)
        {
            return Ok(Site {
                dir: project.dir.clone(),
                target,
                _copy: None,
            });
        }

        let manifest =
            manifest_of_copy(repo, &scaffold, &files, &std::path::absolute(&project.dir)?)?;
        files.extend(scaffold.updates(repo, &files)?);
        files.retain(|path, _| !Path::new(path).starts_with(OURS));
        files.insert(MANIFEST.into(), manifest.to_string().into());
        files.insert("Cargo.lock".into(), repo.read("Cargo.lock")?.into());
        let copy = repo.scratch("project")?;
        make_same(&copy.dir, &files)?;
        Ok(Site {
            dir: copy.dir.clone(),
            // Wherever macroquad has been built already.
            target: if target.is_dir() {
                target
            } else {
                repo.target()?
            },
            _copy: Some(copy),
        })
    }

    /// `cargo build`, to which more can be added.
    pub fn command(&self) -> std::process::Command {
        let mut cargo = cargo::command(&self.dir);
        cargo.arg("build").arg("--target-dir").arg(&self.target);
        cargo
    }
}

/// Every path in it but that of the assets leads back to the checkout, or to the project.
fn manifest_of_copy(
    repo: &Repo,
    scaffold: &Scaffold,
    files: &Files,
    project: &Path,
) -> Result<DocumentMut> {
    let mut manifest = scaffold.manifest_for(files)?;
    let workspace = manifest["workspace"].as_table_like_mut();
    workspace
        .context("Cargo.toml has no [workspace]")?
        .remove("members");
    let repoint = |table: &mut Item| {
        for (name, entry) in table
            .as_table_like_mut()
            .into_iter()
            .flat_map(|it| it.iter_mut())
        {
            let origin = scaffold
                .origins
                .iter()
                .find(|origin| name == origin.0.as_str());
            let place = match (entry.get("path").and_then(Item::as_str), origin) {
                (None | Some("assets"), _) => continue,
                (_, Some((_, folder))) => repo.path(folder),
                (Some(path), None) => project.join(path),
            };
            entry["path"] = value(place.display().to_string());
        }
    };
    repoint(&mut manifest["workspace"]["dependencies"]);
    repoint(&mut manifest["dependencies"]);
    repoint(&mut manifest["dev-dependencies"]);
    Ok(manifest)
}

/// Writes only what differs, so that Cargo rebuilds only that.
pub fn make_same(dir: &Path, files: &Files) -> Result<()> {
    for stale in repo::files_under(dir)
        .iter()
        .filter(|path| !files.contains_key(*path))
    {
        fs::remove_file(dir.join(stale))?;
    }
    for (path, bytes) in files {
        if fs::read(dir.join(path)).ok().as_ref() != Some(bytes) {
            repo::write(&dir.join(path), bytes)?;
        }
    }
    Ok(())
}
