//! The checkout's scenes, and their snapshots. Only steps run scenes.

use anyhow::{Context, Result};
pub use scene::{Script, Shown};

use crate::game::Game;
use crate::names;
use crate::repo::Repo;
use crate::step::Step;

pub struct Scene {
    pub name: String,
    /// Within the checkout.
    pub path: String,
    pub text: String,
    pub script: Script,
}

impl Scene {
    /// The scene `NAME.scene` in a folder of the checkout.
    pub fn load(repo: &Repo, folder: &str, name: &str) -> Result<Scene> {
        let name = name.trim_end_matches(".scene");
        let path = format!("{folder}/{name}.scene");
        if !repo.path(&path).is_file() {
            return Err(names::unknown("scene", name, repo.names(folder, "scene")));
        }
        let text = repo.read(&path)?;
        Ok(Scene {
            name: name.to_owned(),
            script: Script::parse(&text),
            text,
            path,
        })
    }

    /// One of a game's test scenes.
    pub fn test(repo: &Repo, game: Game, name: &str) -> Result<Scene> {
        Scene::load(repo, &format!("tests/scenes/{}", game.name()), name)
    }

    /// The rule that it tests, from its first comment.
    pub fn rule(&self) -> &str {
        self.script.header().next().unwrap_or_default()
    }

    /// The value of each opening comment `// key: value`.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.script.values(key)
    }

    /// All that follows the opening comments.
    pub fn body(&self) -> String {
        self.script.body()
    }

    /// Whether just running the game shows all that this would.
    pub fn only_waits(&self) -> bool {
        self.body().lines().all(|line| line.starts_with("wait "))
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

/// Each `show` that printed something.
pub fn shows(printed: &str) -> Vec<Shown> {
    let mut shows = Shown::parse_all(printed);
    shows.retain(|shown| !shown.fields.is_empty());
    shows
}
