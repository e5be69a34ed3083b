//! Normalizing names and headings, so that they compare equal however they were typed.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name's words, in lower case. An apostrophe does not end a word.
pub fn words(name: &str) -> Vec<String> {
    let name: String = name.nfc().filter(|c| !"'’".contains(*c)).collect();
    let words = name.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A name in lower case, without its spaces or punctuation.
pub fn normalized(name: &str) -> String {
    words(name).concat()
}

pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|c| !is_combining_mark(*c)).collect()
}
