//! A started project: a learner's own folder, which needs nothing from the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use checker::check::MARKER;

use super::{Assignment, checks, readme};
use crate::cargo;
use crate::game::Game;
use crate::repo::{self, Repo};
use crate::step::{self, Files, Step};

/// Where `next` and `catch-up` put what they replace.
pub const BACKUPS: &str = "backups";

/// Our crates: the name that code uses, where each is in the checkout, and where in a project.
const CRATES: [(&str, &str, &str); 4] = [
    ("assets", "assets", "assets"),
    ("files", "shared/files", "course/files"),
    ("kit", "shared/kit", "course/kit"),
    ("checker", "shared/checker", "course/checker"),
];

const TEST: &str = r#"//! Plays each scene in `checks` on your game, and says which rules hold.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Asked for again as it runs, in case the project has moved since it was built.
    let built = env!("CARGO_BIN_EXE_PACKAGE");
    let game = std::env::var_os("CARGO_BIN_EXE_PACKAGE").unwrap_or(built.into());
    checker::cargo_test(&PathBuf::from(game))
}
"#;

pub struct Project {
    pub dir: PathBuf,
    pub step: Step,
}

impl Project {
    /// Makes a project in a folder that is new or empty.
    pub fn start(repo: &Repo, assignment: &Assignment, with_gaps: bool, dir: &Path) -> Result<()> {
        let is_free = fs::read_dir(dir).map_or(!dir.exists(), |mut all| all.next().is_none());
        ensure!(
            is_free,
            "{} is there already, and `start` overwrites nothing. Name a new folder",
            dir.display()
        );
        for members in ["steps", "shared"] {
            ensure!(
                !is_within(dir, &repo.path(members)),
                "a project inside `{members}` would become part of the course. Put it somewhere \
                 else, such as ../my_game"
            );
        }
        let mut files = scaffolding(repo, assignment.game)?;
        files.extend(task_files(repo, assignment, with_gaps)?);
        files.extend(assignment.starting_code(repo, with_gaps)?);
        write_all(dir, &files)?;
        // Drops from the lock file what only the course needs. If it cannot, the first build does.
        let mut prune = cargo::command(&repo.root);
        prune.args(["update", "--workspace", "--offline", "--manifest-path"]);
        let _ = prune
            .arg(std::path::absolute(dir.join("Cargo.toml"))?)
            .output();
        Ok(())
    }

    pub fn open(repo: &Repo, dir: &Path) -> Result<Project> {
        ensure!(dir.is_dir(), "there is no folder {}", dir.display());
        let name = checker::check::read_text(&dir.join(MARKER))
            .ok()
            .with_context(|| {
                format!(
                    "{} is not a project that `cargo course start` made: it has no {MARKER}",
                    dir.display()
                )
            })?;
        let step = Step::named(repo, name.trim()).context(MARKER)?;
        let dir = dir.to_owned();
        Ok(Project { dir, step })
    }

    /// Moves some files and folders into a new folder under `backups`, which it returns, and
    /// writes `files` in their place.
    pub fn replace(&self, what: &str, old: &[&str], files: &Files) -> Result<PathBuf> {
        let backups = self.dir.join(BACKUPS);
        let name = |copy| match copy {
            1 => format!("step{}_{what}", self.step.number),
            _ => format!("step{}_{what}_{copy}", self.step.number),
        };
        let backup = (1..)
            .map(|copy| backups.join(name(copy)))
            .find(|path| !path.exists());
        let backup = backup.expect("the numbers never end");
        fs::create_dir_all(&backup).with_context(|| format!("cannot make {}", backup.display()))?;
        for name in old.iter().filter(|name| self.dir.join(name).exists()) {
            fs::rename(self.dir.join(name), backup.join(name)).with_context(|| {
                format!(
                    "cannot move {name} to {}; is it open somewhere?",
                    backup.display()
                )
            })?;
        }
        write_all(&self.dir, files)?;
        Ok(backup)
    }
}

pub fn write_all(dir: &Path, files: &Files) -> Result<()> {
    files
        .iter()
        .try_for_each(|(path, bytes)| repo::write(&dir.join(path), bytes))
}

/// Whether `path`, which need not exist yet, is `folder` or is somewhere inside it.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|part| part.canonicalize().ok());
    real.zip(folder.canonicalize().ok())
        .is_some_and(|(real, folder)| real.starts_with(folder))
}

/// What changes from one step to the next: the README, the checks and the marker.
pub fn task_files(repo: &Repo, assignment: &Assignment, with_gaps: bool) -> Result<Files> {
    let mut files = within(checker::check::FOLDER, checks::files(&assignment.checks)?);
    files.insert(
        "README.md".into(),
        readme::write(repo, assignment, with_gaps)?.into(),
    );
    files.insert(
        MARKER.into(),
        format!("{}\n", assignment.step.name()).into(),
    );
    Ok(files)
}

