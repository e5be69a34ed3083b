//! `cargo course pack`: any game on the kit as a program, in a zip with its licences.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Result, ensure};
use course::commands::report;
use engine::cargo::{self, MANIFEST, Metadata};
use engine::folder::Files;
use engine::project::{Project, id};
use engine::repo::Repo;

use crate::copy::Package;
use crate::{archive, licences, private_paths};

#[derive(clap::Args)]
pub struct Args {
    /// Your project's folder. Otherwise it is the project that you are in
    dir: Option<PathBuf>,
    /// The zip to make. Otherwise it is DIR/program.zip
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let dir = args.dir.clone().or_else(Project::around);
    let dir = dir.unwrap_or(".".into());
    ensure!(
        dir.join(MANIFEST).is_file(),
        "there is no project in {}: it has no {MANIFEST}",
        dir.display()
    );
    let package = Package::of(&dir)?;
    let path = args.out.clone().unwrap_or(dir.join("program.zip"));
    let zip = archive::claim(&path)?;

    report(out, "Building it. The first time takes a minute or two.");
    let copy = package.copy(repo)?.stage(repo, "packing")?;
    let flags = ["--filter-platform", "host-tuple"];
    let metadata = Metadata::read(cargo::command(&copy.dir), &flags)?;
    let rustc = PathBuf::from(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let mut cargo = cargo::command(&copy.dir);
    cargo::set_rustflags(&mut cargo, &private_paths::flags(repo, &rustc, &metadata)?);
    cargo.envs(id::of(&dir).map(|id| (id::VARIABLE, id)));
    cargo.args(["build", "--profile=program", "--target-dir"]);
    let build = cargo::build(cargo.arg(repo.target()?).stdin(Stdio::null()))?;

    let program = format!("{}{EXE_SUFFIX}", package.name);
    let notices = licences::text(repo, &metadata, std::slice::from_ref(&package.name))?;
    let files = Files::from([
        (program.clone(), std::fs::read(build.program()?)?),
        (licences::FILE.into(), notices.into()),
    ]);
    zip.write(&archive::zip(&files, Some(&program))?)?;
    let path = path.display();
    let contents = format!("{program} and {}", licences::FILE);
    let text = format!("Made {path}, which holds {contents}.\nIt runs on {OS} ({ARCH}).");
    report(out, text);
    Ok(())
}
