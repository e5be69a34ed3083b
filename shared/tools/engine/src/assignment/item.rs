//! The functions and constants of a program, which a teacher names in a changed rule.

use std::sync::Arc;

use anyhow::Result;

use crate::code::outline::Piece;
use crate::code::{Source, items};
use crate::folder::Files;

/// The file that has a game's numbers, and so gets any new constant.
pub(super) const SETTINGS: &str = "src/settings.rs";

/// A function or a constant of a program.
pub(super) struct Item {
    pub path: String,
    source: Arc<Source>,
    pub piece: Piece,
}

impl Item {
    /// Those of every Rust file.
    pub fn all(code: &Files) -> Result<Vec<Item>> {
        let mut all = Vec::new();
        for (path, bytes) in code.iter().filter(|(path, _)| path.ends_with(".rs")) {
            let source = Source::parse(path, &String::from_utf8_lossy(bytes))?;
            all.extend(source.pieces.iter().map(|piece| Item {
                path: path.clone(),
                source: source.clone(),
                piece: piece.clone(),
            }));
        }
        all.retain(|item| item.is_function() || item.is_constant());
        Ok(all)
    }

    pub fn is_function(&self) -> bool {
        self.piece.body.is_some()
    }

    pub fn is_constant(&self) -> bool {
        let head = self.source.lines.get(self.piece.head);
        let head = head.map_or("", |line| line.trim_start_matches("pub "));
        head.starts_with("const ") && !self.is_function()
    }

    /// A method answers to its name with or without its type.
    pub fn is_called(&self, name: &str) -> bool {
        self.piece.name == name || self.piece.name.ends_with(&format!("::{name}"))
    }

    /// With its comment.
    pub fn text(&self) -> String {
        let text = items::text(&self.source, &self.piece);
        text.trim_end().to_owned()
    }
}
