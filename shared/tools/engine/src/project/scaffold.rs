//! What a project holds whatever its step: our libraries, the game's assets and a manifest.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use checker::check::LIBRARIES;
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::id::{self, CONFIG};
use crate::cargo::{self, MANIFEST};
use crate::code::Source;
use crate::folder::{self, Files, within};
use crate::game::Game;
use crate::repo::Repo;
use crate::starter;

pub const CHECKS_TEST: &str = "tests/checks.rs";
const ASSETS: &str = "assets";
const LAUNCHER_TEMPLATE: &str = "shared/templates/launcher";
pub const LAUNCHER: &str = "course/launcher";

/// `tests/checks.rs`, with `PACKAGE` and `PROFILE` to fill in.
const TEST_TEMPLATE: &str = include_str!("../../../../templates/project/checks.rs.in");
const MANIFEST_TEMPLATE: &str = include_str!("../../../../templates/project/Cargo.toml.in");

pub struct Scaffold {
    /// The crates under `course`. The learner leaves them alone, so they can be replaced.
    pub libraries: Files,
    /// The assets crate, which the learner may change.
    assets: Files,
    manifest: DocumentMut,
    /// What the checker is told of the game, as Rust.
    profile: String,
    /// The name of each of our libraries, which is also its folder under `course`.
    library_names: Vec<String>,
}

impl Scaffold {
    /// A project has from the start all that any step of its game uses. With no game, it has what
    /// the starter game uses.
    pub fn of(repo: &Repo, game: Option<Game>) -> Result<Scaffold> {
        let mut scaffold = Scaffold::of_own(repo, &package_folders(game), &package_name(game))?;
        scaffold.assets = assets(repo, game)?;
        let Some(game) = game else {
            return Ok(scaffold);
        };
        let profile = game.profile();
        scaffold.profile = format!(
            "checker::Profile::new(checker::Shape::{:?}, &{:?})",
            game.shape, profile.tolerances
        );
        for openings in &profile.messages {
            scaffold.profile += &format!("\n        .message(&{openings:?})");
        }
        Ok(scaffold)
    }

    /// For a package of this name, with the dependencies of those in `folders` and no assets crate.
    pub fn of_own(repo: &Repo, folders: &[String], package: &str) -> Result<Scaffold> {
        let mut manifest: DocumentMut = MANIFEST_TEMPLATE.parse()?;
        manifest["package"]["name"] = value(package);
        for folder in folders {
            add_missing(
                &mut manifest["dependencies"],
                &read_manifest(repo, folder)?["dependencies"],
            );
        }
        let mut scaffold = Scaffold {
            libraries: Files::new(),
            assets: Files::new(),
            manifest,
            profile: "checker::Profile::default()".into(),
            library_names: Vec::new(),
        };
        scaffold.add_libraries(repo)?;
        Ok(scaffold)
    }

