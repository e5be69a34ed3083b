//! `cargo course new`: makes a project from the starter game.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use checker::report::quoted;

use engine::project;
use engine::project::scaffold::Scaffold;
use engine::repo::Repo;
use engine::starter;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder. The game is named after it
    dir: PathBuf,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let dir = &self.dir;
        let whole = dir.canonicalize().or(std::path::absolute(dir))?;
        let (title, package) = names_for(&whole.file_name().unwrap_or_default().to_string_lossy());

        let mut files = starter::files(repo)?;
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
        files.extend(Scaffold::of_own(repo, &[starter::FOLDER.into()], &package)?.files(repo)?);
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
}

/// The game's title and its package's name, from its folder's.
fn names_for(folder: &str) -> (String, String) {
    let words = folder.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let capitalised: Vec<String> = words.iter().map(|word| capitalise(word)).collect();
    let title = if words.is_empty() {
        "My Game".into()
    } else {
        capitalised.join(" ")
    };
    let mut plain = words.join("_").to_lowercase();
    plain.retain(|c| c.is_ascii());
    // Cargo takes no name that begins with a digit, and a game may not share a library's.
    let package = match plain.trim_start_matches("my_").trim_matches('_') {
        "" => "my_game".into(),
        name => format!("my_{name}"),
    };
    (title, package)
}

fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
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
