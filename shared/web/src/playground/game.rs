//! The learner's game, built for the page.

use std::path::Path;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use anyhow::Result;
use course::assignment::building::make_same;
use course::cargo::{self, Diagnostic};
use course::repo::Repo;
use toml_edit::value;

use super::watchdog;
use crate::copy::Package;
use crate::wasm;

/// The player knows a game by a step's name. The page puts a number of its own for each run after this.
const NAME: &str = "your_step";
const PRINTING: &str = "shared/page_print";
/// One for each tab that is likely to be open.
const MOST_KEPT: usize = 4;
const LONGEST_BUILD: Duration = Duration::from_secs(1200);

pub fn is_yours(file: &str) -> bool {
    file.starts_with(NAME)
}

#[derive(Default)]
pub struct Builds {
    /// With the text of the manifest that it was read from. Asking Cargo again would slow each run.
    package: Mutex<Option<(Vec<u8>, Package)>>,
    /// Each run's file, which a failed build does not have.
    done: Mutex<Vec<(String, Option<Vec<u8>>)>>,
    one_more: Condvar,
}

impl Builds {
    /// Returns what the compiler said. The game is then there to [`wait_for`](Self::wait_for).
    pub fn build(&self, repo: &Repo, dir: &Path, run: u64) -> Result<Vec<Diagnostic>> {
        let (game, said) = match self.compile(repo, dir) {
            Ok((game, said)) => (game, Ok(said)),
            Err(why) => (None, Err(why)),
        };
        let mut done = self.done.lock().expect("no panic while held");
        done.insert(0, (format!("{NAME}{run}.wasm"), game));
        done.truncate(MOST_KEPT);
        self.one_more.notify_all();
        said
    }

    /// The player asks before the build has ended, so that it gets itself ready meanwhile.
    pub fn wait_for(&self, file: &str) -> Option<Vec<u8>> {
        let done = self.done.lock().expect("no panic while held");
        let (done, _) = self
            .one_more
            .wait_timeout_while(done, LONGEST_BUILD, |done| {
                !done.iter().any(|it| it.0 == file)
            })
            .ok()?;
        done.iter().find(|it| it.0 == file)?.1.clone()
    }

    fn compile(&self, repo: &Repo, dir: &Path) -> Result<(Option<Vec<u8>>, Vec<Diagnostic>)> {
        let (mut known, manifest) = (
            self.package.lock().expect("no panic while held"),
            std::fs::read(dir.join("Cargo.toml"))?,
        );
        let package = match known.take_if(|known| known.0 == manifest) {
            Some((_, package)) => package,
            None => {
                let mut package = Package::of(repo, dir)?;
                package.manifest["dependencies"]["page_print"]["path"] =
                    value(repo.path(PRINTING).display().to_string());
                package
            }
        };
        let package = &known.insert((manifest, package)).1;
        let mut files = package.files(dir)?;
        // At the end, so that every line keeps its number.
        let printing = format!(
            "\n#[allow(unused)] #[macro_use] extern crate page_print;\n#[allow(unused)] extern crate {} as page_kit;\n",
            package.kit
        );
        for root in ["src/main.rs", "src/lib.rs"] {
            files
                .entry(root.into())
                .and_modify(|code| code.extend(printing.bytes()));
        }
        let copy = repo.scratch("playground/copy")?;
        make_same(&copy.dir, &files)?;
        let build = cargo::build(
            wasm::command(&copy.dir, "build", "page")
                .arg("--target-dir")
                .arg(repo.target()?),
        )?;
        let game = build
            .programs
            .first()
            .map(|program| watchdog::add_to(&std::fs::read(program)?));
        Ok((game.transpose()?, build.diagnostics))
    }
}
