//! Checks what cannot be seen from outside: the package's files, its crates and its own tests.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use checker::process::{self, Limits};
use checker::report::wrap;
use engine::build::Builder;
use engine::cargo::{MANIFEST, Metadata};
use engine::own_tests::OwnTests;
use engine::{folder, names};

use crate::compare::excerpt;
use crate::stage::Needs;

/// The learner's package.
pub struct Work<'a> {
    dir: &'a Path,
    builder: &'a dyn Builder,
    crates: Vec<String>,
    /// Known once the tests have run, and all of them have passed.
    passing_tests: Option<usize>,
}

impl<'a> Work<'a> {
    pub fn open(dir: &'a Path, builder: &'a dyn Builder) -> Result<Work<'a>> {
        let manifest = dir.join(MANIFEST).canonicalize().ok();
        let mut packages = Metadata::of(dir)?.packages.into_iter();
        let package = packages.find(|it| it.manifest_path.canonicalize().ok() == manifest);
        let package = package.context("that folder is a workspace; name one of its packages")?;
        let crates = Vec::from_iter(package.dependencies.into_iter().map(|it| it.name));
        ensure!(
            !crates.iter().any(|name| name == "grid_games_kit"),
            "that folder is a game on the kit, so check it without --project"
        );
        Ok(Work {
            dir,
            builder,
            crates,
            passing_tests: None,
        })
    }

    /// The report on the first need that is not met.
    pub fn lacks(&mut self, needs: &Needs) -> Result<Option<String>> {
        let lack = |what: String| {
            let text = format!("The output is right, but this stage also needs {what}.");
            Ok(Some(wrap(&text)))
        };
        if let Some(file) = needs.files.iter().find(|it| !self.dir.join(it).is_file()) {
            return lack(format!("the file {file}"));
        }
        let mut modules = folder::files_under(&self.dir.join("src"));
        modules.retain(|file| file.ends_with(".rs") && file != "main.rs" && file != "lib.rs");
        if modules.len() < needs.modules {
            let files = names::count(needs.modules, "Rust file");
            return lack(format!("{files} in src, not counting main.rs or lib.rs"));
        }
        if let Some(name) = needs.crates.iter().find(|it| !self.crates.contains(it)) {
            return lack(format!("the crate {name}. Add it with `cargo add`"));
        }
        if needs.tests > 0 && self.passing_tests.is_none() {
            let mut count = 0;
            if let Some(build) = self.builder.build_tests()? {
                if let Some((headline, evidence)) = OwnTests::run(&build)?.describe() {
                    let report = wrap(&headline) + &excerpt(&evidence, 14);
                    return Ok(Some(
                        report + "To see it all, run `cargo test` in your folder.\n",
                    ));
                }
                for program in &build.programs {
                    let all = count_tests(program.path(), &["--list"])?;
                    count += all - count_tests(program.path(), &["--list", "--ignored"])?;
                }
            }
            self.passing_tests = Some(count);
        }
        match self.passing_tests.unwrap_or(0) {
            count if count < needs.tests => {
                let tests = names::count(needs.tests, "test");
                lack(format!("{tests} of your own. You have {count}"))
            }
            _ => Ok(None),
        }
    }
}

fn count_tests(program: &Path, flags: &[&str]) -> Result<usize> {
    let output = process::run(Command::new(program).args(flags), "", Limits::seconds(10))?;
    let lines = output.stdout.lines();
    Ok(lines.filter(|line| line.ends_with(": test")).count())
}
