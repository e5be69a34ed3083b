//! Making scenes from the `[unseen]` table of a game's file: random play, and the assignment's own
//! scenes with their pieces swapped, mirrored, shifted, and with other amounts.

use std::collections::{BTreeMap, BTreeSet};

use crate::assignment::Assignment;
use crate::repo::Repo;
use crate::task::game_of;
use anyhow::{Context, Result};
use checker::check::{Check, Wanted};
use checker::timing::{self, Shift};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use scene::{BOARD, Kind, MESSAGE, SOUNDS, Script, Shown};
use serde::Deserialize;

use super::template::{self, Dice, Words};

/// How many scenes are made from each check of an earlier step.
const OLD_VARIATIONS: usize = 1;
/// How many scenes are made from each check of this step.
const NEW_VARIATIONS: usize = 6;

#[derive(Deserialize)]
struct GameFile {
    #[serde(default)]
    unseen: Table,
}

/// The `[unseen]` table of a game's file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    /// The letter of an empty square, if it is not `.`.
    empty: Option<char>,
    /// Letters that may be swapped for each other.
    kinds: String,
    /// Lines, such as a score, to add to the checks' scenes.
    amounts: Vec<String>,
    /// What each value of a line is subtracted from when the board is mirrored.
    mirror: ByLine,
    /// What is added to each value of a line for each column that the board shifts.
    across: ByLine,
    words: Words,
    play: Vec<Play>,
}

/// An `[[unseen.play]]`: a template to write out `boards` times, in these `steps`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Play {
    steps: String,
    boards: usize,
    scene: String,
}

/// For each kind of line, a number for each of its values, with spaces between them.
type ByLine = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Board {
    pub scene: Script,
    /// The index of the check that this is an altered copy of, if it is one.
    pub made_from: Option<usize>,
}

pub struct Recipe {
    /// The letter of a square with nothing in it.
    pub empty: char,
    /// The letters that the checks use, and that can stand in for each other.
    kinds: Vec<char>,
    table: Table,
    /// The fields that the checks set, and those that they show. An answer need have no others.
    settable: BTreeSet<String>,
    shown: Vec<String>,
}

fn expected(check: &Check) -> &[Shown] {
    match &check.wanted {
        Wanted::Output(shows) => shows,
        Wanted::Chance(_) => &[],
    }
}

fn settings(script: &Script) -> impl Iterator<Item = &str> {
    script.lines.iter().filter_map(|line| match &line.kind {
        Kind::Set(setting) => Some(setting.name.as_str()),
        _ => None,
    })
}

/// Whether each line is a row of a board.
pub fn board_rows(script: &Script) -> Vec<bool> {
    let mut is_row = vec![false; script.lines.len()];
    for line in &script.lines {
        if let Kind::Set(setting) = &line.kind {
            setting.rows.iter().for_each(|row| is_row[row.0 - 1] = true);
        }
    }
    is_row
}

impl Recipe {
    pub fn new(repo: &Repo, assignment: &Assignment) -> Result<Recipe> {
        let step = assignment.subject.step_for("unseen boards")?;
        let GameFile { unseen: table } = repo.game_tables(game_of(step)?)?;
        let scripts = || assignment.checks.iter().map(|check| &check.script);
        let boards: String = scripts().flat_map(Script::first_board).flatten().collect();
        let shows = assignment.checks.iter().flat_map(expected);
        let shown: BTreeSet<String> = shows
            .flat_map(Shown::names)
            .chain([MESSAGE.into()])
            .collect();
        Ok(Recipe {
            empty: table.empty.unwrap_or('.'),
            kinds: table
                .kinds
                .chars()
                .filter(|c| boards.contains(*c))
                .collect(),
            table,
            settable: scripts().flat_map(settings).map(str::to_owned).collect(),
            shown: shown.into_iter().collect(),
        })
    }

    pub fn has_a_place(&self, field: &str) -> bool {
        self.table.across.contains_key(field)
    }

    /// The same ones every time. A game may refuse some of them.
    pub fn boards(&self, assignment: &Assignment) -> Result<Vec<Board>> {
        let step = assignment.subject.step_for("unseen boards")?;
        let game = game_of(step)?;
        let dice = &mut Dice::seed_from_u64(step.number.into());
        let mut scenes = Vec::new();
        for (index, check) in assignment.checks.iter().enumerate() {
            let is_old = check.first_step().is_some_and(|since| since < step.number);
            if check.levels.is_none() && !expected(check).is_empty() {
                let count = if is_old {
                    OLD_VARIATIONS
                } else {
                    NEW_VARIATIONS
                };
                for _ in 0..count {
                    scenes.push((self.varied(check, dice)?, Some(index)));
                }
            }
        }
        for play in &self.table.play {
            let place = || format!("in [[unseen.play]] of {}", game.name());
            let steps = Script::parse(&format!("// steps: {}", play.steps)).steps();
            let steps = steps.context("`steps` should be such as 2,4-7");
            if !steps.with_context(place)?.contains(&step.number) {
                continue;
            }
            for turn in 0..play.boards {
                let text = template::expand(&play.scene, turn, &self.table.words, dice);
                scenes.push((self.known_lines(&text.with_context(place)?), None));
            }
        }
        let mut seen = BTreeSet::new();
        scenes.retain(|(text, _)| seen.insert(text.clone()));
        let boards = scenes.into_iter().map(|(text, made_from)| Board {
            scene: Script::parse(&text),
            made_from,
        });
        Ok(boards.filter(|it| !it.scene.shows().is_empty()).collect())
    }

