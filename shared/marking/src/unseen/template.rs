//! Text with random parts, from which scenes are made. `reference/assignments.md` has the notation.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use course::names;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

pub type Dice = Xoshiro256PlusPlus;
pub type Words = BTreeMap<String, Vec<String>>;

const MOST_DEPTH: usize = 20;

/// Writes out a template, once.
pub fn expand(text: &str, words: &Words, dice: &mut Dice) -> Result<String> {
    let kept = BTreeMap::new();
    Expander { words, dice, kept }.text(text, 0)
}

struct Expander<'a> {
    words: &'a Words,
    dice: &'a mut Dice,
    /// What each `{word=}` came to.
    kept: BTreeMap<String, String>,
}

impl Expander<'_> {
    fn text(&mut self, mut text: &str, depth: usize) -> Result<String> {
        ensure!(depth < MOST_DEPTH, "a word is made of itself");
        let mut written = String::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (part, after) = rest.split_once('}').context("a `{` has no `}`")?;
            written += before;
            written += &self.part(part, depth + 1)?;
            text = after;
        }
        Ok(written + text)
    }

    fn part(&mut self, part: &str, depth: usize) -> Result<String> {
        if let Some((word, times)) = part.split_once('*') {
            let lines = (0..self.number(times)?).map(|_| self.word(word, depth));
            Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
        } else if let Some((word, width)) = part.split_once(':') {
            let (width, mut row) = (self.number(width)? as usize, String::new());
            for _ in 0..1000 {
                if row.len() == width {
                    return Ok(row);
                }
                let next = self.word(word, depth)?;
                row += if row.len() + next.len() <= width {
                    &next
                } else {
                    ""
                };
            }
            anyhow::bail!("`{word}` cannot fill {width} squares")
        } else if let Some(word) = part.strip_suffix('=') {
            let new = self.word(word, depth)?;
            Ok(self.kept.entry(word.to_owned()).or_insert(new).clone())
        } else if part.contains("..") {
            Ok(self.number(part)?.to_string())
        } else {
            self.word(part, depth)
        }
    }

    fn word(&mut self, word: &str, depth: usize) -> Result<String> {
        let choices = self.words.get(word).filter(|choices| !choices.is_empty());
        let choices = choices.ok_or_else(|| names::unknown("word", word, self.words.keys()))?;
        let choice = &choices[self.dice.random_range(0..choices.len() as u32) as usize];
        self.text(choice, depth)
    }

    /// `7`, `1..4`, or `45..395/50`.
    fn number(&mut self, text: &str) -> Result<i32> {
        let (range, step) = text.split_once('/').unwrap_or((text, "1"));
        let (least, most) = range.split_once("..").unwrap_or((range, range));
        match [least, most, step].map(str::parse::<i32>) {
            [Ok(least), Ok(most), Ok(step)] if least <= most && step > 0 => {
                Ok(least + step * self.dice.random_range(0..=(most - least) / step))
            }
            _ => anyhow::bail!("`{text}` should be a number, or a range such as 1..4 or 0..90/10"),
        }
    }
}

#[test]
fn every_kind_of_part_is_written_out() {
    let words = [("run", vec!["1", "22"]), ("points", vec!["{10..90/10}"])];
    let owned =
        |(name, all): (&str, Vec<&str>)| (name.into(), all.into_iter().map(Into::into).collect());
    let words = Words::from(words.map(owned));
    let dice = &mut rand::SeedableRng::seed_from_u64(1);
    let text = expand("{run:5} {points=} {points=} {run*3}", &words, dice).unwrap();
    let parts: Vec<&str> = text.split(' ').collect();
    assert_eq!((parts[0].len(), parts[3].lines().count()), (5, 3));
    assert!(parts[1] == parts[2] && parts[1].ends_with('0'));
    assert!(expand("{rn}", &words, dice).is_err());
}
