//! What the games rely on in the embedded files.

mod levels;
mod pictures;
mod sounds;

use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}
