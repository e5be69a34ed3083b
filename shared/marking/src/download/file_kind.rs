//! What a file is, going by its name.

use checker::check::MARKER;

const READABLE: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
pub const UNREADABLE: [&str; 9] = [
    ".7z", ".rar", ".tar.xz", ".txz", ".tar.bz2", ".tbz2", ".tar.zst", ".zipx", ".gz",
];

/// A file's name less its ending, if it is an archive of any kind.
pub fn archive_stem(name: &str) -> Option<&str> {
    READABLE.iter().chain(&UNREADABLE).find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// Browsers and Notepad may add `.txt`.
pub fn rust_stem(name: &str) -> Option<&str> {
    [".rs", ".rs.txt"].iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

pub fn is_rust(name: &str) -> bool {
    rust_stem(name).is_some()
}

pub fn may_be_wanted(path: &str) -> bool {
    let is_taken = |part: &str| ["src", "assets"].contains(&part.to_lowercase().as_str());
    is_rust(path)
        || archive_stem(path).is_some()
        || path.ends_with(MARKER)
        || path.split('/').any(is_taken)
}
