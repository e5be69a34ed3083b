//! What a project holds whatever its step: our libraries, the game's assets and a manifest.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use crate::code::Source;
use crate::game::Game;
use crate::repo::Repo;
use crate::step::{self, Files};

/// In a project, the folder of our crates.
pub const OURS: &str = "course";
/// Says where the course was, for `cargo course` typed inside the project.
pub const HOME: &str = "course/home.txt";
pub const MANIFEST: &str = "Cargo.toml";
const CONFIG: &str = ".cargo/config.toml";
const ASSETS: &str = "assets";
const LAUNCHER: (&str, &str) = ("shared/launcher", "course/launcher");

const TEST: &str = r#"//! Plays each scene in `checks` on your game, and says which rules hold.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Asked for again as it runs, in case the project has moved since it was built.
    let built = env!("CARGO_BIN_EXE_PACKAGE");
    let game = std::env::var_os("CARGO_BIN_EXE_PACKAGE").unwrap_or(built.into());
    // The shape of the board, the fields that may be rounded differently, and the messages.
    let profile = PROFILE;
    checker::cargo_test(&PathBuf::from(game), &profile)
}
"#;

const PACKAGE: &str = r#"[package]
name = ""
version.workspace = true
edition.workspace = true
rust-version.workspace = true
publish = false

[dependencies]

[dev-dependencies]
checker.workspace = true

[[test]]
name = "checks"
harness = false

[lints]
workspace = true

# The rest is shared with our crates in this folder.
[workspace]
resolver = "3"
members = ["course/launcher"]
"#;

pub struct Scaffold {
    /// The crates under `course`. The learner leaves them alone, so they can be replaced.
    pub libraries: Files,
    /// The assets crate, which the learner may change.
    assets: Files,
    manifest: DocumentMut,
    /// What the checker is told of the game, as Rust.
    profile: String,
    /// Each of our libraries: the name that code uses, and its folder in the checkout.
    pub origins: Vec<(String, String)>,
}

impl Scaffold {
    /// A project has from the start all that its game's last step uses.
    pub fn of(repo: &Repo, game: Game) -> Result<Scaffold> {
        let mut scaffold = Scaffold::of_own(
            repo,
            &game.last_step().folder(),
            &format!("my_{}", game.name()),
        )?;
        scaffold.assets = assets(repo, game)?;
        scaffold.profile = format!(
            "checker::Profile::new(checker::Shape::{:?}, &{:?})",
            game.shape, game.tolerances
        );
        for openings in &game.messages {
            scaffold.profile += &format!("\n        .message(&{openings:?})");
        }
        Ok(scaffold)
    }

    /// For a package of this name, which has the dependencies of the one in `folder` and no assets crate.
    pub fn of_own(repo: &Repo, folder: &str, package: &str) -> Result<Scaffold> {
        let mut manifest: DocumentMut = PACKAGE.parse()?;
        manifest["package"]["name"] = value(package);
        add_missing(
            &mut manifest["dependencies"],
            &read_manifest(repo, folder)?["dependencies"],
        );
        let mut scaffold = Scaffold {
            libraries: Files::new(),
            assets: Files::new(),
            manifest,
            profile: "checker::Profile::default()".into(),
            origins: Vec::new(),
        };
        scaffold.add_libraries(repo)?;
        Ok(scaffold)
    }

