//! The first questions: which game, which way through, and where.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::assignment::Assignment;
use crate::assignment::project::Project;
use crate::learn::progress::Way;
use crate::repo::Repo;

/// Makes a project, asking for whatever was not given.
pub fn new_project(
    repo: &Repo,
    way: Option<Way>,
    dir: Option<&Path>,
    out: &mut dyn Write,
) -> Result<PathBuf> {
    let games = repo.games();
    let offers = games
        .iter()
        .map(|game| format!("{}, in {} steps", game.title(), game.step_count()));
    let game = games[pick(
        "Which game will you build? The first assumes no Rust.",
        offers.collect(),
        out,
    )?];
    let way = match way {
        Some(way) => way,
        None => {
            Way::ALL[pick(
                "How?",
                Way::ALL.map(|way| way.description().into()).into(),
                out,
            )?]
        }
    };
    let beside = repo.root.parent().unwrap_or(&repo.root);
    let name = |copy| {
        format!(
            "my_{}{}",
            game.name(),
            if copy == 1 {
                String::new()
            } else {
                format!("_{copy}")
            }
        )
    };
    let usual = (1..)
        .map(|copy| beside.join(name(copy)))
        .find(|dir| !dir.exists())
        .expect("the numbers never end");
    let dir = match dir {
        Some(dir) => dir.to_owned(),
        None => match ask(
            &format!("\nIn which new folder? [{}] ", usual.display()),
            out,
        )? {
            answer if answer.is_empty() => usual,
            answer => match (answer.strip_prefix("~/"), std::env::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest),
                _ => answer.into(),
            },
        },
    };
    let (assignment, gaps) = (
        Assignment::new(repo, game.steps()[0], None)?,
        way == Way::Gaps,
    );
    Project::start(
        repo,
        &assignment,
        gaps,
        assignment.starting_code(repo, gaps)?,
        &dir,
    )?;
    way.store(&dir)?;
    Ok(dir)
}

fn pick(question: &str, offers: Vec<String>, out: &mut dyn Write) -> Result<usize> {
    writeln!(out, "\n{question}\n")?;
    for (number, offer) in (1..).zip(&offers) {
        writeln!(out, "  {number}  {offer}")?;
    }
    loop {
        let answer = ask(
            &format!(
                "\nType a number from 1 to {}, and Enter. [1] ",
                offers.len()
            ),
            out,
        )?;
        match answer.parse() {
            _ if answer.is_empty() => return Ok(0),
            Ok(number) if (1..=offers.len()).contains(&number) => return Ok(number - 1),
            _ => {}
        }
    }
}

fn ask(question: &str, out: &mut dyn Write) -> Result<String> {
    write!(out, "{question}")?;
    out.flush()?;
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    ensure!(
        !line.is_empty(),
        "there was no answer. To be asked nothing, make a project with `cargo course start` and name its folder"
    );
    let answer = line.trim().trim_matches(['"', '\'']).to_owned();
    if answer == "q" {
        std::process::exit(0);
    }
    Ok(answer)
}
