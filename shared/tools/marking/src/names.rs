//! The names of rows and files: unique, safe to print, and joined into lists.

use std::collections::BTreeSet;

const MAX_NAMES: usize = 5;

/// Hands out names that differ from each other, even when case is ignored.
#[derive(Default)]
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn unique(&mut self, wanted: &str) -> String {
        let name = |copy| match copy {
            1 => wanted.to_owned(),
            _ => format!("{wanted} ({copy})"),
        };
        let free = (1..)
            .map(name)
            .find(|name| self.0.insert(name.to_lowercase()));
        free.expect("the numbers never end")
    }

    /// A file's name, less its extension, that any system accepts.
    pub fn file(&mut self, wanted: &str) -> String {
        const MAX_BYTES: usize = 150;
        let name = wanted.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let name = &name[..name.floor_char_boundary(MAX_BYTES)];
        let stem = name.split('.').next().unwrap_or_default().to_uppercase();
        let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
        self.unique(&format!("{}{name}", if is_device { "_" } else { "" }))
    }
}

/// A name with nothing in it that a terminal would act on.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

pub fn row_name(name: &str, place: &str) -> String {
    printable(format!("{name}/{place}").trim_end_matches('/'))
}

/// "A, B or C". A long list ends with a count of the rest.
pub fn list_names(names: &[String], conjunction: &str) -> String {
    match names {
        [] | [_] => names.concat(),
        [rest @ .., last] if names.len() <= MAX_NAMES => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => format!(
            "{} {conjunction} {} more",
            names[..MAX_NAMES - 1].join(", "),
            names.len() + 1 - MAX_NAMES
        ),
    }
}
