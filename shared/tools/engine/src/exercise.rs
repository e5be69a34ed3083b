//! Exercises: small files that are wrong or unfinished, each with its tests in it.
//!
//! [`practice`](crate::practice) judges them, and has the folder in which a learner does them.

use std::sync::Arc;

use anyhow::{Context, Result};
use checker::check::{Check, Wanted};
use scene::Script;
use serde::Deserialize;

use crate::checkpoint::chapter;
use crate::code::outline::Role;
use crate::code::{Source, items, reindent};
use crate::folder::Files;
use crate::names;
use crate::page::{self, Arguments, Token};
use crate::repo::Repo;
use crate::step::Step;

/// Has a folder for each topic.
pub const FOLDER: &str = "book/exercises";
/// The line that begins an exercise's tests, which run to the end of its file.
pub const TESTS: &str = "#[cfg(test)]";
/// The option of a note that names its exercises, with commas between them.
pub const NOTE_OPTION: &str = "practise";

/// The format of a topic's `topic.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TopicFile {
    title: String,
    /// Its place among the topics.
    order: u32,
    exercise: Vec<Exercise>,
}

pub struct Topic {
    pub name: String,
    pub title: String,
    order: u32,
    pub exercises: Vec<Arc<Exercise>>,
}

/// One `[[exercise]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub name: String,
    #[serde(skip)]
    pub topic: String,
    pub title: String,
    /// A nudge, and then a plan.
    pub hints: [String; 2],
    /// The explanation that is shown once it passes.
    pub why: String,
    /// Words or phrases that the code above the tests must have, and those that it must not have.
    #[serde(default)]
    pub(crate) needs: Vec<String>,
    #[serde(default)]
    pub(crate) forbids: Vec<String>,
    /// If there are any, the learner writes the tests, and those must catch each of these.
    #[serde(default, rename = "bug")]
    pub(crate) bugs: Vec<Bug>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bug {
    /// What is wrong, to follow the words "this bug:".
    pub(crate) what: String,
    pub(crate) function: String,
    /// The function's body.
    pub(crate) becomes: String,
}

impl Topic {
    pub fn all(repo: &Repo) -> Result<Vec<Topic>> {
        let mut topics = Vec::new();
        for file in repo.names(FOLDER, "toml") {
            topics.extend(
                file.strip_suffix("/topic")
                    .map(|name| Topic::load(repo, name))
                    .transpose()?,
            );
        }
        topics.sort_by_key(|topic| topic.order);
        Ok(topics)
    }

    pub fn exists(repo: &Repo, name: &str) -> bool {
        repo.path(&Topic::file(name)).is_file()
    }

    fn file(name: &str) -> String {
        format!("{FOLDER}/{name}/topic.toml")
    }

    pub fn load(repo: &Repo, name: &str) -> Result<Topic> {
        let file: TopicFile = repo.read_toml(&Topic::file(name))?;
        let in_topic = |exercise| {
            Arc::new(Exercise {
                topic: name.to_owned(),
                ..exercise
            })
        };
        Ok(Topic {
            name: name.to_owned(),
            title: file.title,
            order: file.order,
            exercises: file.exercise.into_iter().map(in_topic).collect(),
        })
    }

    /// For marking: a check with no scene for each exercise, to be a column of the marks.
    pub fn checks(&self) -> Vec<Check> {
        let check = |exercise: &Arc<Exercise>| Check {
            name: exercise.name.clone(),
            script: Script::parse(&format!("// {}\n", exercise.title)),
            wanted: Wanted::Output(Vec::new()),
            answer: String::new(),
            slack: 0,
            levels: None,
        };
        self.exercises.iter().map(check).collect()
    }

    /// For marking: a text of each exercise, as `src/NAME.rs`.
    pub fn files(&self, text: impl Fn(&Exercise) -> Result<String>) -> Result<Files> {
        let file = |it: &Arc<Exercise>| Ok((format!("src/{}.rs", it.name), text(it)?.into()));
        self.exercises.iter().map(file).collect()
    }
}

/// A topic's page, within `book/src`. Each exercise's name is an anchor there.
pub fn page(topic: &str) -> String {
    format!("exercises/{topic}.md")
}

/// In the order of the topics.
pub fn all(repo: &Repo) -> Result<Vec<Arc<Exercise>>> {
    Ok(Topic::all(repo)?
        .into_iter()
        .flat_map(|it| it.exercises)
        .collect())
}

