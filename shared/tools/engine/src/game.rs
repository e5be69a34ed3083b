//! A game, as its TOML file describes it. No tool knows more about one than that.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use anyhow::{Context, Result};
use checker::Profile;
pub use scene::board::Shape;
use serde::Deserialize;

use crate::names;

/// Holds `GAME.toml` for each game.
pub const FOLDER: &str = "book/games";

/// The format of `GAME.toml`. Tools read its other tables with `Repo::game_tables`.
#[derive(Deserialize)]
pub struct GameFile {
    title: String,
    /// Its place in the book.
    order: usize,
    /// The title of each step.
    steps: Vec<String>,
    board: Board,
    /// The fields that a right answer may round differently, and by how much.
    #[serde(default)]
    tolerances: BTreeMap<String, f64>,
    /// For each message, the openings that no other may have.
    #[serde(default)]
    messages: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Board {
    shape: String,
    rows: Option<usize>,
    cols: Option<usize>,
}

pub struct Description {
    name: String,
    title: String,
    step_titles: Vec<String>,
    /// Its place in the book.
    pub order: usize,
    pub shape: Shape,
    /// Rows and columns. A map may be any size.
    pub size: Option<(usize, usize)>,
    profile: Profile,
}

/// A handle on a description, which is read once and kept until the program ends.
#[derive(Clone, Copy)]
pub struct Game(&'static Description);

impl Game {
    pub fn new(name: String, file: GameFile) -> Result<Game> {
        let Board { shape, rows, cols } = file.board;
        let shape = Shape::from_name(&shape)
            .ok_or_else(|| names::unknown("shape", &shape, Shape::ALL.map(Shape::name)))?;
        let size = match shape {
            Shape::Map => None,
            _ => Some(rows.zip(cols).context("[board] needs `rows` and `cols`")?),
        };
        let description = Description {
            name,
            title: file.title,
            step_titles: file.steps,
            order: file.order,
            shape,
            size,
            profile: Profile {
                shape: Some(shape),
                tolerances: file.tolerances.into_iter().collect(),
                messages: file.messages.into_values().collect(),
            },
        };
        Ok(Game(Box::leak(Box::new(description))))
    }

    /// As folders spell it.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    pub fn title(self) -> &'static str {
        &self.0.title
    }

    /// What the checker needs to know.
    pub fn profile(self) -> Profile {
        self.profile.clone()
    }

    pub fn step_count(self) -> u32 {
        self.step_titles.len() as u32
    }

    /// Steps count from 1.
    pub fn step_title(self, number: u32) -> &'static str {
        &self.0.step_titles[number as usize - 1]
    }
}

impl Deref for Game {
    type Target = Description;

    fn deref(&self) -> &Description {
        self.0
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.name == other.name
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
