//! A game, as its TOML file describes it. No tool knows more about one than that.

use std::fmt;
use std::ops::Deref;

use anyhow::Result;
use checker::Profile;
pub use scene::board::Shape;

use crate::data::Data;
use crate::names;

/// Holds `GAME.toml` for each game.
pub const FOLDER: &str = "book/games";

pub struct Description {
    name: String,
    title: String,
    step_titles: Vec<String>,
    /// Its place in the book.
    pub order: usize,
    pub shape: Shape,
    /// Rows and columns. A map may be any size.
    pub size: Option<(usize, usize)>,
    /// The fields that a right answer may round differently, and by how much.
    pub tolerances: Vec<(String, f64)>,
    /// For each message, the openings that no other may have.
    pub messages: Vec<Vec<String>>,
    /// The whole file, for the tables that only one tool reads.
    pub data: Data,
}

/// A handle on a description, which is read once and kept until the program ends.
#[derive(Clone, Copy)]
pub struct Game(&'static Description);

impl Game {
    pub fn new(name: String, data: Data) -> Result<Game> {
        let board = data.table("board")?;
        let shape = board.text("shape")?;
        let Some(shape) = Shape::from_name(&shape) else {
            let unknown = names::unknown("shape", &shape, Shape::ALL.map(Shape::name));
            return Err(unknown.context(board.place().to_owned()));
        };
        let size = match shape {
            Shape::Map => None,
            _ => Some((board.count("rows")?, board.count("cols")?)),
        };
        Ok(Game(Box::leak(Box::new(Description {
            name,
            title: data.text("title")?,
            step_titles: data.texts("steps")?,
            order: data.count("order")?,
            shape,
            size,
            tolerances: data.table("tolerances")?.each(Data::number)?,
            messages: Vec::from_iter(
                data.table("messages")?
                    .each(Data::texts)?
                    .into_iter()
                    .map(|pair| pair.1),
            ),
            data,
        }))))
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
        Profile {
            shape: Some(self.shape),
            tolerances: self.tolerances.clone(),
            messages: self.messages.clone(),
        }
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
