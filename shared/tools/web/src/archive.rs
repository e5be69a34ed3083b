//! The zip files that `web` and `pack` make.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use engine::folder::Files;
use files::Output;
use zip::write::SimpleFileOptions;

/// By this a zip or a page is known to be ours, and may be replaced.
pub const SIGNATURE: &str = "Made with Grid Games in Rust";

/// Fails if there is a file at this path that is not one of our zips.
pub fn claim(path: &Path) -> Result<Output> {
    let is_ours = |old: &[u8]| old.starts_with(b"PK") && old.ends_with(SIGNATURE.as_bytes());
    Ok(Output::claim(path, "--out", is_ours)?)
}

/// The file called `program`, if there is one, can be run once it is unzipped.
pub fn zip(files: &Files, program: Option<&str>) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(SIGNATURE)?;
    for (name, bytes) in files {
        let mode = if Some(&**name) == program {
            0o755
        } else {
            0o644
        };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