/// The exercises that a name stands for: those of a topic or a step, or one and all that follow it.
pub fn select(repo: &Repo, name: &str) -> Result<Vec<Arc<Exercise>>> {
    if Topic::exists(repo, name) {
        return Ok(Topic::load(repo, name)?.exercises);
    }
    let mut all = all(repo)?;
    if let Ok(step) = Step::named(repo, name) {
        let names = of_step(repo, step)?;
        let find = |name: &String| all.iter().find(|it| it.name == *name).cloned();
        return Ok(names.iter().filter_map(find).collect());
    }
    let Some(index) = all.iter().position(|it| it.name == name) else {
        let known = all.iter().flat_map(|it| [&it.name, &it.topic]);
        return Err(names::unknown("exercise or topic", name, known));
    };
    all.rotate_left(index);
    Ok(all)
}

/// The names of the exercises that the notes of a step's chapter lead to.
pub fn of_step(repo: &Repo, step: Step) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for path in chapter::page_paths(repo, step, None) {
        let text = repo.read(&format!("book/src/{path}"))?;
        for (_, token) in page::tokens(&text) {
            if let Token::Directive { name, rest, .. } = token
                && name == "note"
            {
                let mut of_note = of_note(&Arguments::parse(&rest, &[NOTE_OPTION])?);
                of_note.retain(|name| !names.contains(name));
                names.extend(of_note);
            }
        }
    }
    Ok(names)
}

pub fn of_note(arguments: &Arguments) -> Vec<String> {
    let lists = arguments.options(NOTE_OPTION).into_iter();
    lists
        .flat_map(|list| list.split(','))
        .map(str::to_owned)
        .collect()
}

impl Exercise {
    /// Its name in the record of what is [`done`](crate::done).
    pub fn id(&self) -> String {
        format!("exercise/{}", self.name)
    }

    pub fn asks_for_tests(&self) -> bool {
        !self.bugs.is_empty()
    }

    /// Where it is in a learner's folder.
    pub fn path(&self) -> String {
        format!("src/{}/{}.rs", self.topic, self.name)
    }

    pub fn starting_text(&self, repo: &Repo) -> Result<String> {
        repo.read(&format!("{FOLDER}/{}/{}.rs", self.topic, self.name))
    }

    pub fn answer_text(&self, repo: &Repo) -> Result<String> {
        repo.read(&format!("{FOLDER}/{}/{}.answer.rs", self.topic, self.name))
    }

    /// What to do: the comment that opens its file, as paragraphs.
    pub fn task(&self, repo: &Repo) -> Result<String> {
        let text = self.starting_text(repo)?;
        let lines: Vec<&str> = text
            .lines()
            .map_while(|it| it.strip_prefix("//!"))
            .map(str::trim)
            .collect();
        let paragraphs = lines
            .split(|line| line.is_empty())
            .map(|lines| lines.join(" "));
        Ok(paragraphs.collect::<Vec<_>>().join("\n\n"))
    }

    /// The items in which some text differs from the starting file, each as its lines.
    pub fn changes(&self, repo: &Repo, text: &str) -> Result<Vec<Vec<String>>> {
        // If the exercise is to fix a syntax error, every item counts as changed.
        let start = Source::parse(&self.path(), &self.starting_text(repo)?).unwrap_or_default();
        let end = Source::parse(&self.path(), text).context("it does not parse")?;
        let mut changed = items::changed(&start, &end);
        changed.retain(|name| self.asks_for_tests() || !name.starts_with("tests::"));
        let is_new_block = |name: &String| !start.pieces.iter().any(|it| it.name == *name);
        let mut runs: Vec<Vec<String>> = Vec::new();
        let mut is_in_new_block = false;
        for piece in &end.pieces {
            let lines = end.lines[piece.lines.clone()].iter();
            let lines = lines.filter(|line| !line.starts_with("//!")).cloned();
            match runs.last_mut() {
                Some(run) if is_in_new_block => {
                    run.extend(lines);
                    is_in_new_block = piece.role != Role::Close || piece.inside.is_some();
                }
                _ if piece.role == Role::Open
                    && piece.name != "tests"
                    && is_new_block(&piece.name) =>
                {
                    runs.push(lines.collect());
                    is_in_new_block = true;
                }
                _ if changed.contains(&piece.name) => runs.push(lines.collect()),
                _ => {}
            }
        }
        runs.retain(|run| !run.is_empty());
        if runs.is_empty() {
            // Only the first line of a block has changed, as when `mod` gains its `pub`.
            let all = end.lines.iter().skip_while(|line| line.starts_with("//!"));
            runs.push(all.take_while(|line| *line != TESTS).cloned().collect());
        }
        Ok(runs)
    }
}

/// The items that [`Exercise::changes`] gives, as one piece of code.
pub fn as_text(runs: &[Vec<String>]) -> String {
    let texts = runs.iter().map(|run| reindent(&run.join("\n"), 0));
    texts.collect::<Vec<_>>().join("\n")
}
