//! Seals work that is being marked, so that it can reach nothing outside itself.
//!
//! A sealed program's path is a link to a *runner*, which starts the real program beside it. So
//! whoever has that path cannot run the work unsealed. The runner is `tools/seal_linux` where that
//! works, and otherwise `tools/seal_wasm`. On either route, [`scan`] reads the code for attempts to
//! get out, and [`audit`] checks what the compiler has read.

mod audit;
mod scan;
mod toolchain;
mod wasm_tests;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fmt, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use checker::process::{self, Limits};

use super::TempFolder;
use super::invoke::{self, Compiled, Crate, Kind};
use crate::repo::Repo;
use crate::{browser_tools, cargo, folder};
use toolchain::Toolchain;

/// Set this to `wasm` to take that route on Linux too.
const ROUTE_VAR: &str = "GRID_GAMES_SEAL";
/// The runners look for a file of their own name with this extension.
const SEALED: &str = "sealed";
const WASM_FLAGS: [&str; 6] = [
    // Without this, the interpreter would be too slow for the limits on time.
    "-Copt-level=1",
    "-Cdebug-assertions=on",
    "-Coverflow-checks=on",
    "-Cstrip=symbols",
    // macroquad calls functions that only a page can supply.
    "-Clink-arg=--allow-undefined",
    // As large as on Linux.
    "-Clink-arg=-zstack-size=8388608",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// A native program, and its compiler, under Landlock and seccomp.
    Linux,
    /// A WebAssembly program, in an interpreter.
    Wasm,
}

pub struct Seal {
    pub route: Route,
    runner: PathBuf,
    toolchain: Toolchain,
}

/// With no seal, the code has all the rights of whoever runs it.
pub(crate) fn compile(seal: Option<&Seal>, krate: &Crate) -> Result<Compiled> {
    match seal {
        Some(seal) => seal.compile(krate),
        None => krate.compile_unsealed(),
    }
}

impl Seal {
    /// The seal that works on this computer, or an error that says why none does.
    pub fn get(repo: &Repo) -> Result<&'static Seal> {
        static SEAL: OnceLock<Result<Seal, String>> = OnceLock::new();
        let seal = SEAL.get_or_init(|| Seal::choose(repo).map_err(|why| format!("{why:#}")));
        let explain = |why| anyhow!("the work cannot be sealed, so it will not be run. {why}");
        seal.as_ref().map_err(explain)
    }

    fn choose(repo: &Repo) -> Result<Seal> {
        let why_wasm = match env::var(ROUTE_VAR).unwrap_or_default().as_str() {
            "wasm" => format!("{ROUTE_VAR} asks for WebAssembly"),
            "" if cfg!(target_os = "linux") => match Seal::new(repo, Route::Linux) {
                Ok(seal) => return Ok(seal),
                Err(why) => format!("Linux's own seal fails ({why:#}), so it needs WebAssembly"),
            },
            "" => "On this system it needs WebAssembly".to_owned(),
            other => bail!("{ROUTE_VAR} is `{other}`, and it should be `wasm` or nothing"),
        };
        Seal::new(repo, Route::Wasm).context(why_wasm)
    }

    fn new(repo: &Repo, route: Route) -> Result<Seal> {
        let (rustc, package) = match route {
            Route::Linux => (invoke::rustc(), "grid_games_seal_linux"),
            Route::Wasm => {
                browser_tools::check_target(&repo.root)?;
                (browser_tools::rustc(), "grid_games_seal_wasm")
            }
        };
        let mut cargo = cargo::command(&repo.root);
        let runner = cargo::build(cargo.args(["build", "--package", package]))?;
        let seal = Seal {
            route,
            runner: runner.program()?.to_owned(),
            toolchain: Toolchain::of(&rustc, &repo.root)?,
        };
        seal.prove(repo)?;
        Ok(seal)
    }

    /// Builds and runs a program that succeeds only if it cannot read one of the course's files.
    fn prove(&self, repo: &Repo) -> Result<()> {
        let folder = TempFolder::new(&repo.target()?.join("course/marking"))?;
        let outside = std::path::absolute(repo.path(cargo::MANIFEST))?;
        let outside = outside.to_string_lossy();
        let code = format!("fn main() {{ assert!(std::fs::read({outside:?}).is_err()); }}");
        folder::write(&folder.0.join("main.rs"), code)?;
        let compiled = self.compile(&Crate::new(&folder.0, "main.rs", "proof", Kind::Program))?;
        let Some(program) = compiled.file else {
            bail!("a trial does not compile: {}", compiled.diagnostics[0].text);
        };
        let output = process::run(&mut Command::new(program), "", Limits::seconds(10))?;
        let why = output.describe_failure();
        ensure!(output.succeeded(), "a trial does not run, as {why}");
        Ok(())
    }

    /// Compiles a crate. If it is a program, the file in the result runs it sealed.
    fn compile(&self, krate: &Crate) -> Result<Compiled> {
        let refusals = scan::outside_files(krate.dir);
        if !refusals.is_empty() {
            return Ok(audit::refuse(refusals));
        }
        let file = match krate.kind {
            Kind::Library => krate.file(),
            Kind::Program | Kind::Tests => krate.file().with_extension(SEALED),
        };
        let mut rustc = self.rustc(krate);
        // Unlike `-D`, this does not give way to an `#![allow]`.
        rustc.arg("-Funsafe_code");
        let mut compiled = audit::compile(self, krate, &mut rustc, file)?;
        if compiled.file.is_none() || krate.kind == Kind::Library {
            return Ok(compiled);
        }
        if self.route == Route::Wasm && krate.kind == Kind::Tests {
            let failed = wasm_tests::rebuild(self, krate)?;
            if let Some(diagnostics) = failed {
                compiled.diagnostics = diagnostics;
                compiled.file = None;
                return Ok(compiled);
            }
        }
        self.link_runner(&krate.file())?;
        compiled.file = Some(krate.file());
        Ok(compiled)
    }

    /// The compiler, in the crate's folder, with none of this process's environment.
    fn rustc(&self, krate: &Crate) -> Command {
        let mut rustc = match self.route {
            Route::Linux => {
                let mut runner = Command::new(&self.runner);
                runner.arg("--seal-compiler");
                runner.args(&self.toolchain.files).args(krate.libraries);
                runner.arg("--").arg(&self.toolchain.rustc);
                runner
            }
            Route::Wasm => {
                let mut rustc = Command::new(&self.toolchain.rustc);
                rustc.args(["--target", browser_tools::TARGET]);
                rustc.args(WASM_FLAGS);
                rustc
            }
        };
        rustc.current_dir(krate.dir).env_clear();
        rustc.envs(self.toolchain.variables.iter().cloned());
        rustc.envs(["TMPDIR", "TMP"].map(|name| (name, krate.dir)));
        rustc
    }

    fn link_runner(&self, link: &Path) -> Result<()> {
        // Copying over an earlier link would empty the runner itself.
        let _ = fs::remove_file(link);
        fs::hard_link(&self.runner, link)
            .or_else(|_| fs::copy(&self.runner, link).map(drop))
            .with_context(|| format!("cannot write {}", link.display()))
    }
}

/// A sentence for the teacher.
impl fmt::Display for Seal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let how = match self.route {
            Route::Linux => "by Linux",
            Route::Wasm => "as WebAssembly",
        };
        write!(
            f,
            "The work is sealed {how}, away from your files and the network."
        )
    }
}
