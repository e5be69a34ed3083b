//! The font of a published game, cut down to the letters that it is likely to draw.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::Result;
use engine::folder::Files;
use font_subset::Font;

/// What a player may type, or a level file may hold: Latin, Greek, Cyrillic and punctuation.
const ALWAYS: [RangeInclusive<char>; 5] = [
    ' '..='\u{17f}',
    '\u{384}'..='\u{3ce}',
    '\u{400}'..='\u{45f}',
    '\u{2010}'..='\u{2026}',
    '€'..='€',
];

/// Keeps those letters, and every other that is in one of the game's text files.
pub fn subset(whole: &[u8], game: &Files) -> Result<Vec<u8>> {
    let font = Font::opentype(whole)?;
    let texts = game.values().filter_map(|file| str::from_utf8(file).ok());
    let wanted = ALWAYS
        .into_iter()
        .flatten()
        .chain(texts.flat_map(str::chars));
    let mut letters: BTreeSet<char> = wanted.collect();
    letters.retain(|&letter| font.contains_char(letter));
    Ok(font.subset(&letters)?.to_opentype())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_common_letters_and_the_games_own() {
        let game = Files::from([("src/main.rs".into(), "Việt 字".into())]);
        let small = subset(ttf_noto_sans::BOLD, &game).unwrap();
        let font = Font::opentype(&small).unwrap();
        assert!("Azéłяλ…ệ".chars().all(|letter| font.contains_char(letter)));
        assert!(!font.contains_char('ữ'));
        assert!(small.len() < ttf_noto_sans::BOLD.len() / 3);
    }
}
