//! How the book draws a game's board: the `[drawing]` table of the game's TOML file.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, ensure};
use engine::game::{FOLDER, Game};
use engine::repo::Repo;
use serde::Deserialize;

/// All that a board needs to know about its game.
#[derive(Clone)]
pub struct BoardStyle {
    pub game: Game,
    pub drawing: Rc<Drawing>,
}

/// The part of a game's file that only the book reads.
#[derive(Deserialize)]
struct GameTables {
    #[serde(default)]
    drawing: Drawing,
}

/// The `[drawing]` table. Every key may be left out.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    /// The width of a spot, in pixels.
    pub cell: usize,
    /// What the letters mean, for someone who reads the board as text.
    pub key: String,
    /// All that a spot may hold. With none, any letter will do.
    pub letters: Option<String>,
    /// A field that counts how far the ceiling has come down, and so places the danger line.
    pub danger: Option<String>,
    /// SVG to draw in place of a letter's usual piece, with the spot's centre at 0,0.
    pub tiles: BTreeMap<char, String>,
}

impl Default for Drawing {
    fn default() -> Drawing {
        Drawing {
            cell: 24,
            key: "A letter is a piece.".into(),
            letters: None,
            danger: None,
            tiles: BTreeMap::new(),
        }
    }
}

impl Drawing {
    pub fn load(repo: &Repo, game: Game) -> Result<Drawing> {
        let GameTables { drawing } = repo.game_tables(game)?;
        ensure!(
            drawing.cell >= 8,
            "{FOLDER}/{}.toml, in [drawing]: `cell` should be 8 or more",
            game.name()
        );
        Ok(drawing)
    }

    pub fn allows(&self, letter: char) -> bool {
        match &self.letters {
            Some(letters) => letters.contains(letter),
            None => letter.is_ascii_alphabetic(),
        }
    }
}
