//! Scenes and their snapshots, as far as the tool needs to understand them. Only steps run scenes.

use anyhow::{Context, Result};

use crate::game::Game;
use crate::names;
use crate::repo::Repo;
use crate::step::Step;

pub struct Scene {
    pub name: String,
    /// Within the checkout.
    pub path: String,
    pub text: String,
}

impl Scene {
    /// The scene `NAME.scene` in a folder of the checkout.
    pub fn load(repo: &Repo, folder: &str, name: &str) -> Result<Scene> {
        let name = name.trim_end_matches(".scene");
        let path = format!("{folder}/{name}.scene");
        if !repo.path(&path).is_file() {
            return Err(names::unknown("scene", name, repo.names(folder, "scene")));
        }
        Ok(Scene {
            name: name.to_owned(),
            text: repo.read(&path)?,
            path,
        })
    }

    /// One of a game's test scenes.
    pub fn test(repo: &Repo, game: Game, name: &str) -> Result<Scene> {
        Scene::load(repo, &format!("tests/scenes/{}", game.name()), name)
    }

    fn header(&self) -> impl Iterator<Item = &str> {
        self.text
            .lines()
            .map_while(|line| Some(line.trim().strip_prefix("//")?.trim()))
    }

    /// The rule that it tests, from its first comment.
    pub fn rule(&self) -> &str {
        self.header().next().unwrap_or_default()
    }

    /// The value of each opening comment `// key: value`.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.header()
            .filter_map(move |line| Some(line.strip_prefix(key)?.strip_prefix(':')?.trim()))
    }

    /// All that follows the opening comments.
    pub fn body(&self) -> String {
        let lines: Vec<&str> = self.text.lines().skip(self.header().count()).collect();
        lines.join("\n").trim().to_owned()
    }

    /// What this scene prints in a step, from its snapshot.
    pub fn snapshot(&self, repo: &Repo, step: Step) -> Result<String> {
        let path = format!("tests/snapshots/{}/{}.snap", step.name(), self.name);
        anyhow::ensure!(
            repo.path(&path).is_file(),
            "the scene `{}` has no snapshot for {}; it runs in steps {}",
            self.name,
            step.name(),
            self.values("steps")
                .next()
                .unwrap_or("that it does not name"),
        );
        let text = repo.read(&path)?;
        let (_, printed) = text
            .split_once("\n---\n")
            .with_context(|| format!("{path} does not begin with insta's header"))?;
        Ok(printed.trim_end().to_owned())
    }
}

/// The rows of the first `board` in a scene.
pub fn first_board(scene: &str) -> Option<Vec<String>> {
    let is = |line: &str, word| line.trim().eq_ignore_ascii_case(word);
    let mut lines = scene.lines().skip_while(|line| !is(line, "board"));
    lines.next()?;
    let rows = lines.take_while(|line| !is(line, "end"));
    Some(
        rows.filter(|row| !row.trim().starts_with("//"))
            .map(str::to_owned)
            .collect(),
    )
}

/// What one `show` printed.
#[derive(Debug, Default, PartialEq)]
pub struct Shown {
    pub board: Option<Vec<String>>,
    /// Whole lines, such as `score 30`.
    pub fields: Vec<String>,
}

impl Shown {
    /// Splits what a scene printed into its `show`s.
    pub fn parse(printed: &str) -> Vec<Shown> {
        let shows = printed.split("\n\n").filter(|show| !show.trim().is_empty());
        shows
            .map(|show| {
                let mut shown = Shown::default();
                let mut lines = show.lines().map(str::to_owned);
                while let Some(line) = lines.next() {
                    if line == "board" {
                        shown.board = Some(lines.by_ref().take_while(|row| row != "end").collect());
                    } else if !line.is_empty() {
                        shown.fields.push(line);
                    }
                }
                shown
            })
            .collect()
    }
}
