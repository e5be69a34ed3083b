//! Reads a collection of levels.

use std::fs;

use crate::error::Error;

const SQUARES: &str = "# .$*@+";
pub const PLAYERS: &str = "@+";
pub const GOALS: &str = ".*+";
pub const CRATES: &str = "$*";
pub const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug)]
pub struct Level {
    pub title: String,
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

pub fn load(path: &str) -> Result<Vec<Level>, Error> {
    match fs::read_to_string(path) {
        Ok(text) => parse(&text),
        Err(why) => Err(Error::File(path.to_string(), why)),
    }
}

/// `number` is as the user typed it. The first level is 1.
pub fn load_one(path: &str, number: &str) -> Result<Level, Error> {
    let mut levels = load(path)?;
    match number.parse::<usize>() {
        Ok(place) if (1..=levels.len()).contains(&place) => Ok(levels.remove(place - 1)),
        _ => Err(Error::NoSuchLevel(number.to_string())),
    }
}

pub fn parse(text: &str) -> Result<Vec<Level>, Error> {
    let mut levels: Vec<Level> = Vec::new();
    let mut was_row = false;
    for (index, line) in text.trim_start_matches(BYTE_ORDER_MARK).lines().enumerate() {
        let line = line.trim_end();
        let is_row = line.trim_start().starts_with('#');
        if is_row && let Some(symbol) = line.chars().find(|&it| !SQUARES.contains(it)) {
            let line = index + 1;
            return Err(Error::NotASquare { line, symbol });
        }
        if is_row && !was_row {
            levels.push(Level {
                title: format!("Level {}", levels.len() + 1),
                rows: Vec::new(),
            });
        }
        if let Some(level) = levels.last_mut() {
            if is_row {
                level.rows.push(line.to_string());
            } else if let Some(title) = line.strip_prefix("Title:") {
                level.title = title.trim().to_string();
            }
        }
        was_row = is_row;
    }
    validate(&levels)?;
    Ok(levels)
}

fn validate(levels: &[Level]) -> Result<(), Error> {
    if levels.is_empty() {
        return Err(Error::NoLevels);
    }
    for (index, level) in levels.iter().enumerate() {
        if level.count(PLAYERS) != 1 {
            return Err(Error::Players { level: index + 1 });
        }
        if level.count(CRATES) != level.count(GOALS) {
            return Err(Error::Goals { level: index + 1 });
        }
    }
    Ok(())
}
