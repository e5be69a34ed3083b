//! `cargo course new`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use checker::report::quoted;
use clap::{ArgMatches, Command};

use crate::assignment::project;
use crate::assignment::scaffold::Scaffold;
use crate::repo::Repo;
use crate::step;

pub const STARTER: &str = "book/starter";
/// The folder also holds the book's worked example.
const HANDED_OUT: [&str; 4] = ["src/", "assets/", "checks/", "README.md"];

pub fn command() -> Command {
    Command::new("new")
        .about("Make a small game, to change into one of your own")
        .arg(
            super::dir_arg()
                .required(true)
                .help("A new or empty folder. The game is named after it"),
        )
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let dir = args.get_one::<PathBuf>("DIR").expect("required");
    let whole = dir.canonicalize().or(std::path::absolute(dir))?;
    let (title, package) = names_for(&whole.file_name().unwrap_or_default().to_string_lossy());

    let mut files = step::read_program(&repo.path(STARTER))?;
    // What the sounds are made from is of no use without the course.
    files.retain(|path, _| !path.ends_with(".toml"));
    files.retain(|path, _| HANDED_OUT.iter().any(|start| path.starts_with(start)));
    let readme = String::from_utf8(files["README.md"].clone())?;
    let ours = readme
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("# "))
        .context("the starter's README has no title")?;
    let main = String::from_utf8_lossy(&files["src/main.rs"])
        .replace(&format!("{ours:?}"), &format!("{title:?}"));
    files.insert("src/main.rs".into(), main.into());
    files.insert("README.md".into(), readme.replacen(ours, &title, 1).into());
    files.extend(Scaffold::of_own(repo, STARTER, &package)?.files(repo)?);
    project::create(repo, dir, &files)?;

    writeln!(
        out,
        "Made {title}. {} says what is where. To play it, and to change it:\n",
        dir.join("README.md").display()
    )?;
    Ok(writeln!(
        out,
        "    cd {}\n    cargo course learn",
        quoted(&dir.display().to_string())
    )?)
}

/// The game's title and its package's name, from its folder's.
fn names_for(folder: &str) -> (String, String) {
    let words = Vec::from_iter(
        folder
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty()),
    );
    let capital = |word: &&str| {
        String::from_iter(
            word.chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(word.chars().skip(1)),
        )
    };
    let title = Vec::from_iter(words.iter().map(capital)).join(" ");
    let plain = words
        .join("_")
        .to_lowercase()
        .replace(|c: char| !c.is_ascii(), "");
    // Cargo takes no name that begins with a digit, and a game may not share a library's.
    let package = match plain.trim_start_matches("my_").trim_matches('_') {
        "" => "my_game".into(),
        name => format!("my_{name}"),
    };
    (
        if title.is_empty() {
            "My Game".into()
        } else {
            title
        },
        package,
    )
}

#[test]
fn any_folder_gives_a_title_and_a_name_that_cargo_takes() {
    let cases = [
        ("mine-sweeper", "Mine Sweeper", "my_mine_sweeper"),
        ("2048", "2048", "my_2048"),
        ("my_kit", "My Kit", "my_kit"),
        ("игра \"x\"", "Игра X", "my_x"),
        ("--", "My Game", "my_game"),
    ];
    for (folder, title, package) in cases {
        assert_eq!(names_for(folder), (title.into(), package.into()));
    }
}
