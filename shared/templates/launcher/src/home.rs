//! The note of where the course is. It is the user's own, and is kept outside every project, so
//! that a project names nobody's folders. The course tool writes it, and includes this file too.

use std::path::PathBuf;

/// Beside the games' saved data. The launcher uses no library to find that folder, because it must
/// build in a project that has any version of the kit.
pub fn note() -> Option<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let folder = variable("GRID_GAMES_DATA_DIR").or_else(|| {
        let shared = if cfg!(windows) {
            variable("APPDATA")?
        } else if cfg!(target_os = "macos") {
            variable("HOME")?.join("Library/Application Support")
        } else {
            variable("XDG_DATA_HOME").or_else(|| Some(variable("HOME")?.join(".local/share")))?
        };
        Some(shared.join("grid_games"))
    });
    Some(folder?.join("course.txt"))
}
