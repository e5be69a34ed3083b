//! People's files: reading text however it was saved, and writing without losing anything.

#![warn(missing_docs)]

mod output;
mod text;

pub use output::{Output, write_whole};
pub use text::{decode_text, quoted};
