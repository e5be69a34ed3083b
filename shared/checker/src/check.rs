//! A check: a scene, and what it must print. A folder of them is an assignment's rules.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use scene::{Script, Shown};

use crate::chance::{self, Property};

/// Where a started project keeps its checks.
pub const FOLDER: &str = "checks";
/// Where a started project keeps its copy of our libraries.
pub const LIBRARIES: &str = "course";
/// Names the step that a started project is working on.
pub const MARKER: &str = "course/step.txt";
/// Names the rules, one to a line, from the earliest to the latest.
pub const ORDER: &str = "rules.txt";
/// In that list, `-unseen` sets the unseen boards aside.
pub const UNSEEN: &str = "unseen";
const MAX_SLACK: u32 = 30;

#[derive(Clone)]
pub enum Wanted {
    /// From `NAME.expected`: what each `show` prints.
    Output(Vec<Shown>),
    /// From `NAME.chance`: what is true over many seeds.
    Chance(Vec<Property>),
}

#[derive(Clone)]
pub struct Check {
    pub name: String,
    pub script: Script,
    pub wanted: Wanted,
    /// The text that `wanted` was read from.
    pub answer: String,
    /// How many ticks early or late a right answer may be.
    pub slack: u32,
    /// The file beside the scene that it is played with, as `--levels FILE`.
    pub levels: Option<PathBuf>,
}

impl Check {
    pub fn expecting(name: &str, scene: &str, expected: &str) -> Result<Check> {
        let script = Script::parse(scene).with_a_show();
        let shows = crate::expected::parse(expected, &script.shows());
        let shows = shows.with_context(|| format!("{name}.expected"))?;
        Check::new(name, script, Wanted::Output(shows), expected)
    }

    pub fn of_chance(name: &str, scene: &str, properties: &str) -> Result<Check> {
        let parsed = chance::parse(properties).with_context(|| format!("{name}.chance"))?;
        Check::new(
            name,
            Script::parse(scene).with_a_show(),
            Wanted::Chance(parsed),
            properties,
        )
    }

    fn new(name: &str, script: Script, wanted: Wanted, answer: &str) -> Result<Check> {
        let slack = script.values("slack").next().unwrap_or("1").parse().ok();
        let slack = slack.filter(|slack| *slack <= MAX_SLACK).with_context(|| {
            format!("{name}.scene: `slack` should be a number of ticks from 0 to {MAX_SLACK}")
        })?;
        Ok(Check {
            name: name.to_owned(),
            script,
            wanted,
            answer: answer.trim_end().to_owned() + "\n",
            slack,
            levels: None,
        })
    }

    /// `NAME.scene` in a folder, with the `NAME.expected` or `NAME.chance` beside it.
    pub fn read(dir: &Path, name: &str) -> Result<Check> {
        let scene = read_text(&dir.join(format!("{name}.scene")))?;
        let expected = dir.join(format!("{name}.expected"));
        let chance = dir.join(format!("{name}.chance"));
        let check = match (expected.is_file(), chance.is_file()) {
            (true, false) => Check::expecting(name, &scene, &read_text(&expected)?),
            (false, true) => Check::of_chance(name, &scene, &read_text(&chance)?),
            (true, true) => bail!("{name}.scene has both a .expected and a .chance; keep one"),
            (false, false) => bail!(
                "{name}.scene has no {name}.expected beside it. Write there what the scene should \
                 print. In a project, `cargo run -- --replay {FOLDER}/{name}.scene` shows what it \
                 prints now. For an assignment, `cargo course make-checks` writes the file"
            ),
        }?;
        let levels = levels_file(&check.script, dir)?;
        Ok(Check { levels, ..check })
    }