    /// Follows the path dependencies, and gives the manifest the workspace's settings for them.
    fn add_libraries(&mut self, repo: &Repo) -> Result<()> {
        let mut root = read_manifest(repo, ".")?;
        let mut waiting = dependency_names(&self.manifest);
        let mut needed = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if !needed.insert(name.clone()) {
                continue;
            }
            let entry = root["workspace"]["dependencies"]
                .get_mut(&name)
                .filter(|it| !it.is_none());
            let path = entry.and_then(|entry| entry.as_table_like_mut()?.get_mut("path"));
            if let Some(path) = path {
                let from = path.as_str().context("a `path` should be text")?.to_owned();
                let (files, manifest) = library(repo, &from)?;
                waiting.extend(dependency_names(&manifest));
                if name != ASSETS {
                    *path = value(format!("{LIBRARIES}/{name}"));
                    self.libraries
                        .extend(within(&format!("{LIBRARIES}/{name}"), files));
                    self.library_names.push(name);
                }
            }
        }
        self.libraries.extend(launcher(repo)?);
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            self.libraries
                .insert(format!("{LIBRARIES}/{licence}"), repo.read(licence)?.into());
        }

        table(&mut root["workspace"]["dependencies"])?.retain(|name, _| needed.contains(name));
        table(&mut root["workspace"])?.retain(|_, item| item.is_table());
        table(&mut root["profile"])?.retain(|name, _| name == "dev");
        if let Some(packages) = root["profile"]["dev"]["package"].as_table_mut() {
            let is_here = |package: &str| needed.iter().any(|name| package.ends_with(name));
            packages.retain(|package, _| package == "*" || is_here(package));
        }
        // Its own heading is in the template, so only the tables under it are printed.
        table(&mut root["workspace"])?.set_implicit(true);
        self.manifest = format!("{}{root}", self.manifest).parse()?;
        Ok(())
    }

    /// Every file of it, for a new project.
    pub fn files(&self, repo: &Repo) -> Result<Files> {
        let mut files = self.updates(&Files::new())?;
        id::add_to(&mut files, cargo::main_binary(&self.manifest))?;
        files.insert("Cargo.lock".into(), repo.read("Cargo.lock")?.into());
        files.insert(
            ".gitignore".into(),
            "target/\n/backups/\n/site/\n/site.zip\n/program.zip\n".into(),
        );
        Ok(files)
    }

    /// The files to write so that a project that holds `theirs` has today's libraries. Whatever
    /// the learner has added to the manifest or changed in the assets is kept.
    pub fn updates(&self, theirs: &Files) -> Result<Files> {
        let manifest = self.manifest_for(theirs)?;
        let mut config = parse(theirs, CONFIG)?;
        let alias = config.get("alias").and_then(|alias| alias.get("course"));
        if alias.is_none() {
            config.entry("alias").or_insert_with(toml_edit::table)["course"] =
                value("run --quiet --package course_launcher --");
        }
        let mut files = self.replaceable_files(theirs)?;
        files.insert(MANIFEST.into(), manifest.to_string().into());
        files.insert(CONFIG.into(), config.to_string().into());
        for (path, ours) in &self.assets {
            let merged = match theirs.get(path) {
                None => ours.clone(),
                Some(theirs) if path.ends_with(".rs") => with_missing_items(path, theirs, ours),
                Some(theirs) => theirs.clone(),
            };
            files.insert(path.clone(), merged);
        }
        files.retain(|path, bytes| theirs.get(path) != Some(bytes));
        Ok(files)
    }

    /// The files that are ours alone: the libraries, and the test that runs the checks.
    pub fn replaceable_files(&self, theirs: &Files) -> Result<Files> {
        let binary = cargo::main_binary(&self.manifest_for(theirs)?).to_owned();
        let test = folder::clean(TEST_TEMPLATE).replace("PACKAGE", &binary);
        let mut files = self.libraries.clone();
        files.insert(
            CHECKS_TEST.into(),
            test.replace("PROFILE", &self.profile).into(),
        );
        Ok(files)
    }

    /// Whether a path is inside one of our libraries, and is not a file of today's version.
    pub fn is_obsolete(&self, path: &str) -> bool {
        let mut names = self.library_names.iter();
        names.any(|name| path.starts_with(&format!("{LIBRARIES}/{name}/")))
            && !self.libraries.contains_key(path)
    }

    /// Their manifest, with whatever it lacks of ours.
    fn manifest_for(&self, theirs: &Files) -> Result<DocumentMut> {
        if !theirs.contains_key(MANIFEST) {
            return Ok(self.manifest.clone());
        }
        let mut manifest = parse(theirs, MANIFEST)?;
        for name in ["dependencies", "workspace"] {
            let theirs = manifest.entry(name).or_insert_with(toml_edit::table);
            add_missing(theirs, &self.manifest[name]);
        }
        Ok(manifest)
    }
}

/// What `start` calls a project's package.
pub fn package_name(game: Option<Game>) -> String {
    format!("my_{}", game.map_or("game", Game::name))
}

/// The folders of our packages whose dependencies a project has.
pub(super) fn package_folders(game: Option<Game>) -> Vec<String> {
    match game {
        Some(game) => game.steps().iter().map(|step| step.folder()).collect(),
        None => vec![starter::FOLDER.into()],
    }
}

