//! `cargo course check`

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use checker::check::{self, Check};
use checker::judge;
use checker::report::Style;

use super::report;
use crate::assignment::compiler::Compiler;
use crate::assignment::mark::{Mark, Outcome};
use crate::assignment::project::{self, Project};
use crate::assignment::{game_of, submission};
use crate::repo::Repo;
use crate::{cargo, names};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `start` made
    dir: PathBuf,
    /// Try only the rules with this in their names
    rule: Option<String>,
    /// Give all of the failing rule's hints
    #[arg(long)]
    hints: bool,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let project = Project::open(repo, &self.dir)?;
        let game = game_of(project.step)?;
        let checks = check::read_folder(&self.dir.join(check::FOLDER), &[])?;
        let checks = names::filter("rule", self.rule.as_deref(), checks, |check| {
            check.name.clone()
        })?;
        let work = submission::read_one(&self.dir)?;
        try_the_manifest(&self.dir)?;
        let folder = self.dir.display().to_string();
        if std::io::stderr().is_terminal() {
            eprintln!(
                "Building {folder}, to check it against {}...\n",
                project.step.name()
            );
        }

        let theirs = project::dependencies(&check::read_text(&self.dir.join("Cargo.toml"))?);
        let ours = project::game_dependencies(repo, game)?.1;
        let mark = if theirs.iter().all(|line| ours.contains(line)) {
            Mark::new(
                folder.clone(),
                Ok(work),
                &Compiler::new(repo, game)?,
                &checks,
            )?
        } else {
            eprintln!("It has dependencies of its own, which a teacher's marking will not have.\n");
            with_cargo(&self.dir, &checks)?
        };
        let style = Style {
            step: &project.step.name(),
            folder: Some(&folder),
            every_hint: self.hints,
            more_hints: "Add --hints for more.",
        };
        report(out, mark.feedback(&checks, &style).trim_end());
        if mark.status() != "passed" {
            // The report has said it all, and unfinished work is no error.
            let _ = out.flush();
            std::process::exit(1);
        }
        Ok(())
    }
}

/// The work is built without its manifest, but `cargo run` needs one that can be read.
fn try_the_manifest(dir: &Path) -> Result<()> {
    let mut cargo = cargo::command(dir);
    cargo.args([
        "metadata",
        "--no-deps",
        "--format-version=1",
        "--manifest-path=Cargo.toml",
    ]);
    let output = cargo.output().context("cannot start cargo")?;
    ensure!(
        output.status.success(),
        "Cargo cannot read {}, so `cargo run` will not work there. It says:\n\n{}\n\n\
         No step needs a change to that file. Undo yours, or `start` a new project and copy its Cargo.toml",
        dir.join("Cargo.toml").display(),
        super::indented(String::from_utf8_lossy(&output.stderr).trim_end())
    );
    Ok(())
}

fn with_cargo(dir: &Path, checks: &[Check]) -> Result<Mark> {
    let build = cargo::build(cargo::command(dir).arg("build"))?;
    let outcome = match build.diagnostics.iter().find(|message| message.is_error) {
        Some(error) => Outcome::DoesNotCompile(error.text.clone()),
        None => Outcome::Judged(judge::all(build.program()?, checks)?),
    };
    let (name, code) = Default::default();
    Ok(Mark {
        name,
        code,
        outcome,
    })
}