    /// Its files: their names, and what is in them.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let kind = match self.wanted {
            Wanted::Output(_) => "expected",
            Wanted::Chance(_) => "chance",
        };
        let mut files = vec![
            (
                format!("{}.scene", self.name),
                self.script.to_string().into(),
            ),
            (format!("{}.{kind}", self.name), self.answer.clone().into()),
        ];
        if let (Some(name), Some(path)) = (self.script.values("levels").next(), &self.levels) {
            files.push((name.to_owned(), fs::read(path)?));
        }
        Ok(files)
    }

    /// The rule as a sentence: the scene's first comment, or else its name.
    pub fn rule(&self) -> String {
        let is_setting = |line: &str| {
            let key = line.split_once(':').map(|(key, _)| key);
            matches!(key, Some("hint" | "steps" | "slack" | "exact" | "levels"))
        };
        let first = self.script.header().find(|line| !is_setting(line));
        first.map_or(self.name.replace('_', " "), str::to_owned)
    }

    /// The step that brings in the rule, from the scene's `// steps: 4-7`.
    pub fn first_step(&self) -> Option<u32> {
        self.script.steps()?.into_iter().min()
    }

    /// Whether a right answer to the task could fail it. A project is not given such a check.
    pub fn is_exact(&self) -> bool {
        self.script.values("exact").next().is_some()
    }

    pub fn hints(&self) -> Vec<&str> {
        self.script.values("hint").collect()
    }
}

/// The file that a scene in `dir` names with `// levels: FILE`.
pub fn levels_file(script: &Script, dir: &Path) -> Result<Option<PathBuf>> {
    let Some(name) = script.values("levels").next() else {
        return Ok(None);
    };
    let path = std::path::absolute(dir.join(name))?;
    let is_beside = path.is_file() && !name.contains(['/', '\\']);
    ensure!(
        is_beside,
        "`levels: {name}` should name a file beside the scene"
    );
    Ok(Some(path))
}

/// A folder's checks: those that its `rules.txt` names, in that order, and then the rest. A name
/// there that has no scene in the folder is looked for in `others`. `*` stands for all of those,
/// and `-NAME` leaves one out.
pub fn read_folder(dir: &Path, others: &[Check]) -> Result<Vec<Check>> {
    let scenes = scene_names(dir)?;
    let order = match dir.join(ORDER) {
        path if path.is_file() => read_text(&path)?,
        _ => String::new(),
    };
    let listed = order.lines().map(str::trim);
    let listed = listed.filter(|line| !line.is_empty() && !line.starts_with("//"));
    let mut names = Vec::new();
    let mut left_out = Vec::new();
    for line in listed {
        match line.strip_prefix('-').map(str::trim) {
            Some(name) if others.iter().any(|check| check.name == name) => left_out.push(name),
            Some(name) if scenes.iter().any(|scene| scene == name) => left_out.push(name),
            Some(UNSEEN) => {}
            Some(name) => bail!("{ORDER} leaves out `{name}`, but this step has no such check"),
            None if line == "*" => names.extend(others.iter().map(|check| check.name.as_str())),
            None => names.push(line),
        }
    }
    let mut checks: Vec<Check> = Vec::new();
    for name in names.into_iter().chain(scenes.iter().map(String::as_str)) {
        if left_out.contains(&name) || checks.iter().any(|check| check.name == name) {
            continue;
        }
        let check = if scenes.iter().any(|scene| scene == name) {
            Check::read(dir, name)
        } else {
            let other = others.iter().find(|check| check.name == name).cloned();
            other.with_context(|| format!("{ORDER} names `{name}`, but there is no {name}.scene"))
        };
        checks.push(check.with_context(|| format!("in {}", dir.display()))?);
    }
    // An assignment that is only visual says so with a list of no rules.
    ensure!(
        !checks.is_empty() || dir.join(ORDER).is_file(),
        "{} has no .scene files",
        dir.display()
    );
    Ok(checks)
}

/// The names that have a `-` before them in a folder's `rules.txt`.
pub fn set_aside(dir: &Path) -> Vec<String> {
    let order = read_text(&dir.join(ORDER)).unwrap_or_default();
    let names = order
        .lines()
        .filter_map(|line| line.trim().strip_prefix('-'));
    names.map(|name| name.trim().to_owned()).collect()
}

/// The names of a folder's scenes, sorted.
pub fn scene_names(dir: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))?;
    let mut names = Vec::new();
    for entry in entries {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(".scene")
            && !name.starts_with('.')
        {
            names.push(name.to_owned());
        }
    }
    names.sort();
    Ok(names)
}

/// A text file, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    files::decode_text(&bytes).with_context(|| format!("{} is not text", path.display()))
}
