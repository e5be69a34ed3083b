//! The parts `build` and `tests`: how long Cargo takes, and how much it leaves on the disk.

use std::fs;
use std::path::Path;

use anyhow::Result;
use engine::folder;
use engine::step::Step;

use crate::figure::{Figure, Table};
use crate::plan::EditPoint;
use crate::process;
use crate::sandbox::{BASELINE, Sandbox};
use crate::statistics::{interleaved_medians, median_of};

const COLD_BUILDS: usize = 3;
const REBUILDS: usize = 9;

// These limits are multiples of the baseline's cold build.
const MAX_COLD_BUILD: f64 = 1.3;
const MAX_FIRST_CHECK: f64 = 3.5;
const MAX_FIRST_BOOK: f64 = 3.0;
const MAX_COLD_TESTS: f64 = 7.0;
const MAX_WARM_TESTS: f64 = 1.5;

/// This limit is a multiple of the baseline's rebuild.
const MAX_REBUILD: f64 = 1.5;
const MAX_TARGET_GIGABYTES: f64 = 1.0;

/// Measures the builds that start from nothing. Returns the seconds of the baseline's cold build.
pub fn measure_cold(sandbox: &Sandbox, table: &mut Table) -> Result<f64> {
    let (step, _) = EditPoint::rebuild(&sandbox.repo)?;
    let package = step.name();
    let [seconds, baseline] = interleaved_medians(COLD_BUILDS, [&package, BASELINE], |package| {
        time_cold_build(sandbox, package)
    })?;
    let name = format!("cold build of `{package}`");
    table.add(Figure::relative_time(
        &name,
        seconds,
        baseline,
        MAX_COLD_BUILD,
    ));

    sandbox.clean()?;
    let seconds = start_project(sandbox, step)?;
    let name = "from a fresh clone, `start`, the project's first build and its first `check`";
    table.add(Figure::relative_time(
        name,
        seconds,
        baseline,
        MAX_FIRST_CHECK,
    ));

    sandbox.clean()?;
    let seconds = process::time(sandbox.command("mdbook").args(["build", "book"]))?;
    let name = "the first `mdbook build`";
    table.add(Figure::relative_time(
        name,
        seconds,
        baseline,
        MAX_FIRST_BOOK,
    ));
    Ok(baseline)
}

pub fn measure_rebuild(sandbox: &Sandbox, table: &mut Table) -> Result<()> {
    let (step, step_point) = EditPoint::rebuild(&sandbox.repo)?;
    let baseline_point = EditPoint::baseline(&sandbox.repo)?;
    let package = step.name();
    sandbox.time_build(&package)?;
    sandbox.time_build(BASELINE)?;

    let subjects = [(package.as_str(), &step_point), (BASELINE, &baseline_point)];
    let mut edit_count = 0;
    let [seconds, baseline] = interleaved_medians(REBUILDS, subjects, |(package, point)| {
        edit_count += 1;
        sandbox.edit(point, &edit_count.to_string())?;
        sandbox.time_build(package)
    })?;
    let name = "rebuild after a one-line edit";
    table.add(Figure::relative_time(name, seconds, baseline, MAX_REBUILD));
    sandbox.restore(&step_point)?;
    sandbox.restore(&baseline_point)
}

/// Measures `cargo test`. It also measures the baseline's cold build, unless that is given.
pub fn measure_tests(sandbox: &Sandbox, table: &mut Table, baseline: Option<f64>) -> Result<()> {
    let baseline = match baseline {
        Some(seconds) => seconds,
        None => median_of(COLD_BUILDS, || time_cold_build(sandbox, BASELINE))?,
    };
    sandbox.clean()?;
    for (name, max_ratio) in [
        ("`cargo test`, cold", MAX_COLD_TESTS),
        ("`cargo test`, again", MAX_WARM_TESTS),
    ] {
        let seconds = sandbox.time_cargo(&["test"])?;
        table.add(Figure::relative_time(name, seconds, baseline, max_ratio));
    }
    let gigabytes = disk_usage(&sandbox.target_dir())? / 1e9;
    let name = "`target` after that";
    table.add(Figure::new(name, "GB", gigabytes, MAX_TARGET_GIGABYTES));
    sandbox.clean()
}

fn time_cold_build(sandbox: &Sandbox, package: &str) -> Result<f64> {
    sandbox.clean()?;
    sandbox.time_build(package)
}

/// Starts, builds and checks a learner's project, in [`Sandbox::project_dir`]. Returns the seconds
/// that the learner waits, from their first command until they have a verdict.
pub fn start_project(sandbox: &Sandbox, step: Step) -> Result<f64> {
    let project = sandbox.project_dir();
    if project.exists() {
        fs::remove_dir_all(&project)?;
    }
    let start_args = ["course", "start", &step.name()];
    let start = process::time(sandbox.cargo().args(start_args).arg(&project))?;
    // With the step's answer in place, `check` runs every rule and its status can be trusted.
    let answer = sandbox.repo.path(&step.folder()).join("src");
    folder::mirror(&answer, &project.join("src"))?;
    let build = process::time(sandbox.cargo().arg("build").current_dir(&project))?;
    let check = process::time(sandbox.cargo().args(["course", "check"]).arg(&project))?;
    Ok(start + build + check)
}

/// The bytes under a path. Cargo makes many hard links, and each counts for its share of the file.
fn disk_usage(path: &Path) -> Result<f64> {
    let metadata = path.symlink_metadata()?;
    if metadata.is_dir() {
        let entries = path.read_dir()?;
        return entries.map(|entry| disk_usage(&entry?.path())).sum();
    }
    #[cfg(unix)]
    let links = std::os::unix::fs::MetadataExt::nlink(&metadata);
    #[cfg(not(unix))]
    let links = 1;
    Ok(metadata.len() as f64 / links as f64)
}
