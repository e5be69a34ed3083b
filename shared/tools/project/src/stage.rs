//! The format of a stage: `book/project/stageN.toml`, and its section of a page of the book.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use engine::repo::Repo;
use serde::Deserialize;

/// The text of each file, by its name.
pub type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// The page that states the task, under a heading such as `## Stage 3: Its title`.
    pub page: String,
    /// Files that every case begins with.
    #[serde(default)]
    pub files: Texts,
    #[serde(default)]
    pub needs: Needs,
    #[serde(rename = "case")]
    pub cases: Vec<Case>,
    #[serde(skip)]
    pub number: usize,
    /// The heading on the page.
    #[serde(skip)]
    pub heading: String,
    /// The text of each `{{#fold Hint …}}` under that heading: a nudge, and then a plan.
    #[serde(skip)]
    pub hints: Vec<String>,
}

/// What running the program cannot show. It is checked once the stage's cases pass.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Needs {
    /// Paths within the package, such as `src/lib.rs`.
    pub files: Vec<String>,
    /// The least number of Rust files in `src`, besides `main.rs` and `lib.rs`.
    pub modules: usize,
    /// Crates that `Cargo.toml` must list, as dependencies of any kind.
    pub crates: Vec<String>,
    /// The least number of the learner's own tests. If it is not zero, none may fail.
    pub tests: usize,
}

/// One rule, tried in a folder that holds nothing but its files.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// One sentence, which says nothing that the page does not.
    pub rule: String,
    /// Files to add to the stage's.
    #[serde(default)]
    pub files: Texts,
    pub runs: Vec<Run>,
    /// Files that must exist after the last run. JSON is compared as values.
    #[serde(default)]
    pub after: Texts,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    pub args: Vec<String>,
    pub stdin: String,
    /// All that it prints, apart from line ends and trailing spaces. The default is nothing.
    pub stdout: String,
    /// Words that standard error must contain, in capital or small letters.
    pub stderr: Vec<String>,
    pub status: i32,
}

impl Stage {
    pub fn all(repo: &Repo) -> Result<Vec<Stage>> {
        let mut stages = Vec::new();
        for number in 1.. {
            let path = format!("book/project/stage{number}.toml");
            if number > 1 && !repo.path(&path).is_file() {
                break;
            }
            let mut stage: Stage = repo.read_toml(&path)?;
            let page = repo.read(&stage.page)?;
            let start = format!("Stage {number}:");
            let section = page.split("\n## ").find(|it| it.starts_with(&start));
            let section = section.with_context(|| format!("{} lacks `## {start}`", stage.page))?;
            stage.number = number;
            stage.heading = section.lines().next().unwrap_or_default().to_owned();
            let folds = section.split("{{#fold Hint").skip(1);
            stage.hints = folds
                .filter_map(|fold| fold.split_once('\n')?.1.split_once("{{#end}}"))
                .map(|(hint, _)| hint.to_owned())
                .collect();
            stages.push(stage);
        }
        Ok(stages)
    }
}

#[test]
fn every_stage_has_a_case_and_two_hints() {
    for stage in Stage::all(&Repo::find().unwrap()).unwrap() {
        assert!(!stage.cases.is_empty(), "{}", stage.heading);
        assert_eq!(stage.hints.len(), 2, "{}", stage.heading);
    }
}
