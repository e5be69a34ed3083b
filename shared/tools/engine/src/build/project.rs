//! Builds a learner's own project with Cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use checker::check::{self, LIBRARIES};
use checker::freshness::{self, Freshness};
use toml_edit::DocumentMut;

use super::copy::PackageCopy;
use super::{Build, Builder, Program, TempFolder, TestBuild, has_a_test};
use crate::cargo::{self, Compilation, MANIFEST, Metadata};
use crate::folder;
use crate::hash::hash;
use crate::project::{Project, id};
use crate::repo::{Repo, Scratch};

/// Where a package is built.
#[derive(Clone)]
pub struct Location {
    /// The package's folder, as a full path.
    dir: PathBuf,
    /// Cargo's build folder.
    target: PathBuf,
    /// The project, if a copy of it must be built.
    copy_of: Option<Project>,
}

impl Location {
    /// Any package, where it stands.
    pub fn in_place(dir: &Path) -> Result<Location> {
        let metadata = Metadata::of(dir).context("`cargo run` will not work there")?;
        Ok(Location {
            dir: folder::full_path(dir)?,
            target: metadata.target_directory,
            copy_of: None,
        })
    }

    /// The project's own folder where that can be trusted, so that nothing is built twice.
    ///
    /// Otherwise it is a copy that uses the checkout's libraries. A project's own may be too old to
    /// speak the checker's protocol. And in a shared build folder, Cargo can take one project's
    /// libraries for another's.
    pub fn of(repo: &Repo, project: &Project) -> Result<Location> {
        let mut location = Location::in_place(&project.dir)?;
        let is_shared = !folder::is_within(&location.target, &project.dir);
        if is_shared || !project.has_current_libraries(repo)? {
            location.copy_of = Some(project.clone());
            // The copy is built wherever macroquad has been built already.
            if !location.target.is_dir() {
                location.target = repo.target()?;
            }
        }
        Ok(location)
    }
}

pub struct CargoBuilder<'a> {
    pub repo: &'a Repo,
    pub location: &'a Location,
    /// If there is a flag, setting it stops the build. If not, Ctrl-C does.
    pub cancel: Option<&'a AtomicBool>,
}

impl Builder for CargoBuilder<'_> {
    fn build(&self) -> Result<Build> {
        let copy = self.stage_copy()?;
        let dir = copy.as_ref().map_or(&self.location.dir, |copy| &copy.dir);
        let freshness = self.freshness(dir)?;
        let mut compilation = self.cargo(dir, &["build"])?;
        let mut build = Build::default();
        if compilation.succeeded {
            let built = compilation.program()?;
            freshness.after_build(built)?;
            build.inputs = freshness::inputs_of(built);
            build.program = Some(self.keep(built)?);
            if copy.is_some() {
                build.kept = self.keep_libraries(&mut compilation, dir)?;
            }
        }
        build.inputs.extend(compilation.local_manifests());
        let places = compilation.diagnostics.iter().flat_map(|it| &it.place);
        build.inputs.extend(places.map(|(file, _)| dir.join(file)));
        for input in &mut build.inputs {
            if let Ok(within_copy) = input.strip_prefix(dir) {
                *input = self.location.dir.join(within_copy);
            }
        }
        build.diagnostics = std::mem::take(&mut compilation.diagnostics);
        build.compilation = compilation;
        Ok(build)
    }

    fn build_tests(&self) -> Result<Option<TestBuild>> {
        let project = &self.location.dir;
        let source = folder::read_except(&project.join("src"), &["bin"]);
        let mut tests = folder::read_except(&project.join("tests"), &[]);
        tests.retain(|path, bytes| has_a_test(path, bytes) && !path.contains('/'));
        if tests.is_empty() && !source.iter().any(|(path, bytes)| has_a_test(path, bytes)) {
            return Ok(None);
        }
        // With the game's own profile, its libraries are not built again.
        let mut words = vec!["test", "--no-run", "--profile=dev"];
        if source.contains_key("lib.rs") {
            words.push("--lib");
        }
        for file in tests.keys() {
            words.extend(["--test", file.trim_end_matches(".rs")]);
        }
        let copy = self.stage_copy()?;
        let dir = copy.as_ref().map_or(project, |copy| &copy.dir);
        let _freshness = self.freshness_of_tests(dir)?;
        let compilation = self.cargo(dir, &words)?;
        let programs = compilation.tests().map(|program| self.keep(program));
        Ok(Some(TestBuild {
            programs: programs.collect::<Result<_>>()?,
            diagnostics: compilation.diagnostics,
            dir: project.clone(),
            ..TestBuild::default()
        }))
    }
}

