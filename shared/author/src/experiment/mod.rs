//! Stored edits: the files under `book/experiments`, and applying one to a step's text.

mod find;

use anyhow::{Context, Result, bail, ensure};

use crate::shot::{self, Framing};
use course::names;
use course::repo::{self, Repo};
use course::scene::Scene;
use course::step::{self, Files, Step};

pub use find::replace;

pub const FOLDER: &str = "book/experiments";

/// What the book says that an edit does.
#[derive(Debug, PartialEq)]
pub enum Expect {
    Error(String),
    Warning(String),
    Panic(String),
    Fails(String),
    Hang,
    Output,
    Same,
    Picture,
    Builds,
}

impl Expect {
    fn parse(text: &str) -> Result<Expect> {
        const KINDS: [&str; 9] = [
            "error", "warning", "panic", "fails", "hang", "output", "same", "picture", "builds",
        ];
        let (kind, words) = text.split_once(' ').unwrap_or((text, ""));
        let words = || {
            let words = words.trim().trim_matches('"');
            ensure!(
                !words.is_empty(),
                "say what to look for after `expect: {kind}`"
            );
            Ok(words.to_owned())
        };
        Ok(match kind {
            "error" => Expect::Error(words()?),
            "warning" => Expect::Warning(words()?),
            "panic" => Expect::Panic(words()?),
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
            Self::Panic(_) | Self::Hang | Self::Output | Self::Same | Self::Picture
        )
    }
}

struct Replacement {
    file: String,
    find: String,
    becomes: Option<String>,
}

pub struct Experiment {
    /// Such as `pop_drop/endless_fill`.
    pub name: String,
    pub step: Step,
    pub expect: Expect,
    pub scene: Option<Scene>,
    pub framing: Framing,
    /// What the edited step did, and what the step prints unedited, when they were last stored.
    pub result: Option<String>,
    pub unedited: Option<String>,
    replacements: Vec<Replacement>,
    /// The file, less the two sections that the tool writes.
    written: String,
}

impl Experiment {
    pub fn load(repo: &Repo, name: &str) -> Result<Experiment> {
        let path = path_of(name);
        if !repo.path(&path).is_file() {
            return Err(names::unknown(
                "stored edit",
                name,
                repo.names(FOLDER, "edit"),
            ));
        }
        Experiment::parse(repo, name, &repo.read(&path)?).context(path)
    }

    fn parse(repo: &Repo, name: &str, text: &str) -> Result<Experiment> {
        let mut sections = vec![("", Vec::new())];
        let mut written = String::new();
        for line in text.lines() {
            let heading = line.strip_prefix("--- ").map(str::trim);
            // Compilers and tests print lines that begin like headings.
            let in_result = matches!(sections.last(), Some(("result" | "unedited", _)));
            let is_ours = |h: &str| h.starts_with("in ") || ["unedited", "scene"].contains(&h);
            match heading {
                Some(heading) if !in_result || is_ours(heading) => {
                    sections.push((heading, Vec::new()))
                }
                _ => sections.last_mut().expect("never empty").1.push(line),
            }
            if !matches!(sections.last(), Some(("result" | "unedited", _))) {
                written += &format!("{line}\n");
            }
        }

        let settings = settings(&sections[0].1)?;
        let setting = |key| {
            settings
                .iter()
                .find(|(name, _)| *name == key)
                .map(|(_, value)| *value)
        };
        let step = Step::named(
            repo,
            setting("step").context("it needs a line `step: NAME`")?,
        )?;
        let mut experiment = Experiment {
            name: name.to_owned(),
            step,
            expect: Expect::parse(setting("expect").context("it needs a line `expect: …`")?)?,
            scene: setting("scene")
                .map(|scene| find_scene(repo, step, scene))
                .transpose()?,
            framing: Framing::parse(setting("size"), setting("crop"))?,
            result: None,
            unedited: None,
            replacements: Vec::new(),
            written,
        };
        for (heading, lines) in &sections[1..] {
            experiment.add_section(heading, lines.join("\n").trim_end().to_owned())?;
        }
        ensure!(
            !experiment.replacements.is_empty(),
            "it needs a section `--- in FILE`"
        );
        if experiment.expect.needs_scene() {
            ensure!(
                step.game.is_some(),
                "a stage runs no scenes: expect `error`, `fails` or `builds`"
            );
            ensure!(
                experiment.scene.is_some(),
                "it needs `scene: NAME` or a section `--- scene`"
            );
        }
        Ok(experiment)
    }

