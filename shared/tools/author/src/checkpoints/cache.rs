//! A cache, under `target`, of the findings of each checkpoint that has passed.
//!
//! An entry is a record file with one checkpoint in it, and perhaps a picture.

use std::path::PathBuf;

use anyhow::Result;
use engine::cargo;
use engine::checkpoint::record::{self, Record};
use engine::folder;
use engine::repo::{Repo, Scratch};
use engine::step::{STAGES, Step};

use super::Findings;
use crate::picture::Picture;
use engine::hash::hash;

const TOOLS: &str = "shared/tools/";

pub struct Cache {
    scratch: Scratch,
    /// Its name is a hash of the inputs that all checkpoints share.
    dir: PathBuf,
}

impl Cache {
    pub fn open(repo: &Repo) -> Result<Cache> {
        let mut paths = Vec::new();
        for folder in ["assets", "shared", "book/games"] {
            let files = folder::files_under(&repo.path(folder)).into_iter();
            paths.extend(files.map(|file| format!("{folder}/{file}")));
        }
        // Of the tools, only the part that does the proving counts.
        paths.retain(|path| !path.starts_with(TOOLS) || path.contains("/checkpoints/"));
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
            record: record::parse("the cache", &text).ok()?.pop()?,
            picture: Some(self.path(key, "png")).filter(|path| path.is_file()),
        })
    }

    pub fn put(&self, key: u64, record: Record, picture: Option<Picture>) -> Result<Findings> {
        let path = self.path(key, "png");
        let picture = picture
            .map(|it| it.save(&path).map(|()| path))
            .transpose()?;
        folder::write(
            &self.path(key, "toml"),
            record::to_toml(std::slice::from_ref(&record)),
        )?;
        Ok(Findings { record, picture })
    }
}
