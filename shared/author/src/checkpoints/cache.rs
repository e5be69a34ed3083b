//! Keeps, under `target`, the findings of each checkpoint that has passed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::Result;
use course::cargo;
use course::checkpoint::record::{self, Record};
use course::data::Data;
use course::repo::{self, Repo, Scratch};
use course::step::{STAGES, Step};

use super::Findings;
use crate::picture::Picture;

const TOOLS: [&str; 3] = ["shared/author/", "shared/course/", "shared/marking/"];

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub struct Cache {
    scratch: Scratch,
    /// Named by a hash of all that every checkpoint rests on.
    dir: PathBuf,
}

impl Cache {
    pub fn open(repo: &Repo) -> Result<Cache> {
        let mut paths = Vec::new();
        for folder in ["assets", "shared", "book/games"] {
            let files = repo::files_under(&repo.path(folder)).into_iter();
            paths.extend(files.map(|file| format!("{folder}/{file}")));
        }
        // Of the tools, only the part that does the proving counts.
        let is_tool = |path: &String| TOOLS.iter().any(|tool| path.starts_with(tool));
        paths.retain(|path| !is_tool(path) || path.contains("/checkpoints/"));
        for file in ["Cargo.toml", "Cargo.lock"] {
            paths.extend([file.to_owned(), format!("{STAGES}/{file}")]);
        }
        let contents = paths
            .iter()
            .map(|path| hash(std::fs::read(repo.path(path)).ok()));
        let version = cargo::command(&repo.root).arg("--version").output()?.stdout;
        let name = hash((contents.collect::<Vec<_>>(), version));

        let scratch = repo.scratch("checkpoints")?;
        let dir = scratch.dir.join(format!("{name:016x}"));
        for entry in std::fs::read_dir(&scratch.dir)? {
            let path = entry?.path();
            if path != dir {
                std::fs::remove_dir_all(path)?;
            }
        }
        Ok(Cache { scratch, dir })
    }

    pub fn work_folder(&self, step: Step) -> PathBuf {
        self.scratch.dir.join(step.name())
    }

    fn path(&self, key: u64, extension: &str) -> PathBuf {
        self.dir.join(format!("{key:016x}.{extension}"))
    }

    pub fn get(&self, key: u64) -> Option<Findings> {
        let text = std::fs::read_to_string(self.path(key, "toml")).ok()?;
        Some(Findings {
            record: record::parse(&Data::parse("", &text).ok()?).ok()?.pop()?,
            picture: Some(self.path(key, "png")).filter(|path| path.is_file()),
        })
    }

    pub fn put(&self, key: u64, record: Record, picture: Option<Picture>) -> Result<Findings> {
        let path = self.path(key, "png");
        let picture = picture
            .map(|it| it.save(&path).map(|()| path))
            .transpose()?;
        repo::write(
            &self.path(key, "toml"),
            record::to_toml(std::slice::from_ref(&record)),
        )?;
        Ok(Findings { record, picture })
    }
}
