//! Rules about chance. No one board is right, so a `.chance` file says what is true of many.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use scene::{BOARD, Shown, board};

/// How many games a chance check plays, from seed 1 up.
pub const SEEDS: u64 = 300;

#[derive(Clone, PartialEq)]
enum Subject {
    /// Each value of a field. A board is its rows, with `/` between them.
    Field(String),
    /// Each of these rows of each board, counting from 0.
    Rows(RangeInclusive<usize>),
    /// A field's values at these shows of one game, counting from 1, with `/` between them.
    Series(String, RangeInclusive<usize>),
}

#[derive(Clone)]
enum Claim {
    /// This percentage of the values match.
    Share(RangeInclusive<usize>, Regex),
    /// There are at least this many different values.
    Varies(usize),
}

#[derive(Clone)]
pub struct Property {
    /// The comment above it.
    sentence: String,
    subject: Subject,
    claim: Claim,
}

/// A property that does not hold.
#[derive(Clone)]
pub struct Broken {
    pub sentence: String,
    pub finding: String,
    /// A game that shows it, if one game can.
    pub seed: Option<u64>,
}

pub fn parse(text: &str) -> Result<Vec<Property>> {
    let mut properties = Vec::new();
    let mut sentence = None;
    for (index, line) in text.lines().map(str::trim).enumerate() {
        if let Some(comment) = line.strip_prefix("//") {
            sentence = Some(comment.trim());
        } else if !line.is_empty() {
            let property = Property::parse(line, sentence.take().unwrap_or(line));
            properties.push(property.with_context(|| format!("line {}", index + 1))?);
        }
    }
    ensure!(!properties.is_empty(), "it claims nothing");
    Ok(properties)
}

/// The first property that does not hold. `games` holds what each seed showed, from seed 1 up.
pub fn first_broken(properties: &[Property], games: &[&[Shown]]) -> Option<Broken> {
    let mut groups = properties.chunk_by(|a, b| a.subject == b.subject);
    groups.find_map(|group| {
        let mut values = Vec::new();
        for (seed, game) in (1..).zip(games) {
            values.extend(group[0].values(game).into_iter().map(|value| (seed, value)));
        }
        group.iter().find_map(|it| it.test(&values, games.len()))
    })
}

fn range(text: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => bail!("`{text}` should be a range such as 0-3"),
    }
}

impl Property {
    fn parse(line: &str, sentence: &str) -> Result<Property> {
        let (left, pattern) = line.split_once('=').unwrap_or((line, ""));
        let share = |share| {
            let pattern = pattern.trim();
            ensure!(!pattern.is_empty(), "it needs `= PATTERN` at its end");
            Ok(Claim::Share(
                share,
                Regex::new(&format!("^(?:{pattern})$"))?,
            ))
        };
        let words: Vec<&str> = left.split_whitespace().collect();
        let (claim, subject) = match words.as_slice() {
            ["always", subject @ ..] => (share(100..=100)?, subject),
            ["never", subject @ ..] => (share(0..=0)?, subject),
            ["varies", fewest, subject @ ..] => {
                let fewest = fewest.parse().context("`varies` needs a number")?;
                (Claim::Varies(fewest), subject)
            }
            [often, subject @ ..] if often.ends_with('%') => {
                (share(range(often.trim_end_matches('%'))?)?, subject)
            }
            _ => bail!("it should begin `always`, `never`, `varies N` or such as `20-30%`"),
        };
        let subject = match subject {
            ["rows", rows] => Subject::Rows(range(rows)?),
            [field] => Subject::Field(field.to_string()),
            [field, shows] => Subject::Series(field.to_string(), range(shows)?),
            _ => bail!("it should be about a field, such as `next`, `next 1-7` or `rows 0-3`"),
        };
        Ok(Property {
            sentence: sentence.to_owned(),
            subject,
            claim,
        })
    }

