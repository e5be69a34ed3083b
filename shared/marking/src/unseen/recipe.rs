//! Making scenes from the `[unseen]` table of a game's file: random play, and the assignment's own
//! scenes with their pieces swapped, mirrored, shifted, and with other amounts.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use checker::check::{Check, Wanted};
use checker::timing::{self, Shift};
use course::assignment::Assignment;
use course::data::Data;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use scene::{BOARD, Kind, MESSAGE, SOUNDS, Script, Shown};

use super::template::{self, Dice, Words};

/// How many scenes are made from each check: of an earlier step, and of this one.
const VARIATIONS: (usize, usize) = (1, 6);

/// For each kind of line, a number for each of its values.
type ByLine = Vec<(String, Vec<f64>)>;

pub struct Recipe {
    /// The letter of a square with nothing in it.
    pub empty: char,
    /// The letters that can stand in for each other.
    kinds: Vec<char>,
    words: Words,
    amounts: Vec<String>,
    mirror: ByLine,
    across: ByLine,
    plays: Vec<Data>,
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
    pub fn new(assignment: &Assignment) -> Result<Recipe> {
        let data = assignment.game.data.table("unseen")?;
        data.allow(&[
            "empty", "kinds", "amounts", "mirror", "across", "words", "play",
        ])?;
        let by_line = |key| -> Result<ByLine> {
            let numbers = |text: String| text.split_whitespace().flat_map(str::parse).collect();
            let lines = data.table(key)?.each(Data::text)?.into_iter();
            Ok(lines.map(|(name, text)| (name, numbers(text))).collect())
        };
        let text =
            |key| Ok::<_, anyhow::Error>(data.optional(key, Data::text)?.unwrap_or_default());
        let scripts = || assignment.checks.iter().map(|check| &check.script);
        let boards: String = scripts().flat_map(Script::first_board).flatten().collect();
        let shows = assignment.checks.iter().flat_map(expected);
        let shown: BTreeSet<String> = shows
            .flat_map(Shown::names)
            .chain([MESSAGE.into()])
            .collect();
        Ok(Recipe {
            empty: text("empty")?.chars().next().unwrap_or('.'),
            kinds: text("kinds")?
                .chars()
                .filter(|c| boards.contains(*c))
                .collect(),
            words: data
                .table("words")?
                .each(Data::texts)?
                .into_iter()
                .collect(),
            amounts: data.texts("amounts")?,
            mirror: by_line("mirror")?,
            across: by_line("across")?,
            plays: data.tables("play")?,
            settable: scripts().flat_map(settings).map(str::to_owned).collect(),
            shown: shown.into_iter().collect(),
        })
    }

    pub fn has_a_place(&self, field: &str) -> bool {
        self.across.iter().any(|line| line.0 == field)
    }

    /// The same ones every time. A game may refuse some of them.
    pub fn scenes(&self, assignment: &Assignment) -> Result<Vec<Script>> {
        let dice = &mut Dice::seed_from_u64(assignment.step.number.into());
        let mut scenes = Vec::new();
        for check in &assignment.checks {
            let is_old = check
                .first_step()
                .is_some_and(|step| step < assignment.step.number);
            if check.levels.is_none() && !expected(check).is_empty() {
                for _ in 0..if is_old { VARIATIONS.0 } else { VARIATIONS.1 } {
                    scenes.push(self.varied(check, dice)?);
                }
            }
        }
        for play in &self.plays {
            play.allow(&["steps", "boards", "scene"])?;
            let steps = Script::parse(&format!("// steps: {}", play.text("steps")?)).steps();
            let steps = steps
                .with_context(|| format!("{}: `steps` should be such as 2,4-7", play.place()))?;
            for _ in (0..play.count("boards")?).filter(|_| steps.contains(&assignment.step.number))
            {
                let text = template::expand(&play.text("scene")?, &self.words, dice);
                scenes.push(self.known_lines(&text.context(play.place().to_owned())?));
            }
        }
        let mut seen = BTreeSet::new();
        scenes
            .retain(|scene| !Script::parse(scene).shows().is_empty() && seen.insert(scene.clone()));
        Ok(scenes.iter().map(|scene| Script::parse(scene)).collect())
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
                    known
                        .extend((!names.is_empty()).then(|| format!("show {}\n", names.join(" "))));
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
        let is_shifted = !self.across.is_empty() && dice.random_bool(0.6);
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
        for amounts in &self.amounts {
            let amounts = self.known_lines(&template::expand(amounts, &self.words, dice)?);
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
            let numbers = table.iter().find(|line| line.0 == name);
            numbers
                .and_then(|line| line.1.get(place).copied())
                .unwrap_or(0.0)
        };
        for (place, word) in words.iter_mut().skip(1).enumerate() {
            let (mirror, across) = (
                of(&self.recipe.mirror, place),
                of(&self.recipe.across, place),
            );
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
