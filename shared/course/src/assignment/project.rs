//! A started project: a learner's own folder, which needs nothing from the checkout.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use checker::check::{self, FOLDER, MARKER, ORDER};

pub use super::scaffold::assets;
use super::scaffold::{self, MANIFEST, Scaffold, within};
pub use super::staging::write_all;
use super::staging::{Staging, UNFINISHED};
use super::{Assignment, checks, game_of, readme};
use crate::cargo;
use crate::repo::{self, Repo};
use crate::step::{self, Files, OWN_PROJECT, Step};

/// Where `next` and `catch-up` put what they replace.
pub const BACKUPS: &str = "backups";
/// Names the files in `checks` that were handed out, so that the learner's own can be told apart.
const GIVEN: &str = "course/given.txt";

#[derive(Clone)]
pub struct Project {
    pub dir: PathBuf,
    pub step: Step,
}

impl Project {
    /// Makes a project with this code, in a folder that is new or empty.
    pub fn start(
        repo: &Repo,
        assignment: &Assignment,
        with_gaps: bool,
        code: Files,
        dir: &Path,
    ) -> Result<Project> {
        let mut files = Scaffold::of(repo, assignment.game)?.files(repo)?;
        files.extend(task_files(repo, assignment, with_gaps)?);
        files.extend(code);
        create(repo, dir, &files)?;
        Ok(Project {
            dir: dir.to_owned(),
            step: assignment.step,
        })
    }

    pub fn open(repo: &Repo, dir: &Path) -> Result<Project> {
        ensure!(dir.is_dir(), "there is no folder {}", dir.display());
        ensure!(
            dir.join(MARKER).exists() || !is_on_your_own(dir),
            "{} is a project of \"On your own\", which has no task or checks. For our code at a \
             checkpoint, in a new folder, type `cargo course start stage3 NEW --checkpoint 2`, \
             with your own numbers",
            dir.display()
        );
        let name = check::read_text(&dir.join(MARKER)).ok().with_context(|| {
            format!(
                "{} is not a project that `cargo course start` made: it has no {MARKER}",
                dir.display()
            )
        })?;
        let step = Step::named(repo, name.trim()).context(MARKER)?;
        // From inside `src`, `..` would mean another folder once `src` had moved to the backups.
        let full = repo::full_path(dir)?;
        let is_below =
            std::env::current_dir().is_ok_and(|here| here != full && here.starts_with(&full));
        Ok(Project {
            dir: if is_below { full } else { dir.to_owned() },
            step,
        })
    }

    /// The project that the current folder is in, as a path from there.
    pub fn around() -> Option<PathBuf> {
        let here = std::env::current_dir().ok()?;
        let up = here
            .ancestors()
            .position(|dir| dir.join(scaffold::OURS).join("kit").is_dir())?;
        Some(if up == 0 {
            ".".into()
        } else {
            std::iter::repeat_n("..", up).collect()
        })
    }

    /// Whether a folder holds a game of the learner's own, which has no step to build.
    pub fn is_own(dir: &Path) -> bool {
        !dir.join(MARKER).is_file() && dir.join(MANIFEST).is_file()
    }

    pub fn scaffold(&self, repo: &Repo) -> Result<Scaffold> {
        Scaffold::of(repo, game_of(self.step)?)
    }

    /// All but its backups and what tools put there.
    pub fn files(&self) -> Result<Files> {
        let mut files = Files::new();
        for path in repo::files_under(&self.dir) {
            if !path.starts_with(&format!("{BACKUPS}/")) && !path.contains(UNFINISHED) {
                // An editor's lock may be a link that leads nowhere, and its draft may be gone by now.
                if let Ok(bytes) = fs::read(self.dir.join(&path)) {
                    step::add_file(&mut files, &path, bytes);
                }
            }
        }
        Ok(files)
    }

    /// Goes on to an assignment. The learner's own scenes, and the rules that they have set aside,
    /// come too. `code`, if there is any, replaces theirs. Returns the backup.
    pub fn move_on(
        &mut self,
        repo: &Repo,
        assignment: &Assignment,
        with_gaps: bool,
        code: Files,
    ) -> Result<PathBuf> {
        let mut files = task_files(repo, assignment, with_gaps)?;
        let theirs = self.files()?;
        let text = |path: &str| theirs.get(path).map(|bytes| String::from_utf8_lossy(bytes));
        let order = format!("{FOLDER}/{ORDER}");
        let rules = text(&order).unwrap_or_default();
        let given = text(GIVEN).unwrap_or(rules.clone());
        for (path, bytes) in &theirs {
            let name = path
                .strip_prefix(&format!("{FOLDER}/"))
                .and_then(|file| file.split('.').next());
            if name.is_some_and(|name| {
                !given
                    .lines()
                    .any(|line| line.trim_matches(['-', ' ']) == name)
            }) {
                files.entry(path.clone()).or_insert(bytes.clone());
            }
        }
        for name in rules
            .lines()
            .filter_map(|line| line.trim().strip_prefix('-'))
        {
            if files.contains_key(&format!("{FOLDER}/{}.scene", name.trim())) {
                files
                    .entry(order.clone())
                    .or_default()
                    .extend(format!("-{name}\n").bytes());
            }
        }
        let folders = if code.is_empty() {
            &[FOLDER][..]
        } else {
            &[FOLDER, "src"]
        };
        files.extend(code);
        let backup = self.replace(repo, "task", folders, files)?;
        self.step = assignment.step;
        Ok(backup)
    }

