//! How long cargo takes.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{BASELINE, Bench, Figure, medians};
use course::repo;

const PACKAGES: [&str; 2] = ["pop_drop_step7", BASELINE];
/// For each package, a file and the start of a number in it.
const EDITS: [(&str, &str); 2] = [
    ("steps/pop_drop_step7/src/settings.rs", "SHOT_SPEED: f32 = "),
    ("shared/baseline/src/main.rs", "RADIUS: f32 = "),
];

pub fn measure(bench: &Bench, print: &mut dyn FnMut(Figure)) -> Result<()> {
    let build = |which: usize| bench.cargo(&["build", "--package", PACKAGES[which]]);
    let [step, baseline] = medians(3, |which| bench.empty_target().and_then(|()| build(which)))?;
    print(
        Figure::new("cold build of `pop_drop_step7`", "s", step, baseline * 1.3).beside(baseline),
    );

    medians(1, build)?;
    let originals = [bench.copy.read(EDITS[0].0)?, bench.copy.read(EDITS[1].0)?];
    let mut count = 0;
    let [step, baseline] = medians(9, |which| {
        let ((file, number), original) = (EDITS[which], &originals[which]);
        ensure!(
            original.contains(number),
            "{file} has no `{number}` to edit"
        );
        count += 1;
        repo::write(
            &bench.copy.path(file),
            original.replace(number, &format!("{number}{count}")),
        )?;
        build(which)
    })?;
    print(Figure::new("rebuild after a one-line edit", "s", step, baseline * 1.5).beside(baseline));
    EDITS
        .iter()
        .zip(originals)
        .try_for_each(|(edit, text)| repo::write(&bench.copy.path(edit.0), text))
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
