//! What a file is, going by its name or its contents.

use checker::check::{self, MARKER};

const READABLE: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
pub const UNREADABLE: [&str; 9] = [
    ".7z", ".rar", ".tar.xz", ".txz", ".tar.bz2", ".tbz2", ".tar.zst", ".zipx", ".gz",
];

fn strip_suffix_ignoring_case<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(stem)
}

/// A file's name without its extension, if it is an archive of any kind.
pub fn archive_stem(name: &str) -> Option<&str> {
    let mut extensions = READABLE.iter().chain(&UNREADABLE);
    extensions.find_map(|extension| strip_suffix_ignoring_case(name, extension))
}

/// A file's name without its extension, if it may hold Rust. Browsers and Notepad add `.txt`, and
/// some schools accept nothing else.
pub fn code_stem(name: &str) -> Option<&str> {
    let mut extensions = [".rs", ".rs.txt", ".txt"].into_iter();
    extensions.find_map(|extension| strip_suffix_ignoring_case(name, extension))
}

/// Whether the name alone says that a file is Rust.
pub fn is_rust(name: &str) -> bool {
    let has = |extension| strip_suffix_ignoring_case(name, extension).is_some();
    has(".rs") || has(".rs.txt")
}

/// Whether some text defines something, and most of its lines end as lines of code do.
pub fn looks_like_rust(bytes: &[u8]) -> bool {
    const KEYWORDS: [&str; 7] = ["fn", "impl", "struct", "enum", "const", "mod", "use"];
    let text = files::decode_text(bytes).unwrap_or_default();
    let lines = text.lines().flat_map(|line| line.split("//").next());
    let lines: Vec<&str> = lines.map(str::trim).filter(|it| !it.is_empty()).collect();
    let is_code = |line: &&&str| line.ends_with([';', '{', '}', '(', ')', '[', ']', ',']);
    let defines = |line: &&str| {
        let mut words = line.split_whitespace().filter(|word| *word != "pub");
        words.next().is_some_and(|word| KEYWORDS.contains(&word))
    };
    let code = lines.iter().filter(is_code);
    code.clone().any(defines) && code.count() * 2 > lines.len()
}

pub fn may_be_wanted(path: &str) -> bool {
    let folders = ["src", "assets", check::FOLDER];
    let is_taken = |part: &str| folders.contains(&part.to_lowercase().as_str());
    code_stem(path).is_some()
        || archive_stem(path).is_some()
        || path.ends_with(MARKER)
        || path.split('/').any(is_taken)
}