impl CargoBuilder<'_> {
    /// Writes the copy to build, if one is needed. It is locked until the result is dropped.
    fn stage_copy(&self) -> Result<Option<Scratch>> {
        let Some(project) = &self.location.copy_of else {
            return Ok(None);
        };
        let mut files = project.files();
        files.extend(project.scaffold(self.repo)?.updates(&files)?);
        files.retain(|path, _| !Path::new(path).starts_with(LIBRARIES));
        id::remove_from(&mut files)?;
        let mut copy = PackageCopy::new(&project.dir, &project.dir, files)?;
        copy.use_our_libraries(self.repo)?;
        let lock = self.repo.read("Cargo.lock")?;
        copy.files.insert("Cargo.lock".into(), lock.into());
        copy.stage(self.repo, "project").map(Some)
    }

    /// Runs Cargo on the game, and on no other binary of its package.
    fn cargo(&self, dir: &Path, words: &[&str]) -> Result<Compilation> {
        let manifest = check::read_text(&dir.join(MANIFEST))?;
        let manifest: DocumentMut = manifest.parse().context(MANIFEST)?;
        let mut cargo = cargo::command(dir);
        cargo
            .args(words)
            .args(["--bin", cargo::main_binary(&manifest)]);
        cargo.arg("--target-dir").arg(&self.location.target);
        cargo.env_remove(cargo::SNAPSHOT_ROOT);
        match self.cancel {
            Some(cancel) => cargo::build_unless(&mut cargo, cancel),
            None => cargo::build(&mut cargo),
        }
    }

    /// Cargo lists no inputs for a test, so every file that could be one is taken to have changed.
    fn freshness_of_tests(&self, dir: &Path) -> Result<Freshness> {
        let record = self.record_path(&dir.join("tests"))?;
        Freshness::before_build(&record, files_in(dir, &["src", "tests"]), &[])
    }

    fn freshness(&self, dir: &Path) -> Result<Freshness> {
        let libraries = [
            dir.join(LIBRARIES),
            self.repo.path("shared"),
            self.repo.path("assets"),
        ];
        let sources = files_in(dir, &["src", "assets"]);
        Freshness::before_build(&self.record_path(dir)?, sources, &libraries)
    }

    fn record_path(&self, dir: &Path) -> Result<PathBuf> {
        let file = format!("course/inputs/{:016x}.txt", hash(dir));
        Ok(self.repo.target()?.join(file))
    }

    /// Every copy is built in one place, so the next project's libraries, such as its assets, would
    /// replace this one's while they are still in use.
    fn keep_libraries(&self, compilation: &mut Compilation, dir: &Path) -> Result<Vec<Program>> {
        let artifacts = compilation.artifacts.iter_mut();
        let own = artifacts.filter(|it| it.is_library() && it.manifest_path.starts_with(dir));
        let mut all = Vec::new();
        for file in own.flat_map(|library| &mut library.filenames) {
            let kept = self.keep(file)?;
            *file = kept.path().to_owned();
            all.push(kept);
        }
        Ok(all)
    }

    /// Puts a file that was built where the next build will not replace it.
    fn keep(&self, built: &Path) -> Result<Program> {
        let folder = TempFolder::new(&self.repo.target()?.join("course/programs"))?;
        let kept = folder.0.join(built.file_name().unwrap_or_default());
        // A link is quicker, but Windows would not let the next build replace a running program.
        if cfg!(windows) || fs::hard_link(built, &kept).is_err() {
            fs::copy(built, &kept).with_context(|| format!("cannot write {}", kept.display()))?;
        }
        Ok(folder.into_program(kept))
    }
}

fn files_in(dir: &Path, folders: &[&str]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for name in folders {
        let folder = dir.join(name);
        paths.extend(
            folder::files_under(&folder)
                .iter()
                .map(|it| folder.join(it)),
        );
    }
    paths
}
