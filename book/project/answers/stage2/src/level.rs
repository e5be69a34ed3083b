//! Reads a collection of levels.

use std::fs;

pub const CRATES: &str = "$*";

#[derive(Debug)]
pub struct Level {
    pub rows: Vec<String>,
}

impl Level {
    pub fn summary(&self) -> String {
        let widths = self.rows.iter().map(|row| row.chars().count());
        let width = widths.max().unwrap_or(0);
        let height = self.rows.len();
        format!("{width} x {height}, crates {}", self.count(CRATES))
    }

    /// How many squares have one of these symbols.
    fn count(&self, symbols: &str) -> usize {
        let squares = self.rows.iter().flat_map(|row| row.chars());
        squares.filter(|&square| symbols.contains(square)).count()
    }
}

pub fn load(path: &str) -> Result<Vec<Level>, String> {
    match fs::read_to_string(path) {
        Ok(text) => parse(&text),
        Err(why) => Err(format!("cannot read {path}: {why}")),
    }
}

pub fn parse(text: &str) -> Result<Vec<Level>, String> {
    let mut levels: Vec<Level> = Vec::new();
    let mut was_row = false;
    for line in text.lines() {
        let is_row = line.trim_start().starts_with('#');
        if is_row && !was_row {
            levels.push(Level { rows: Vec::new() });
        }
        if is_row && let Some(level) = levels.last_mut() {
            level.rows.push(line.to_string());
        }
        was_row = is_row;
    }
    if levels.is_empty() {
        return Err("the file has no levels".to_string());
    }
    Ok(levels)
}
