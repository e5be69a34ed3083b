//! How long cargo takes.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::plan::Place;
use super::{BASELINE, Bench, Figure, medians, timed};
use course::repo;
use course::step::Step;

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    let (step, place) = Place::named(&bench.copy, "rebuild")?;
    let bare = baseline_place(bench)?;
    let (name, places) = (step.name(), [place, bare]);
    let build = |which: usize| bench.cargo(&["build", "--package", [&name, BASELINE][which]]);
    let [cold, baseline] = medians(3, |which| bench.empty_target().and_then(|()| build(which)))?;
    print(
        Figure::new(format!("cold build of `{name}`"), "s", cold, baseline * 1.3).beside(baseline),
    );

    let fresh = |name, seconds| Figure::new(name, "s", seconds, baseline * 3.0).beside(baseline);
    bench.empty_target()?;
    let figure = "from a fresh clone, `start`, the project's first build and its first `check`";
    print(fresh(figure, first_project(bench, step)?.0));
    bench.empty_target()?;
    print(fresh(
        "the first `mdbook build`",
        timed(bench.command("mdbook").args(["build", "book"]))?,
    ));

    medians(1, build)?;
    let mut count = 0;
    let [warm, baseline] = medians(9, |which| {
        count += 1;
        let place = &places[which];
        repo::write(
            &bench.copy.path(&place.path),
            place.with(&count.to_string()),
        )?;
        build(which)
    })?;
    print(Figure::new("rebuild after a one-line edit", "s", warm, baseline * 1.5).beside(baseline));
    places
        .iter()
        .try_for_each(|place| repo::write(&bench.copy.path(&place.path), &place.text))
}

pub fn baseline_place(bench: &Bench) -> Result<Place> {
    Place::new(
        &bench.copy,
        "shared/baseline/src/main.rs".into(),
        "RADIUS: f32 = ".into(),
    )
}

/// The seconds that a learner waits, from their first command until they have a verdict, and their project.
pub fn first_project(bench: &Bench, step: Step) -> Result<(f64, PathBuf)> {
    let project = bench.scratch.dir.join("learner/project");
    if project.exists() {
        std::fs::remove_dir_all(&project)?;
    }
    let cargo = || bench.cargo_command();
    let start = timed(
        cargo()
            .args(["course", "start", &step.name()])
            .arg(&project),
    )?;
    // With the step typed in, so that `check` runs every rule and its status can be trusted.
    repo::mirror(
        &bench.copy.path(&step.folder()).join("src"),
        &project.join("src"),
    )?;
    let build = timed(cargo().arg("build").current_dir(&project))?;
    let check = timed(cargo().args(["course", "check"]).arg(&project))?;
    Ok((start + build + check, project))
}

pub fn measure_tests(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    bench.empty_target()?;
    print(Figure::new(
        "`cargo test`, cold",
        "s",
        bench.cargo(&["test"])?,
        150.0,
    ));
    print(Figure::new(
        "`cargo test`, again",
        "s",
        bench.cargo(&["test"])?,
        20.0,
    ));
    print(Figure::new(
        "`target` after that",
        "GB",
        size_of(&bench.target())? / 1e9,
        1.5,
    ));
    bench.empty_target()
}

/// Cargo gives many a file two names. Each name counts for its share, as `du` would have it.
fn size_of(path: &Path) -> Result<f64> {
    let file = path.symlink_metadata()?;
    if file.is_dir() {
        return path.read_dir()?.map(|entry| size_of(&entry?.path())).sum();
    }
    #[cfg(unix)]
    let names = std::os::unix::fs::MetadataExt::nlink(&file);
    #[cfg(not(unix))]
    let names = 1;
    Ok(file.len() as f64 / names as f64)
}
