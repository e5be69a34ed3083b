//! Makes a new project into a git repository, as `cargo new` would.

use std::path::Path;
use std::process::Command;

/// It makes none inside another repository that would track the project, or where there is no git.
pub(super) fn init(dir: &Path) {
    let git = |words: &[&str]| {
        let output = Command::new("git").current_dir(dir).args(words).output();
        output.is_ok_and(|output| output.status.success())
    };
    if !git(&["rev-parse", "--git-dir"]) || git(&["check-ignore", "."]) {
        git(&["init"]);
    }
}