    /// Without the fields that this step's checks never use. A bare `show` asks for all the others.
    fn known_lines(&self, text: &str) -> String {
        let mut known = String::new();
        for line in Script::parse(text).lines {
            match &line.kind {
                Kind::Set(field) if field.name != BOARD && !self.settable.contains(&field.name) => {
                }
                Kind::Show(asked) => {
                    let is_asked = |name: &&String| {
                        asked.contains(name) || (asked.is_empty() && *name != SOUNDS)
                    };
                    let names: Vec<String> = self.shown.iter().filter(is_asked).cloned().collect();
                    if !names.is_empty() {
                        known += &format!("show {}\n", names.join(" "));
                    }
                }
                _ if line.text.trim().is_empty() => {}
                _ => known += &format!("{}\n", line.text),
            }
        }
        known
    }

    fn varied(&self, check: &Check, dice: &mut Dice) -> Result<String> {
        let names: Vec<Vec<String>> = expected(check).iter().map(Shown::names).collect();
        let script = Script::parse(&timing::rewritten(&check.script, &names, Shift::None));
        let script = Script::parse(&script.body());
        let mut swapped = self.kinds.clone();
        swapped.shuffle(dice);
        let is_shifted = !self.table.across.is_empty() && dice.random_bool(0.6);
        let change = Change {
            recipe: self,
            swapped: if dice.random_bool(0.7) {
                swapped
            } else {
                self.kinds.clone()
            },
            is_mirrored: dice.random_bool(0.5),
            shift: if is_shifted {
                dice.random_range(-3..=3)
            } else {
                0
            },
        };
        let lines = script.lines.iter().zip(board_rows(&script));
        let mut lines: Vec<String> = lines
            .map(|(line, is_row)| match line.kind {
                _ if is_row => change.row(&line.text),
                Kind::Inert | Kind::Show(_) => line.text.clone(),
                _ => change.command(&line.text),
            })
            .collect();
        for amounts in &self.table.amounts {
            let amounts = template::expand(amounts, 0, &self.table.words, dice)?;
            let amounts = self.known_lines(&amounts);
            let is_set = |name: &str| settings(&script).any(|own| own == name);
            if dice.random_bool(0.7) && !settings(&Script::parse(&amounts)).any(is_set) {
                lines.insert(script.setting_up().count(), amounts);
            }
        }
        Ok(self.known_lines(&lines.join("\n")))
    }
}

/// It need not keep the scene's meaning, since an answer says what the new scene should show.
struct Change<'a> {
    recipe: &'a Recipe,
    swapped: Vec<char>,
    is_mirrored: bool,
    /// Columns to the right. What leaves one side comes in at the other.
    shift: i32,
}

impl Change<'_> {
    fn letter(&self, letter: char) -> char {
        let place = self.recipe.kinds.iter().position(|kind| *kind == letter);
        place.map_or(letter, |place| self.swapped[place])
    }

    fn row(&self, row: &str) -> String {
        let squares = row.chars().filter(|square| !square.is_whitespace());
        let mut squares: Vec<char> = squares.map(|square| self.letter(square)).collect();
        if self.is_mirrored {
            squares.reverse();
        }
        let by = self.shift.rem_euclid(squares.len().max(1) as i32);
        squares.rotate_right(by as usize);
        String::from_iter(squares)
    }

    fn command(&self, line: &str) -> String {
        let mut words: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
        let name = words.first().cloned().unwrap_or_default();
        let of = |table: &ByLine, place: usize| {
            let mut numbers = table.get(&name)?.split_whitespace();
            numbers.nth(place)?.parse::<f64>().ok()
        };
        for (place, word) in words.iter_mut().skip(1).enumerate() {
            let mirror = of(&self.recipe.table.mirror, place).unwrap_or(0.0);
            let across = of(&self.recipe.table.across, place).unwrap_or(0.0);
            *word = match (word.parse::<f64>(), word.parse::<char>()) {
                (Ok(number), _) if mirror != 0.0 || across != 0.0 => {
                    let is_turned = self.is_mirrored && mirror != 0.0;
                    let number = if is_turned { mirror - number } else { number };
                    (number + across * f64::from(self.shift)).to_string()
                }
                (_, Ok(letter)) if !["press", "hold"].contains(&&*name) => {
                    self.letter(letter).into()
                }
                _ if self.is_mirrored && word == "left" => "right".into(),
                _ if self.is_mirrored && word == "right" => "left".into(),
                _ => continue,
            };
        }
        words.join(" ")
    }
}