    /// The field that the game must show.
    pub fn field(&self) -> &str {
        match &self.subject {
            Subject::Rows(_) => BOARD,
            Subject::Field(name) | Subject::Series(name, _) => name,
        }
    }

    fn values(&self, game: &[Shown]) -> Vec<String> {
        let each = game.iter().map(|show| show.get(self.field()));
        let flat = |value: &str| match self.field() {
            BOARD => board::rows(value).join("/"),
            _ => value.to_owned(),
        };
        match &self.subject {
            Subject::Field(_) => each.map(flat).collect(),
            Subject::Rows(rows) => {
                let numbered = each.flat_map(|text| board::rows(text).into_iter().enumerate());
                let wanted = numbered.filter(|(row, _)| rows.contains(row));
                wanted.map(|(_, text)| text).collect()
            }
            Subject::Series(_, shows) => {
                let wanted = (1..).zip(each).filter(|(show, _)| shows.contains(show));
                let values: Vec<String> = wanted.map(|(_, value)| flat(value)).collect();
                vec![values.join("/")]
            }
        }
    }

    /// `values` are those of its subject in all the games that were played, each with its seed.
    fn test(&self, values: &[(u64, String)], played: usize) -> Option<Broken> {
        let (finding, seed) = match &self.claim {
            _ if values.is_empty() => ("Your board has no such rows.".to_owned(), None),
            Claim::Varies(fewest) => {
                let found = values
                    .iter()
                    .map(|pair| &pair.1)
                    .collect::<BTreeSet<_>>()
                    .len();
                let finding = format!(
                    "Of {} results in {played} games, at least {fewest} should differ from each \
                     other. In yours, {found} do.",
                    values.len()
                );
                if found >= *fewest {
                    return None;
                }
                (finding, None)
            }
            Claim::Share(share, pattern) if *share == (0..=0) || *share == (100..=100) => {
                let wrong = |pair: &&(u64, String)| pattern.is_match(&pair.1) == share.contains(&0);
                let (seed, value) = values.iter().find(wrong)?;
                let value = match self.subject {
                    Subject::Series(..) => value.replace('/', ", "),
                    _ => value.replace('/', "\n    "),
                };
                (
                    format!("With seed {seed}, yours has:\n    {value}"),
                    Some(*seed),
                )
            }
            Claim::Share(share, pattern) => {
                let matches = values
                    .iter()
                    .filter(|pair| pattern.is_match(&pair.1))
                    .count();
                let percent = (matches * 100 + values.len() / 2) / values.len();
                let finding = format!(
                    "In {played} games that should happen {}% to {}% of the time, and in yours \
                     it is {percent}%.",
                    share.start(),
                    share.end()
                );
                if share.contains(&percent) {
                    return None;
                }
                (finding, None)
            }
        };
        Some(Broken {
            sentence: self.sentence.clone(),
            finding,
            seed,
        })
    }
}

#[test]
fn each_kind_of_claim_can_hold_and_can_fail() {
    let show = |next: &str| Shown {
        fields: vec![
            ("next".into(), next.into()),
            (BOARD.into(), "A .\n B".into()),
        ],
    };
    let one = [show("I"), show("J")];
    let two = [show("I"), show("I")];
    let holds = |line| first_broken(&parse(line).unwrap(), &[&one, &two]).is_none();
    let pairs = [
        ("always next = [IJ]", "always next = I"),
        ("never next 1-2 = J/J", "never next 1-2 = I/I"),
        ("70-80% next = I", "20-30% next = I"),
        ("varies 2 next", "varies 3 next"),
        ("always rows 1 = B", "always rows 0-1 = B"),
        (r"always board = A\./B", "never rows 5 = B"),
    ];
    for (right, wrong) in pairs {
        assert!(holds(right) && !holds(wrong), "{right}, {wrong}");
    }
    for faulty in [
        "",
        "often next = I",
        "always next",
        "always next = (",
        "9-1% next = I",
    ] {
        assert!(parse(faulty).is_err(), "{faulty}");
    }
}