fn within(folder: &str, files: Files) -> Files {
    let moved = files
        .into_iter()
        .map(|(path, bytes)| (format!("{folder}/{path}"), bytes));
    moved.collect()
}

fn package(game: Game) -> String {
    format!("my_{}", game.name())
}

/// What is the same for every step of a game.
fn scaffolding(repo: &Repo, game: Game) -> Result<Files> {
    let mut files = assets(repo, game)?;
    for (_, from, to) in &CRATES[1..] {
        files.extend(within(to, library(repo, from)?));
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        files.insert(format!("course/{licence}"), repo.read(licence)?.into());
    }
    files.insert("Cargo.toml".into(), manifest(repo, game)?.into());
    files.insert("Cargo.lock".into(), repo.read("Cargo.lock")?.into());
    files.insert(
        "tests/checks.rs".into(),
        TEST.replace("PACKAGE", &package(game)).into(),
    );
    files.insert(".gitignore".into(), "target/\n".into());
    Ok(files)
}

/// One of our crates, without its tests.
fn library(repo: &Repo, folder: &str) -> Result<Files> {
    let mut files = within("src", step::read_program(&repo.path(folder).join("src"))?);
    let manifest = repo.read(&format!("{folder}/Cargo.toml"))?;
    let is_needed = |table: &str| !table.contains("dev-dependencies") && table != "[[test]]";
    files.insert("Cargo.toml".into(), tables(&manifest, is_needed).into());
    Ok(files)
}

/// The assets crate, with one game's files.
pub fn assets(repo: &Repo, game: Game) -> Result<Files> {
    let (name, title) = (game.name(), game.title());
    let mut files = library(repo, "assets")?;
    files.retain(|path, _| path == "Cargo.toml" || *path == format!("src/{name}.rs"));
    let lib = format!("//! The files that {title} is made with.\n\npub mod {name};\n");
    files.insert("src/lib.rs".into(), lib.into());
    files.extend(within(
        name,
        step::read_program(&repo.path("assets").join(name))?,
    ));
    Ok(within("assets", files))
}

/// The tables of a manifest whose headings are wanted, each with the comments above it.
fn tables(manifest: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    let (mut text, mut comments, mut keep) = (String::new(), String::new(), false);
    for line in manifest.split_inclusive('\n') {
        if line.starts_with('[') {
            keep = is_wanted(line.trim());
        }
        comments += line;
        if !line.starts_with('#') {
            text += if keep { &comments } else { "" };
            comments.clear();
        }
    }
    text
}

/// The lines of a manifest's `[dependencies]`.
pub fn dependencies(manifest: &str) -> Vec<String> {
    let table = tables(manifest, |table| table.ends_with("[dependencies]"));
    let lines = table
        .lines()
        .filter(|line| line.contains('=') && !line.starts_with('#'));
    lines.map(|line| line.trim().to_owned()).collect()
}

/// A project has from the start all that its game's last step uses, so `next` never edits it.
pub fn game_dependencies(repo: &Repo, game: Game) -> Result<(Step, Vec<String>)> {
    let last = game.last_step();
    let manifest = repo.read(&format!("{}/Cargo.toml", last.folder()))?;
    Ok((last, dependencies(&manifest)))
}

fn manifest(repo: &Repo, game: Game) -> Result<String> {
    let mut shared = String::new();
    let is_shared =
        |table: &str| table.starts_with("[workspace.") || table.starts_with("[profile.dev");
    for line in tables(&repo.read("Cargo.toml")?, is_shared).lines() {
        let ours = CRATES
            .iter()
            .find(|(name, ..)| line.starts_with(&format!("{name} =")));
        if let Some((_, from, to)) = ours {
            shared += &(line.replace(&format!("\"{from}\""), &format!("\"{to}\"")) + "\n");
        } else if !line.contains("path =") && !line.starts_with("insta =") {
            shared += &format!("{line}\n");
        }
    }
    Ok(format!(
        "[package]\nname = \"{}\"\nversion.workspace = true\nedition.workspace = true\n\
         rust-version.workspace = true\npublish = false\n\n\
         [dependencies]\n{}\n\n[dev-dependencies]\nchecker.workspace = true\n\n\
         [[test]]\nname = \"checks\"\nharness = false\n\n[lints]\nworkspace = true\n\n\
         # The rest is shared with the crates in `assets` and `course`.\n\
         [workspace]\nresolver = \"3\"\n\n{shared}",
        package(game),
        game_dependencies(repo, game)?.1.join("\n"),
    ))
}