/// The assets crate, with one game's files. The starter game has only the files, and no crate.
pub fn assets(repo: &Repo, game: Option<Game>) -> Result<Files> {
    let Some(game) = game else {
        let mut files = starter::files(repo)?;
        files.retain(|path, _| path.starts_with(ASSETS));
        return Ok(files);
    };
    let name = game.name();
    let title = game.title();
    let mut files = library(repo, ASSETS)?.0;
    files.retain(|path, _| path == MANIFEST || *path == format!("src/{name}.rs"));
    let mut lib = format!("//! The files that {title} is made with.\n");
    if files.len() > 1 {
        lib += &format!("\npub mod {name};\n");
        files.extend(within(
            name,
            folder::read_program(&repo.path(ASSETS).join(name))?,
        ));
    }
    files.insert("src/lib.rs".into(), lib.into());
    Ok(within(ASSETS, files))
}

/// The crate that passes `cargo course` on to the course.
pub(super) fn launcher(repo: &Repo) -> Result<Files> {
    Ok(within(LAUNCHER, library(repo, LAUNCHER_TEMPLATE)?.0))
}

/// One of our crates, without its tests, and its manifest.
fn library(repo: &Repo, folder: &str) -> Result<(Files, DocumentMut)> {
    let mut manifest = read_manifest(repo, folder)?;
    manifest.remove("dev-dependencies");
    manifest.remove("test");
    let mut files = within("src", folder::read_program(&repo.path(folder).join("src"))?);
    files.insert(MANIFEST.into(), manifest.to_string().into());
    Ok((files, manifest))
}

pub(super) fn read_manifest(repo: &Repo, folder: &str) -> Result<DocumentMut> {
    let path = format!("{folder}/{MANIFEST}");
    repo.read(&path)?.parse().context(path)
}

fn parse(files: &Files, path: &str) -> Result<DocumentMut> {
    let bytes = files.get(path).map_or(&[][..], Vec::as_slice);
    String::from_utf8_lossy(bytes)
        .parse()
        .context(path.to_owned())
}

fn table(item: &mut Item) -> Result<&mut Table> {
    item.as_table_mut()
        .context("the course's Cargo.toml lacks a table")
}

/// The names of the dependencies that a package's own code can use.
pub(super) fn normal_dependencies(mut manifest: DocumentMut) -> Vec<String> {
    manifest.remove("dev-dependencies");
    dependency_names(&manifest)
}

/// On every target, and for tests too.
fn dependency_names(manifest: &DocumentMut) -> Vec<String> {
    let targets = manifest.get("target").and_then(Item::as_table_like);
    let targets = targets
        .into_iter()
        .flat_map(TableLike::iter)
        .map(|(_, item)| item);
    let tables = targets
        .chain([manifest.as_item()])
        .flat_map(|item| [item.get("dependencies"), item.get("dev-dependencies")]);
    let entries = tables
        .flatten()
        .filter_map(Item::as_table_like)
        .flat_map(TableLike::iter);
    entries.map(|(name, _)| name.to_owned()).collect()
}

/// Copies the keys that `theirs` lacks, at any depth. A dependency that they have is left as it is.
fn add_missing(theirs: &mut Item, ours: &Item) {
    let (Some(theirs), Some(ours)) = (theirs.as_table_like_mut(), ours.as_table()) else {
        return;
    };
    if ours.is_dotted() {
        return;
    }
    for (key, item) in ours {
        match theirs.get_mut(key) {
            Some(theirs) => add_missing(theirs, item),
            None => {
                theirs.insert(key, item.clone());
            }
        }
    }
}

/// Their file, followed by each of our items whose name it lacks.
fn with_missing_items(path: &str, theirs: &[u8], ours: &[u8]) -> Vec<u8> {
    let parse = |bytes| Source::parse(path, &String::from_utf8_lossy(bytes));
    let mut merged = theirs.to_vec();
    if let (Ok(theirs), Ok(ours)) = (parse(theirs), parse(ours)) {
        for piece in &ours.pieces {
            if !theirs.pieces.iter().any(|theirs| theirs.name == piece.name) {
                merged
                    .extend(format!("\n{}\n", ours.lines[piece.lines.clone()].join("\n")).bytes());
            }
        }
    }
    merged
}
