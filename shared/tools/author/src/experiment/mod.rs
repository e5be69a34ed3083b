//! Stored edits: the files under `book/experiments`, and applying one to a step's text.

pub mod verify;

use anyhow::{Context, Result, bail, ensure};
use engine::code::replacement::{self, Replacement};
use engine::folder::{self, Files};
use engine::names;
use engine::repo::Repo;
use engine::scene::{Scene, Script};
use engine::step::Step;
use serde::Deserialize;
use toml_edit::{DocumentMut, Item, Value};

use crate::shot::{self, Framing};

pub const FOLDER: &str = "book/experiments";

/// The format of a stored edit's TOML file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExperimentFile {
    /// The name of the step to edit.
    step: String,
    /// An [`Expect`], such as `error E0308`.
    expect: String,
    /// The name of a scene to play.
    scene: Option<String>,
    /// The text of a scene to play, in place of a named one.
    play: Option<String>,
    /// The window's size for a picture, as `WIDTHxHEIGHT`.
    size: Option<String>,
    /// The part of a picture to keep, as `LEFT TOP WIDTH HEIGHT`.
    crop: Option<String>,
    #[serde(default)]
    edit: Vec<Replacement>,
    #[serde(default)]
    result: StoredResult,
}

/// The `[result]` table, which `cargo course experiments --write` stores.
#[derive(Default, Deserialize, PartialEq)]
pub struct StoredResult {
    /// What the compiler or the edited step printed.
    pub edited: Option<String>,
    /// What the step prints without the edit, if the two are to be compared.
    pub unedited: Option<String>,
}

/// What the book says that an edit does.
#[derive(Debug, PartialEq)]
pub enum Expect {
    Error(String),
    Warning(String),
    Panic(String),
    Logs(String),
    Fails(String),
    Hang,
    Output,
    Same,
    Picture,
    Builds,
}

impl Expect {
    fn parse(text: &str) -> Result<Expect> {
        const KINDS: [&str; 10] = [
            "error", "warning", "panic", "logs", "fails", "hang", "output", "same", "picture",
            "builds",
        ];
        let (kind, words) = text.split_once(' ').unwrap_or((text, ""));
        let words = || {
            let words = words.trim().trim_matches('"');
            ensure!(!words.is_empty(), "say what to look for after `{kind}`");
            Ok(words.to_owned())
        };
        Ok(match kind {
            "error" => Expect::Error(words()?),
            "warning" => Expect::Warning(words()?),
            "panic" => Expect::Panic(words()?),
            "logs" => Expect::Logs(words()?),
            "fails" => Expect::Fails(words()?),
            "hang" => Expect::Hang,
            "output" => Expect::Output,
            "same" => Expect::Same,
            "picture" => Expect::Picture,
            "builds" => Expect::Builds,
            _ => return Err(names::unknown("expectation", kind, KINDS)),
        })
    }

    pub fn needs_scene(&self) -> bool {
        matches!(
            self,
            Self::Panic(_) | Self::Logs(_) | Self::Hang | Self::Output | Self::Same | Self::Picture
        )
    }
}

pub struct Experiment {
    /// Such as `GAME/NAME`.
    pub name: String,
    pub step: Step,
    pub expect: Expect,
    pub scene: Option<Scene>,
    pub framing: Framing,
    pub result: StoredResult,
    replacements: Vec<Replacement>,
}

impl Experiment {
    /// Every stored edit's name.
    pub fn names(repo: &Repo) -> Result<Vec<String>> {
        let files = folder::files_under(&repo.path(FOLDER));
        let name = |file: &String| Some(file.strip_suffix(".toml")?.to_owned());
        files
            .iter()
            .map(|file| name(file).with_context(|| format!("{FOLDER}/{file} should end in .toml")))
            .collect()
    }

    pub fn load(repo: &Repo, name: &str) -> Result<Experiment> {
        let path = path_of(name);
        if !repo.path(&path).is_file() {
            return Err(names::unknown("stored edit", name, Self::names(repo)?));
        }
        let file = repo.read_toml(&path)?;
        Self::from_file(repo, name, file).context(path)
    }

    fn from_file(repo: &Repo, name: &str, file: ExperimentFile) -> Result<Experiment> {
        let step = Step::named(repo, &file.step)?;
        let expect = Expect::parse(&file.expect)?;
        let scene = match (file.scene, file.play) {
            (Some(_), Some(_)) => bail!("give `scene` or `play`, and not both"),
            (Some(scene), None) => Some(find_scene(repo, step, &scene)?),
            (None, play) => play.map(|text| Scene {
                script: Script::parse(&text),
                name: name.to_owned(),
                path: path_of(name),
                text,
            }),
        };
        if expect.needs_scene() {
            ensure!(
                step.game.is_some(),
                "a stage runs no scenes, so expect `error`, `fails` or `builds`"
            );
            ensure!(scene.is_some(), "it needs `scene` or `play`");
        }
        let trimmed = |text: String| text.trim_end().to_owned();
        Ok(Experiment {
            name: name.to_owned(),
            step,
            expect,
            scene,
            framing: Framing::parse(file.size.as_deref(), file.crop.as_deref())?,
            result: StoredResult {
                edited: file.result.edited.map(trimmed),
                unedited: file.result.unedited.map(trimmed),
            },
            replacements: file.edit,
        })
    }

    /// Makes the edit in the step's files, or in those of one of its checkpoints.
    pub fn apply(&self, files: Files) -> Result<Files> {
        replacement::apply(files, &self.replacements)
            .with_context(|| format!("{}, on {}", path_of(&self.name), self.step.name()))
    }

    /// Where the picture of the edited step is kept, and that of the unedited one.
    pub fn pictures(&self) -> [String; 2] {
        ["", ".unedited"].map(|which| format!("{}/edits/{}{which}.png", shot::PICTURES, self.name))
    }

    /// Rewrites the file's `[result]`, and leaves the rest as its author laid it out.
    pub fn store(&self, repo: &Repo, result: &StoredResult) -> Result<()> {
        let path = path_of(&self.name);
        let mut document: DocumentMut = repo.read(&path)?.parse()?;
        for (key, text) in [("edited", &result.edited), ("unedited", &result.unedited)] {
            if let Some(text) = text {
                document["result"].or_insert(toml_edit::table())[key] =
                    multiline_string(text).into();
            } else if let Some(Item::Table(table)) = document.get_mut("result") {
                table.remove(key);
            }
        }
        if result.edited.is_none() {
            document.remove("result");
        }
        folder::save(&repo.path(&path), document.to_string())
    }
}

/// A multi-line literal string, unless the text is one that only escapes can spell.
fn multiline_string(text: &str) -> Value {
    let literal = format!("'''\n{text}\n'''").parse();
    literal.unwrap_or_else(|_| text.into())
}

fn path_of(name: &str) -> String {
    format!("{FOLDER}/{name}.toml")
}

fn find_scene(repo: &Repo, step: Step, name: &str) -> Result<Scene> {
    let game = step.game.context("a stage runs no scenes")?;
    Scene::test(repo, game, name)
        .or_else(|error| Scene::load(repo, shot::SCENES, name).or(Err(error)))
}
