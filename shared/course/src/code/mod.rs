//! Comparing two versions of a program, item by item.
//!
//! [`outline`] cuts a file into named pieces, and [`align`] lays two versions side by side as one
//! list of rows. A page then works through that list ([`changes`]), and each thing that it asks for
//! ([`pick`]) comes out as an edit that a reader can follow ([`edit`]). After [`temporary`] code, the
//! list is made afresh from the reader's text.

pub mod align;
pub mod changes;
pub mod edit;
pub mod find;
mod imports;
pub mod outline;
pub mod pick;
pub mod select;
pub mod temporary;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use anyhow::Result;

use outline::Piece;

/// One version of one text file.
#[derive(Default)]
pub struct Source {
    pub lines: Vec<String>,
    pub pieces: Vec<Piece>,
    pub is_rust: bool,
    /// Where the book keeps each line's HTML, once it has coloured the file.
    pub html: OnceLock<Vec<String>>,
}

type Parsed = HashMap<(bool, String), Arc<Source>>;

/// Steps repeat each other, and each is also the next one's "before", so most files come up often.
static PARSED: LazyLock<Mutex<Parsed>> = LazyLock::new(Mutex::default);

impl Source {
    /// Fails, naming the line, if a Rust file does not parse.
    pub fn parse(path: &str, text: &str) -> Result<Arc<Source>> {
        let key = (path.ends_with(".rs"), text.to_owned());
        if let Some(source) = PARSED.lock().expect("no panic while held").get(&key) {
            return Ok(source.clone());
        }
        let mut source = Source::whole(path, text);
        if source.is_rust {
            source.pieces = outline::pieces(path, text)?;
        }
        let source = Arc::new(source);
        PARSED
            .lock()
            .expect("no panic while held")
            .insert(key, source.clone());
        Ok(source)
    }

    /// A file as a single piece, which need not parse.
    pub fn whole(path: &str, text: &str) -> Source {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let pieces = vec![Piece::file(lines.len())];
        Source {
            lines,
            pieces,
            is_rust: path.ends_with(".rs"),
            html: OnceLock::new(),
        }
    }
}
