//! Stored edits: the files under `book/experiments`, and applying one to a step's text.

use anyhow::{Context, Result, bail, ensure};
use toml_edit::{DocumentMut, Item, Value};

use crate::shot::{self, Framing};
use course::data::Data;
use course::names;
use course::repo::{self, Repo};
use course::scene::Scene;
use course::step::{self, Files, Step};

pub use course::code::find::replace;

pub const FOLDER: &str = "book/experiments";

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
    /// What the edited step did, and what the step prints unedited, when they were last stored.
    pub result: Option<String>,
    pub unedited: Option<String>,
    data: Data,
}

impl Experiment {
    /// Every stored edit's name.
    pub fn names(repo: &Repo) -> Result<Vec<String>> {
        let files = repo::files_under(&repo.path(FOLDER));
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
        let data = repo.data(&path)?;
        data.allow(&[
            "step", "expect", "scene", "play", "size", "crop", "edit", "result",
        ])?;
        let text = |key| data.optional(key, Data::text);
        let step = Step::named(repo, &data.text("step")?).context(path.clone())?;
        let expect = Expect::parse(&data.text("expect")?).context(path.clone())?;
        let scene = match (text("scene")?, text("play")?) {
            (Some(_), Some(_)) => bail!("{path}: give `scene` or `play`, and not both"),
            (Some(scene), None) => Some(find_scene(repo, step, &scene).context(path.clone())?),
            (None, play) => play.map(|text| Scene {
                script: course::scene::Script::parse(&text),
                name: name.to_owned(),
                path: path.clone(),
                text,
            }),
        };
        if expect.needs_scene() {
            ensure!(
                step.game.is_some(),
                "{path}: a stage runs no scenes, so expect `error`, `fails` or `builds`"
            );
            ensure!(scene.is_some(), "{path}: it needs `scene` or `play`");
        }
        let framing = Framing::parse(text("size")?.as_deref(), text("crop")?.as_deref());
        let results = data.table("result")?;
        let stored = |key| -> Result<_> {
            let text = results.optional(key, Data::text)?;
            Ok(text.map(|text| text.trim_end().to_owned()))
        };
        Ok(Experiment {
            name: name.to_owned(),
            step,
            expect,
            scene,
            framing: framing.context(path)?,
            result: stored("edited")?,
            unedited: stored("unedited")?,
            data,
        })
    }

    /// The step's files, with the edit made.
    pub fn apply(&self, repo: &Repo) -> Result<Files> {
        edited(repo, self.step, &self.data)
    }

    /// Another version of the step's files, with the edit made.
    pub fn apply_to(&self, files: Files) -> Result<Files> {
        make_edits(files, self.step, &self.data)
    }

    /// Where the picture of the edited step is kept, and that of the unedited one.
    pub fn pictures(&self) -> [String; 2] {
        ["", ".unedited"].map(|which| format!("{}/edits/{}{which}.png", shot::PICTURES, self.name))
    }

    /// Rewrites the file's `[result]`, and leaves the rest as its author laid it out.
    pub fn store(&self, repo: &Repo, edited: Option<&str>, unedited: Option<&str>) -> Result<()> {
        let path = path_of(&self.name);
        let mut document: DocumentMut = repo.read(&path)?.parse()?;
        for (key, text) in [("edited", edited), ("unedited", unedited)] {
            if let Some(text) = text {
                document["result"].or_insert(toml_edit::table())[key] = block(text).into();
            } else if let Some(Item::Table(result)) = document.get_mut("result") {
                result.remove(key);
            }
        }
        if edited.is_none() {
            document.remove("result");
        }
        crate::save(&repo.path(&path), document.to_string())
    }
}

/// A step's files, with each `[[edit]]` of a TOML file made.
pub fn edited(repo: &Repo, step: Step, data: &Data) -> Result<Files> {
    make_edits(step.files(repo)?, step, data)
}

fn make_edits(mut files: Files, step: Step, data: &Data) -> Result<Files> {
    let edits = data.tables("edit")?;
    ensure!(!edits.is_empty(), "{}: it needs an [[edit]]", data.place());
    for edit in edits {
        edit.allow(&["file", "find", "becomes"])?;
        let (file, find, becomes) = (
            edit.text("file")?,
            edit.text("find")?,
            edit.text("becomes")?,
        );
        let place = || format!("{}: in {file} of {}", data.place(), step.name());
        let path = step::resolve_file(&file, files.keys()).with_context(place)?;
        let text = replace(str::from_utf8(&files[&path])?, &find, becomes.trim_end());
        files.insert(path, text.with_context(place)?.into_bytes());
    }
    Ok(files)
}

/// A multi-line literal string, unless the text is one that only escapes can spell.
fn block(text: &str) -> Value {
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
