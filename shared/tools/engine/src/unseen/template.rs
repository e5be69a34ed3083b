//! Text with random parts, from which scenes are made. See `reference/unseen-boards.md`.

use std::collections::BTreeMap;

use crate::names;
use anyhow::{Context, Result, ensure};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

pub type Dice = Xoshiro256PlusPlus;
pub type Words = BTreeMap<String, Vec<String>>;

const MAX_DEPTH: usize = 20;
/// After a word or a range: take its choices in turn, so that chance leaves none out.
const IN_TURN: char = '+';

/// Writes out a template, once. `turn` is how many times it has been written out before.
pub fn expand(text: &str, turn: usize, words: &Words, dice: &mut Dice) -> Result<String> {
    let mut expander = Expander {
        turn,
        words,
        dice,
        kept: BTreeMap::new(),
    };
    expander.text(text, 0)
}

struct Expander<'a> {
    turn: usize,
    words: &'a Words,
    dice: &'a mut Dice,
    /// What each `{word=}` came to.
    kept: BTreeMap<String, String>,
}

impl Expander<'_> {
    fn text(&mut self, mut text: &str, depth: usize) -> Result<String> {
        ensure!(depth < MAX_DEPTH, "a word is made of itself");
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
            let width = self.number(width)? as usize;
            let mut row = String::new();
            for _ in 0..1000 {
                if row.len() == width {
                    return Ok(row);
                }
                let next = self.word(word, depth)?;
                if row.len() + next.len() <= width {
                    row += &next;
                }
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
        let name = word.strip_suffix(IN_TURN).unwrap_or(word);
        let choices = self.words.get(name).filter(|choices| !choices.is_empty());
        let choices = choices.ok_or_else(|| names::unknown("word", name, self.words.keys()))?;
        let choice = &choices[self.choose(word, choices.len() as u32) as usize];
        self.text(choice, depth)
    }

    /// `7`, `1..4`, or `45..395/50`.
    fn number(&mut self, text: &str) -> Result<i32> {
        let numbers = text.strip_suffix(IN_TURN).unwrap_or(text);
        let (range, step) = numbers.split_once('/').unwrap_or((numbers, "1"));
        let (least, most) = range.split_once("..").unwrap_or((range, range));
        match [least, most, step].map(str::parse::<i32>) {
            [Ok(least), Ok(most), Ok(step)] if least <= most && step > 0 => {
                let count = (most - least) / step + 1;
                Ok(least + step * self.choose(text, count as u32) as i32)
            }
            _ => anyhow::bail!("`{text}` should be a number, or a range such as 1..4 or 0..90/10"),
        }
    }

    /// Which of `count` choices a part takes.
    fn choose(&mut self, part: &str, count: u32) -> u32 {
        if part.ends_with(IN_TURN) {
            self.turn as u32 % count
        } else {
            self.dice.random_range(0..count)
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
    let text = expand("{run:5} {points=} {points=} {run*3}", 0, &words, dice).unwrap();
    let parts: Vec<&str> = text.split(' ').collect();
    assert_eq!((parts[0].len(), parts[3].lines().count()), (5, 3));
    assert!(parts[1] == parts[2] && parts[1].ends_with('0'));
    assert!(expand("{rn}", 0, &words, dice).is_err());
}

#[test]
fn choices_in_turn_leave_none_out_and_then_go_round() {
    let words = Words::from([("side".into(), vec!["left".into(), "right".into()])]);
    let dice = &mut rand::SeedableRng::seed_from_u64(1);
    let texts = [0, 1, 2, 3].map(|turn| expand("{side+} {-5..5/5+}", turn, &words, dice).unwrap());
    assert_eq!(texts, ["left -5", "right 0", "left 5", "right -5"]);
}
