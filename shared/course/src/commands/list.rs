//! `cargo course list`

use std::io::Write;

use anyhow::Result;

use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::repo::Repo;
use crate::step::{Game, Step};

#[derive(clap::Args)]
pub struct Args {
    /// Only this game, such as pop_drop
    game: Option<String>,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let steps = match &self.game {
            Some(game) => Step::of(repo, Some(Game::named(game)?)),
            None => Step::all(repo),
        };
        for (index, step) in steps.into_iter().enumerate() {
            if step.number == 1 {
                let gap = if index == 0 { "" } else { "\n" };
                writeln!(out, "{gap}{}", step.game.map_or("On your own", Game::title))?;
            }
            let (before, after) = step.before_and_after(repo)?;
            let changes = Changes::between(&before, &after)?;
            let (name, title, added) = (step.name(), step.title(repo)?, changes.count(Mark::Added));
            writeln!(
                out,
                "  {name:<18} {title:<34} {:>5} lines",
                format!("+{added}")
            )?;
        }
        Ok(())
    }
}
