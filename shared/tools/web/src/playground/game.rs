//! Builds the learner's game as WebAssembly, and keeps the latest builds for the page to fetch.

use std::path::Path;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use anyhow::Result;
use engine::diagnostic::Diagnostic;
use engine::repo::Repo;
use engine::{browser_tools, cargo};
use toml_edit::value;

use super::watchdog;
use crate::copy::Package;

/// The player knows a game by a step's name. The page adds each run's number to this one.
const NAME: &str = "your_step";
const PRINTING: &str = "shared/templates/page_print";
/// One for each tab that is likely to be open.
const MAX_BUILDS_KEPT: usize = 4;
const BUILD_TIMEOUT: Duration = Duration::from_secs(1200);

pub fn is_learners_game(file: &str) -> bool {
    file.starts_with(NAME)
}

#[derive(Default)]
pub struct Builds {
    /// With the text of the manifest that it was read from. Asking Cargo again would slow each run.
    package: Mutex<Option<(Vec<u8>, Package)>>,
    /// Each run's file, which a failed build does not have.
    done: Mutex<Vec<(String, Option<Vec<u8>>)>>,
    build_ended: Condvar,
}

impl Builds {
    /// Returns the diagnostics. The game is then there to [`wait_for`](Self::wait_for).
    pub fn build(&self, repo: &Repo, dir: &Path, run: u64) -> Result<Vec<Diagnostic>> {
        let (game, diagnostics) = match self.compile(repo, dir) {
            Ok((game, diagnostics)) => (game, Ok(diagnostics)),
            Err(why) => (None, Err(why)),
        };
        let mut done = self.done.lock().expect("no panic while held");
        done.insert(0, (format!("{NAME}{run}.wasm"), game));
        done.truncate(MAX_BUILDS_KEPT);
        self.build_ended.notify_all();
        diagnostics
    }

    /// The player asks before the build has ended, so that it gets itself ready meanwhile.
    pub fn wait_for(&self, file: &str) -> Option<Vec<u8>> {
        let done = self.done.lock().expect("no panic while held");
        let (done, _) = self
            .build_ended
            .wait_timeout_while(done, BUILD_TIMEOUT, |done| {
                !done.iter().any(|it| it.0 == file)
            })
            .ok()?;
        done.iter().find(|it| it.0 == file)?.1.clone()
    }

    fn compile(&self, repo: &Repo, dir: &Path) -> Result<(Option<Vec<u8>>, Vec<Diagnostic>)> {
        let mut known = self.package.lock().expect("no panic while held");
        let manifest = std::fs::read(dir.join("Cargo.toml"))?;
        let package = match known.take_if(|known| known.0 == manifest) {
            Some((_, package)) => package,
            None => Package::of(dir)?,
        };
        let package = &known.insert((manifest, package)).1;
        let mut copy = package.copy(repo)?;
        copy.manifest["dependencies"]["page_print"]["path"] =
            value(repo.path(PRINTING).display().to_string());
        // At the end, so that every line keeps its number.
        let printing = format!(
            "\n#[allow(unused)] #[macro_use] extern crate page_print;\n\
             #[allow(unused)] extern crate {} as page_kit;\n",
            package.kit
        );
        for root in ["src/main.rs", "src/lib.rs"] {
            copy.files
                .entry(root.into())
                .and_modify(|code| code.extend(printing.bytes()));
        }
        let copy = copy.stage(repo, "playground/copy")?;
        let mut cargo = browser_tools::command(&copy.dir, "build", "page");
        let build = cargo::build(cargo.arg("--target-dir").arg(repo.target()?))?;
        let game = match build.program() {
            Ok(program) => Some(watchdog::add_to(&std::fs::read(program)?)?),
            Err(_) => None,
        };
        Ok((game, build.diagnostics))
    }
}