    /// Backs up `src`, and puts this code there. Returns the backup.
    pub fn catch_up(&self, repo: &Repo, code: Files) -> Result<PathBuf> {
        self.replace(repo, "code", &["src"], code)
    }

    /// Gives it today's libraries, if it has others. Returns the backup, if one was needed.
    pub fn update(&self, repo: &Repo) -> Result<Option<PathBuf>> {
        let updates = self.scaffold(repo)?.updates(repo, &self.files()?)?;
        if updates.keys().any(|path| path != scaffold::HOME) {
            return self.replace(repo, "libraries", &[], Files::new()).map(Some);
        }
        write_all(&self.dir, &updates).map(|()| None)
    }

    /// Writes `files`, and today's libraries, since our code and checks may need them. What they
    /// replace, and the whole of each of `folders`, moves to a new folder under `backups`.
    fn replace(
        &self,
        repo: &Repo,
        what: &str,
        folders: &[&str],
        mut files: Files,
    ) -> Result<PathBuf> {
        let (scaffold, theirs) = (self.scaffold(repo)?, self.files()?);
        files.extend(scaffold.updates(repo, &theirs)?);
        let is_stale = |path: &&String| {
            let mut libraries = scaffold.origins.iter();
            libraries.any(|(name, _)| path.starts_with(&format!("{}/{name}/", scaffold::OURS)))
                && !scaffold.libraries.contains_key(*path)
        };
        let mut places: BTreeSet<&str> = folders.iter().copied().collect();
        for path in files.keys().chain(theirs.keys().filter(is_stale)) {
            if !folders
                .iter()
                .any(|folder| Path::new(path).starts_with(folder))
            {
                places.insert(path);
            }
        }

        let backup = self.new_backup(what);
        let mut staging = Staging::new(&self.dir, what, &files)?;
        for place in places {
            let (old, new) = (self.dir.join(place), staging.dir.join(place));
            if old.symlink_metadata().is_ok() {
                staging.rename(&old, &backup.join(place))?;
            }
            if new.exists() {
                staging.rename(&new, &old)?;
            }
        }
        staging.finish().map(|()| backup)
    }

    fn new_backup(&self, what: &str) -> PathBuf {
        let name = |copy| match copy {
            1 => format!("step{}_{what}", self.step.number),
            _ => format!("step{}_{what}_{copy}", self.step.number),
        };
        let mut places = (1..).map(|copy| self.dir.join(BACKUPS).join(name(copy)));
        places
            .find(|path| !path.exists())
            .expect("the numbers never end")
    }
}

/// Makes a folder that is new or empty into a project of these files.
pub fn create(repo: &Repo, dir: &Path, files: &Files) -> Result<()> {
    let is_ours = |entry: fs::DirEntry| entry.file_name().to_string_lossy().ends_with(UNFINISHED);
    let is_free = fs::read_dir(dir).map_or(!dir.exists(), |all| all.flatten().all(is_ours));
    ensure!(
        is_free,
        "{} is there already, and this command overwrites nothing. Name a new folder",
        dir.display()
    );
    for members in ["steps", "shared"] {
        ensure!(
            !is_within(dir, &repo.path(members)),
            "a project inside `{members}` would become part of the course. Put it somewhere \
             else, such as ../my_game"
        );
    }
    let dir = std::path::absolute(dir)?;
    let nearest = dir
        .ancestors()
        .find(|part| part.exists())
        .context("there is no such drive")?;
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    let mut staging = Staging::new(nearest, &name, files)?;

    // Drops from the lock file what only the course needs. If it cannot, the first build does.
    let mut prune = cargo::command(&repo.root);
    prune.args(["update", "--workspace", "--offline", "--manifest-path"]);
    let pruned = prune.arg(staging.dir.join(MANIFEST)).output();
    if !pruned.is_ok_and(|output| output.status.success()) {
        repo::write(&staging.dir.join("Cargo.lock"), &files["Cargo.lock"])?;
    }

    if nearest == dir {
        // A terminal may be in the empty folder, so it must stay the same folder.
        for entry in fs::read_dir(&staging.dir)?.collect::<Result<Vec<_>, _>>()? {
            staging.rename(&entry.path(), &dir.join(entry.file_name()))?;
        }
    } else {
        staging.rename(&staging.dir.clone(), &dir)?;
    }
    staging.finish()
}

/// Whether `path`, which need not exist yet, is `folder` or is somewhere inside it.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|part| part.canonicalize().ok());
    real.zip(folder.canonicalize().ok())
        .is_some_and(|(real, folder)| real.starts_with(folder))
}

/// What changes from one step to the next: the README, the checks and the marker.
fn task_files(repo: &Repo, assignment: &Assignment, with_gaps: bool) -> Result<Files> {
    let checks = checks::files(&assignment.checks)?;
    let given: BTreeSet<&str> = checks
        .keys()
        .filter_map(|file| file.split('.').next())
        .collect();
    let given: String = given.into_iter().map(|name| format!("{name}\n")).collect();
    let mut files = within(FOLDER, checks);
    files.insert(GIVEN.into(), given.into());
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

/// Whether a folder holds the project that "On your own" has the reader make.
fn is_on_your_own(dir: &Path) -> bool {
    let name = format!("name = \"{OWN_PROJECT}\"");
    fs::read_to_string(dir.join("Cargo.toml")).is_ok_and(|text| text.contains(&name))
}
