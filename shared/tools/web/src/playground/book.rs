//! The book's files, with the workbench added to each chapter as it is served.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use engine::folder;
use engine::lesson::Lesson;
use engine::repo::{Repo, Scratch};

use super::http::Response;
use crate::wasm;

const WORKBENCH: &str = "book/workbench";
/// Each depends on those before it.
const SCRIPTS: &[&str] = &[
    "server",
    "questions",
    "drafts",
    "files",
    "tabs",
    "typing",
    "editor",
    "game",
    "report",
    "runs",
    "chapter",
    "actions",
    "workbench",
];

pub struct Book {
    /// Every address that is served, and its file. No other path is ever opened.
    files: HashMap<String, PathBuf>,
    _built: Scratch,
}

impl Book {
    pub fn build(repo: &Repo, lesson: &Lesson) -> Result<Book> {
        let built = repo.scratch_if_free(&format!("playground/{}", lesson.key()))?;
        let dir = lesson.dir.display();
        let built = built.with_context(|| format!("`learn --browser` has {dir} open already"))?;
        let html = built.dir.join("book");
        let mut mdbook = Command::new("mdbook");
        mdbook
            .current_dir(&repo.root)
            .args(["build", "book", "--dest-dir"])
            .arg(&html);
        // A learner may have broken one of our steps on purpose.
        mdbook.env("COURSE_DRAFT", "1");
        let output = mdbook.output().context("cannot start mdbook")?;
        ensure!(
            output.status.success(),
            "the book does not build:\n{}",
            String::from_utf8_lossy(&output.stderr)
        );

        let mut files = HashMap::new();
        for (address, dir) in [("", html), ("workbench/", repo.path(WORKBENCH))] {
            for file in folder::files_under(&dir) {
                files.insert(format!("{address}{file}"), dir.join(file));
            }
        }
        for (name, file) in wasm::shared_files(&wasm::metadata(&repo.root)?)? {
            files.insert(format!("play/{name}"), file);
        }
        Ok(Book {
            files,
            _built: built,
        })
    }

    pub fn file(&self, address: &str) -> Response {
        let Some(Ok(bytes)) = self.files.get(address).map(std::fs::read) else {
            return Response::refusal(404, "The book has no such page.");
        };
        let is_page = address.ends_with(".html");
        if !is_page || address == "print.html" || address.starts_with("player/") {
            // Each run of the game loads the player afresh, and must not wait for its font.
            return Response::file(address, bytes)
                .with_header("Cache-Control", "private, max-age=600");
        }
        let tag = |name| format!("<script src=\"/workbench/{name}.js\"></script>");
        let scripts: String = SCRIPTS.iter().map(tag).collect();
        let style = "<link rel=\"stylesheet\" href=\"/workbench/workbench.css\">";
        let page = String::from_utf8_lossy(&bytes)
            .replacen("</head>", &format!("{style}</head>"), 1)
            .replacen("</body>", &format!("{scripts}</body>"), 1);
        Response::file(address, page).with_header("Cache-Control", "no-cache")
    }
}
