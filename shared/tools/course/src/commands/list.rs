//! `cargo course list`: prints the steps, or the challenges.

use std::io::Write;

use anyhow::Result;
use engine::challenge::Challenge;
use engine::code::align::Mark;
use engine::code::changes::Changes;
use engine::game::Game;
use engine::repo::Repo;
use engine::step::Step;

#[derive(clap::Args)]
pub struct Args {
    /// Only the steps of this game. Or `challenges`, to list those instead
    game: Option<String>,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        if self.game.as_deref() == Some("challenges") {
            return list_challenges(repo, out);
        }
        let steps = match &self.game {
            Some(game) => repo.game(game)?.steps(),
            None => Step::all(repo),
        };
        for (index, step) in steps.into_iter().enumerate() {
            if step.number == 1 {
                let gap = if index == 0 { "" } else { "\n" };
                writeln!(out, "{gap}{}", step.game.map_or("On your own", Game::title))?;
            }
            let (before, after) = step.before_and_after(repo)?;
            let added = format!("+{}", Changes::between(&before, &after)?.count(Mark::Added));
            let name = step.name();
            let title = step.title(repo);
            writeln!(out, "  {name:<19} {title:<34} {added:>5} lines")?;
        }
        Ok(())
    }
}

fn list_challenges(repo: &Repo, out: &mut dyn Write) -> Result<()> {
    for challenge in Challenge::all(repo)? {
        let name = &challenge.name;
        let title = &challenge.description.title;
        writeln!(out, "{name:<30} {title:<32} {:>11}", challenge.time())?;
    }
    Ok(())
}
