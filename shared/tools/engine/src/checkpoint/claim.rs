//! Parses a `checkpoint` directive: what it claims that the reader will see.

use anyhow::{Result, bail, ensure};

use crate::page::{Arguments, Fence};

pub const OPTIONS: &[&str] = &["prints", "rule", "test", "scene", "size", "crop", "alt"];

/// The kind of claim.
#[derive(Clone, Debug, Hash)]
pub enum Sight {
    /// The window looks different.
    Picture,
    /// A line with this text is printed.
    Prints(String),
    /// This rule of the step now holds.
    Rule(String),
    /// This test of the program's own now passes.
    Test(String),
    Compiles,
}

/// What the player does first.
#[derive(Clone, Debug, Hash)]
pub enum Play {
    Nothing,
    Named(String),
    /// A scene or, for a program that takes none, keys.
    Written(String),
}

/// Its `Debug` text is hashed into the stored `taken_from` of each stage's checkpoint, so renaming
/// a field or a variant makes those stale.
#[derive(Clone, Debug, Hash)]
pub struct Claim {
    pub sight: Sight,
    pub play: Play,
    pub size: Option<String>,
    pub crop: Option<String>,
}

impl Claim {
    /// Returns the checkpoint's aim too.
    pub fn parse(arguments: &Arguments, fences: &[&Fence]) -> Result<(Claim, String)> {
        let option = |key| arguments.option(key).map(str::to_owned);
        let (bare, aim) = match arguments.words.as_slice() {
            [word, aim @ ..] if word == "picture" => (Some(Sight::Picture), aim),
            [word, aim @ ..] if word == "compiles" => (Some(Sight::Compiles), aim),
            aim => (None, aim),
        };
        let sights = [
            bare,
            option("prints").map(Sight::Prints),
            option("rule").map(Sight::Rule),
            option("test").map(Sight::Test),
        ];
        let sights: Vec<Sight> = sights.into_iter().flatten().collect();
        let Ok([sight]) = <[Sight; 1]>::try_from(sights) else {
            bail!(
                "a checkpoint begins with one of `picture`, `prints=\"TEXT\"`, `rule=NAME`, \
                 `test=NAME` and `compiles`"
            );
        };
        ensure!(
            !aim.is_empty(),
            "after its claim, a checkpoint needs a few words for its aim"
        );
        let written = fences.iter().find(|fence| fence.info == "scene");
        let play = match (option("scene"), written) {
            (Some(_), Some(_)) => bail!("name a scene or write one, not both"),
            (Some(name), None) => Play::Named(name),
            (None, Some(fence)) => Play::Written(fence.text() + "\n"),
            (None, None) => Play::Nothing,
        };
        ensure!(
            matches!(play, Play::Nothing) || matches!(sight, Sight::Picture | Sight::Prints(_)),
            "only `picture` and `prints` take a scene"
        );
        let claim = Claim {
            sight,
            play,
            size: option("size"),
            crop: option("crop"),
        };
        Ok((claim, aim.join(" ")))
    }
}
