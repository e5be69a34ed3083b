//! Names for rows and files that cannot be mistaken for each other.

use std::collections::BTreeSet;

/// Hands out names that differ from each other, even where capitals count for nothing.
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
        const MOST_BYTES: usize = 150;
        let name = wanted.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let name = &name[..name.floor_char_boundary(MOST_BYTES)];
        let stem = name.split('.').next().unwrap_or_default().to_uppercase();
        let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
        self.unique(&format!("{}{name}", if is_device { "_" } else { "" }))
    }
}
