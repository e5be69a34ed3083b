//! Reads collections of Sokoban levels as people share them: text (`.xsb`, `.sok`, `.txt`), `.slc`
//! XML, and the course's own JSON.
//!
//! [`Collection::parse`] finds the levels in a file, and [`Level::map`] gives one level's tiles.
//! Each can fail in its own way. An [`Error`] refuses the whole file, while a [`Fault`] spoils one
//! level and leaves the others playable.
//!
//! ```
//! # use grid_games_levels as levels;
//! let collection = levels::Collection::parse("First\n#@$.#\n\nSecond\n#@-.#")?;
//! assert_eq!(collection.levels[0].title, "First");
//! assert_eq!(collection.levels[0].map()?.len(), 5);
//! assert_eq!(collection.levels[1].map(), Err(levels::Fault::NoCrate));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The book's page "Level files" describes the formats.

#![warn(missing_docs, missing_debug_implementations)]

mod collection;
mod error;
mod json;
mod letters;
mod level;
mod limits;
mod notes;
mod rows;
mod slc;
mod text;
pub mod tiles;

pub use collection::Collection;
pub use error::{Error, Fault};
pub use level::Level;
pub use limits::{LARGEST_LEVEL, MOST_LEVELS, MOST_MEBIBYTES};
pub use tiles::Map;

impl Collection {
    /// Finds the levels in the text of a file, whose format is told from how it starts.
    ///
    /// # Errors
    ///
    /// If the text holds no level, is faulty XML or JSON, or is over a limit. A level that cannot
    /// be played is no error here: [`Level::map`] reports it.
    pub fn parse(text: &str) -> Result<Collection, Error> {
        const XML_ROOT: &str = "<SokobanLevels";
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        let start: String = letters.take(XML_ROOT.len()).collect();
        let mut collection = if start.starts_with("[[") {
            json::read_levels(text)?
        } else if start.starts_with("<?") || start.starts_with("<!") || start == XML_ROOT {
            slc::read_levels(text)?
        } else {
            text::read_levels(text)?
        };
        if collection.levels.is_empty() {
            return Err(Error::NoLevel);
        }
        for level in &mut collection.levels {
            if level.author.is_empty() {
                level.author.clone_from(&collection.author);
            }
        }
        Ok(collection)
    }
}
