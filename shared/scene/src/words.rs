//! Parses the arguments of one line, with an error message for each mistake.

use std::ops::RangeInclusive;
use std::str::SplitWhitespace;

use crate::Key;

/// No error repeats more of a word than this.
const MAX_QUOTE_CHARS: usize = 40;

/// The words that follow a line's first.
pub struct Words<'a> {
    name: &'a str,
    rest: SplitWhitespace<'a>,
}

impl<'a> Words<'a> {
    pub fn new(name: &'a str, rest: &'a str) -> Words<'a> {
        Words {
            name,
            rest: rest.split_whitespace(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.clone().next().is_none()
    }

    /// Reads the next word with `parse`. `wanted` says what would be right.
    pub fn take<T>(
        &mut self,
        wanted: impl Fn() -> String,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, String> {
        let name = self.name;
        let word = self
            .rest
            .next()
            .ok_or_else(|| format!("`{name}` is missing {}", wanted()))?;
        parse(word).ok_or_else(|| format!("`{name}` needs {}, not {}", wanted(), quote(word)))
    }

    pub fn whole(&mut self, range: RangeInclusive<i128>) -> Result<i128, String> {
        self.take(
            || format!("a whole number from {} to {}", range.start(), range.end()),
            |word| word.parse().ok().filter(|number| range.contains(number)),
        )
    }

    pub fn decimal(&mut self, range: RangeInclusive<f64>) -> Result<f64, String> {
        self.take(
            || {
                format!(
                    "a number from {} to {}",
                    *range.start() as f32,
                    *range.end() as f32
                )
            },
            |word| {
                word.replace(',', ".")
                    .parse()
                    .ok()
                    .filter(|number| range.contains(number))
            },
        )
    }

    /// One key, or several joined by `+`.
    pub fn keys(&mut self) -> Result<Vec<Key>, String> {
        let word = self.take(|| "a key, such as `space`".to_string(), Some)?;
        let mut keys = Vec::new();
        for name in word.split('+') {
            let key = Key::from_name(name).ok_or_else(|| {
                format!(
                    "there is no key {}; the nearest is `{}`. The keys are left, right, up, down, \
                     space, enter, escape, tab, backspace, shift, the letters and the digits",
                    quote(name),
                    nearest(name, Key::all().map(Key::name)),
                )
            })?;
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        Ok(keys)
    }

    pub fn end(&mut self) -> Result<(), String> {
        match self.rest.next() {
            None => Ok(()),
            Some(word) if word.starts_with("//") => {
                Err("a comment needs a line of its own".to_string())
            }
            Some(word) => Err(format!(
                "`{}` has too many words; the line should end before {}",
                self.name,
                quote(word)
            )),
        }
    }
}

/// A word of the user's, made safe and short enough to print.
pub fn quote(word: &str) -> String {
    let mut quoted = String::from("`");
    for letter in word.chars().take(MAX_QUOTE_CHARS) {
        match letter {
            '"' | '\'' | '\\' => quoted.push(letter),
            _ => quoted.extend(letter.escape_debug()),
        }
    }
    if word.chars().nth(MAX_QUOTE_CHARS).is_some() {
        quoted += "...";
    }
    quoted + "`"
}

/// The known word that is most like this one.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let word: String = word
        .chars()
        .take(MAX_QUOTE_CHARS)
        .flat_map(char::to_lowercase)
        .collect();
    let distance = |known: &&str| {
        let longer = known.len().max(word.len());
        let abbreviation = word.len() > 1 && known.starts_with(&word);
        (
            !abbreviation,
            strsim::osa_distance(&word, known) * 100 / longer,
        )
    };
    known.min_by_key(distance).unwrap_or_default()
}
