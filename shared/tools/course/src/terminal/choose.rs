//! The first questions: which game, which way through, and where.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use engine::assignment::Assignment;
use engine::folder;
use engine::game::Game;
use engine::project::Project;
use engine::project::progress::Way;
use engine::repo::Repo;

const WAYS: [(Way, &str); 3] = [
    (
        Way::Checkpoints,
        "Follow the book: type some code, and write some. Best if Rust is new",
    ),
    (
        Way::Gaps,
        "Fill the gaps: each step is written for you, except its new rules",
    ),
    (Way::Task, "Write each step yourself, from its task"),
];

/// Makes a project, asking for whatever was not given.
pub fn new_project(
    repo: &Repo,
    way: Option<Way>,
    dir: Option<&Path>,
    out: &mut dyn Write,
) -> Result<PathBuf> {
    let games = repo.games();
    let describe = |game: &Game| format!("{}, in {} steps", game.title(), game.step_count());
    let choices: Vec<String> = games.iter().map(describe).collect();
    let question = "Which game will you build? The first assumes no Rust.";
    let game = games[pick(question, &choices, out)?];
    let way = match way {
        Some(way) => way,
        None => WAYS[pick("How?", &WAYS.map(|(_, text)| text.into()), out)?].0,
    };
    let dir = match dir {
        Some(dir) => dir.to_owned(),
        None => ask_for_folder(repo, game, out)?,
    };
    let assignment = Assignment::new(repo, game.steps()[0], None)?;
    let with_gaps = way == Way::Gaps;
    let code = assignment.starting_code(repo, with_gaps)?;
    Project::start(repo, &assignment, with_gaps, code, &dir)?;
    way.store(&dir)?;
    Ok(dir)
}

fn ask_for_folder(repo: &Repo, game: Game, out: &mut dyn Write) -> Result<PathBuf> {
    let beside = repo.root.parent().unwrap_or(&repo.root);
    let usual = folder::unused_path(beside, &format!("my_{}", game.name()));
    let question = format!("\nIn which new folder? [{}] ", usual.display());
    let answer = ask(&question, out)?;
    Ok(match (answer.strip_prefix("~/"), std::env::home_dir()) {
        _ if answer.is_empty() => usual,
        (Some(rest), Some(home)) => home.join(rest),
        _ => answer.into(),
    })
}

fn pick(question: &str, choices: &[String], out: &mut dyn Write) -> Result<usize> {
    writeln!(out, "\n{question}\n")?;
    for (number, choice) in (1..).zip(choices) {
        writeln!(out, "  {number}  {choice}")?;
    }
    loop {
        let answer = ask(
            &format!(
                "\nType a number from 1 to {}, and Enter. [1] ",
                choices.len()
            ),
            out,
        )?;
        match answer.parse() {
            _ if answer.is_empty() => return Ok(0),
            Ok(number) if (1..=choices.len()).contains(&number) => return Ok(number - 1),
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
        "there was no answer. To skip the questions, make a project with `cargo course start` \
         and name its folder"
    );
    let answer = line.trim().trim_matches(['"', '\'']).to_owned();
    if answer == "q" {
        std::process::exit(0);
    }
    Ok(answer)
}
