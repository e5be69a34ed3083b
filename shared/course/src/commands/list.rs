//! `cargo course list`

use std::io::Write;

use anyhow::Result;
use clap::{ArgMatches, Command, arg};

use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::game::Game;
use crate::repo::Repo;
use crate::step::Step;

pub fn command() -> Command {
    Command::new("list")
        .about("List the steps, with their titles and the lines that each adds")
        .arg(arg!([GAME] "Only this game"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let steps = match args.get_one::<String>("GAME") {
        Some(game) => repo.game(game)?.steps(),
        None => Step::all(repo),
    };
    for (index, step) in steps.into_iter().enumerate() {
        if step.number == 1 {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}", step.game.map_or("On your own", Game::title))?;
        }
        let (before, after) = step.before_and_after(repo)?;
        let changes = Changes::between(&before, &after)?;
        let (name, title, added) = (step.name(), step.title(repo), changes.count(Mark::Added));
        writeln!(
            out,
            "  {name:<19} {title:<34} {:>5} lines",
            format!("+{added}")
        )?;
    }
    Ok(())
}