    /// Follows the path dependencies, and gives the manifest the workspace's settings for them.
    fn add_libraries(&mut self, repo: &Repo) -> Result<()> {
        let mut root = read_manifest(repo, ".")?;
        let (mut waiting, mut needed) = (dependency_names(&self.manifest), BTreeSet::new());
        while let Some(name) = waiting.pop() {
            let entry = root["workspace"]["dependencies"]
                .get_mut(&name)
                .filter(|it| !it.is_none());
            let path = entry.and_then(|entry| entry.as_table_like_mut()?.get_mut("path"));
            if let (true, Some(path)) = (needed.insert(name.clone()), path) {
                let from = path.as_str().context("a `path` should be text")?.to_owned();
                let (files, manifest) = library(repo, &from)?;
                waiting.extend(dependency_names(&manifest));
                if name != ASSETS {
                    *path = value(format!("{OURS}/{name}"));
                    self.libraries
                        .extend(within(&format!("{OURS}/{name}"), files));
                    self.origins.push((name, from));
                }
            }
        }
        self.libraries
            .extend(within(LAUNCHER.1, library(repo, LAUNCHER.0)?.0));
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            self.libraries
                .insert(format!("{OURS}/{licence}"), repo.read(licence)?.into());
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
        let mut files = self.updates(repo, &Files::new())?;
        files.insert("Cargo.lock".into(), repo.read("Cargo.lock")?.into());
        files.insert(
            ".gitignore".into(),
            format!("target/\n/site/\n/site.zip\n{HOME}\n").into(),
        );
        Ok(files)
    }

    /// The files to write so that a project that holds `theirs` has today's libraries. Whatever
    /// the learner has added to the manifest or changed in the assets is kept.
    pub fn updates(&self, repo: &Repo, theirs: &Files) -> Result<Files> {
        let manifest = self.manifest_for(theirs)?;
        let package = manifest["package"]["name"].as_str().unwrap_or_default();
        let mut config = parse(theirs, CONFIG)?;
        let alias = config.get("alias").and_then(|alias| alias.get("course"));
        if alias.is_none() {
            config.entry("alias").or_insert_with(toml_edit::table)["course"] =
                value("run --quiet --package course_launcher --");
        }
        let mut files = self.libraries.clone();
        files.insert(
            "tests/checks.rs".into(),
            TEST.replace("PACKAGE", package)
                .replace("PROFILE", &self.profile)
                .into(),
        );
        files.insert(MANIFEST.into(), manifest.to_string().into());
        files.insert(CONFIG.into(), config.to_string().into());
        files.insert(HOME.into(), format!("{}\n", repo.root.display()).into());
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

    /// Their manifest, with whatever it lacks of ours.
    pub fn manifest_for(&self, theirs: &Files) -> Result<DocumentMut> {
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

/// The assets crate, with one game's files.
pub fn assets(repo: &Repo, game: Game) -> Result<Files> {
    let (name, title) = (game.name(), game.title());
    let mut files = library(repo, ASSETS)?.0;
    files.retain(|path, _| path == MANIFEST || *path == format!("src/{name}.rs"));
    let mut lib = format!("//! The files that {title} is made with.\n");
    if files.len() > 1 {
        lib += &format!("\npub mod {name};\n");
        files.extend(within(
            name,
            step::read_program(&repo.path(ASSETS).join(name))?,
        ));
    }
    files.insert("src/lib.rs".into(), lib.into());
    Ok(within(ASSETS, files))
}

/// One of our crates, without its tests, and its manifest.
fn library(repo: &Repo, folder: &str) -> Result<(Files, DocumentMut)> {
    let mut manifest = read_manifest(repo, folder)?;
    manifest.remove("dev-dependencies");
    manifest.remove("test");
    let mut files = within("src", step::read_program(&repo.path(folder).join("src"))?);
    files.insert(MANIFEST.into(), manifest.to_string().into());
    Ok((files, manifest))
}

fn read_manifest(repo: &Repo, folder: &str) -> Result<DocumentMut> {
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
    for (key, item) in ours.iter().filter(|_| !ours.is_dotted()) {
        match theirs.get_mut(key) {
            Some(theirs) => add_missing(theirs, item),
            None => drop(theirs.insert(key, item.clone())),
        }
    }
}

/// Their file, and after it each of our items that it has none of the name of.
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

pub fn within(folder: &str, files: Files) -> Files {
    let moved = files
        .into_iter()
        .map(|(path, bytes)| (format!("{folder}/{path}"), bytes));
    moved.collect()
}
