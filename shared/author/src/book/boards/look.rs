//! How the book draws a game's board: the table `[drawing]` of the game's file.

use anyhow::{Result, ensure};
use course::data::Data;
use course::game::Game;

pub struct Look {
    /// The width of a spot, in pixels.
    pub cell: usize,
    /// What the letters mean, for someone who reads the board as text.
    pub key: String,
    /// All that a spot may hold. With none, any letter will do.
    pub letters: Option<String>,
    /// A field that counts how far the ceiling has come down, and so places the danger line.
    pub danger: Option<String>,
    /// SVG to draw in place of a letter's usual piece, with the spot's centre at 0,0.
    pub tiles: Vec<(String, String)>,
}

impl Default for Look {
    fn default() -> Look {
        Look {
            cell: 24,
            key: "A letter is a piece.".into(),
            letters: None,
            danger: None,
            tiles: Vec::new(),
        }
    }
}

impl Look {
    pub fn of(game: Game) -> Result<Look> {
        let (data, usual) = (game.data.table("drawing")?, Look::default());
        data.allow(&["cell", "key", "letters", "danger", "tiles"])?;
        let cell = data.optional("cell", Data::count)?.unwrap_or(usual.cell);
        ensure!(cell >= 8, "{}: `cell` should be 8 or more", data.place());
        Ok(Look {
            cell,
            key: data.optional("key", Data::text)?.unwrap_or(usual.key),
            letters: data.optional("letters", Data::text)?,
            danger: data.optional("danger", Data::text)?,
            tiles: data.table("tiles")?.each(Data::text)?,
        })
    }

    pub fn tile(&self, letter: char) -> Option<&str> {
        let found = self.tiles.iter().find(|(key, _)| key.chars().eq([letter]));
        found.map(|(_, svg)| svg.trim())
    }

    pub fn uses(&self, letter: char) -> bool {
        let listed = self
            .letters
            .as_ref()
            .map(|letters| letters.contains(letter));
        listed.unwrap_or(letter.is_ascii_alphabetic())
    }
}
