//! File helpers: decoding text in any common encoding, listing a folder, and atomic writes.

#![warn(missing_docs)]

mod output;
mod text;
mod walk;

pub use output::{Output, write_whole};
pub use text::{decode_text, quoted};
pub use walk::{files_except, files_under};