    fn add_section(&mut self, heading: &str, text: String) -> Result<()> {
        match heading {
            "result" => self.result = Some(text),
            "unedited" => self.unedited = Some(text),
            "scene" => {
                let (name, path) = (self.name.clone(), path_of(&self.name));
                self.scene = Some(Scene {
                    name,
                    path,
                    text: text + "\n",
                });
            }
            "becomes" => match self.replacements.last_mut() {
                Some(Replacement {
                    becomes: becomes @ None,
                    ..
                }) => *becomes = Some(text),
                _ => bail!("each `--- becomes` must follow its own `--- in FILE`"),
            },
            _ => {
                let known = ["in FILE", "becomes", "scene", "result"];
                let file = heading.strip_prefix("in ");
                let file = file.ok_or_else(|| names::unknown("section", heading, known))?;
                self.replacements.push(Replacement {
                    file: file.trim().into(),
                    find: text,
                    becomes: None,
                });
            }
        }
        Ok(())
    }

    /// The step's files, with the edit made.
    pub fn apply(&self, repo: &Repo) -> Result<Files> {
        let mut files = self.step.files(repo)?;
        for Replacement {
            file,
            find,
            becomes,
        } in &self.replacements
        {
            let mut edit = || -> Result<()> {
                let path = step::resolve_file(file, files.keys())?;
                let becomes = becomes.as_ref().context("`--- becomes` is missing")?;
                let edited = replace(str::from_utf8(&files[&path])?, find, becomes)?;
                files.insert(path, edited.into_bytes());
                Ok(())
            };
            edit().with_context(|| {
                format!("{}: in {file} of {}", path_of(&self.name), self.step.name())
            })?;
        }
        Ok(files)
    }

    /// Where the picture of the edited step is kept, and that of the unedited one.
    pub fn pictures(&self) -> [String; 2] {
        ["", ".unedited"].map(|which| format!("{}/edits/{}{which}.png", shot::PICTURES, self.name))
    }

    /// Rewrites the file's `result` and `unedited` sections.
    pub fn store(&self, repo: &Repo, result: Option<&str>, unedited: Option<&str>) -> Result<()> {
        let mut text = self.written.trim_end().to_owned() + "\n";
        for (heading, section) in [("result", result), ("unedited", unedited)] {
            text.extend(section.map(|section| format!("\n--- {heading}\n{section}\n")));
        }
        repo::write(&repo.path(&path_of(&self.name)), text)
    }
}

fn path_of(name: &str) -> String {
    format!("{FOLDER}/{name}.edit")
}

fn settings<'a>(lines: &[&'a str]) -> Result<Vec<(&'a str, &'a str)>> {
    const KEYS: [&str; 5] = ["step", "expect", "scene", "size", "crop"];
    let lines = lines.iter().map(|line| line.trim());
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .map(|line| match line.split_once(':') {
            Some((key, value)) if KEYS.contains(&key) => Ok((key, value.trim())),
            Some((key, _)) => Err(names::unknown("setting", key, KEYS)),
            None => bail!("`{line}` should be `name: value`, or a `//` comment"),
        })
        .collect()
}

fn find_scene(repo: &Repo, step: Step, name: &str) -> Result<Scene> {
    let game = step.game.context("a stage runs no scenes")?;
    Scene::test(repo, game, name)
        .or_else(|error| Scene::load(repo, shot::SCENES, name).or(Err(error)))
}
