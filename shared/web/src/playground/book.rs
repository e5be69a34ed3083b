//! The book's files, with the workbench added to each chapter as it is served.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use course::learn::lesson::Lesson;
use course::repo::{self, Repo, Scratch};

use super::http::Response;
use crate::wasm;

const WORKBENCH: &str = "book/workbench";
/// Each rests on those before it.
const SCRIPTS: [&str; 7] = [
    "server",
    "files",
    "editor",
    "game",
    "report",
    "chapter",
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
        let built = built.with_context(|| {
            format!(
                "`learn --browser` has {} open already",
                lesson.dir.display()
            )
        })?;
        let html = built.dir.join("book");
        let mut mdbook = Command::new("mdbook");
        mdbook
            .current_dir(&repo.root)
            .args(["build", "book", "--dest-dir"])
            .arg(&html);
        // This has mdBook put its editor, Ace, into every page.
        mdbook.env("MDBOOK_OUTPUT__HTML__PLAYGROUND__EDITABLE", "true");
        // A learner may have broken one of our steps on purpose.
        let said = mdbook
            .env("COURSE_DRAFT", "1")
            .output()
            .context("cannot start mdbook")?;
        ensure!(
            said.status.success(),
            "the book does not build:\n{}",
            String::from_utf8_lossy(&said.stderr)
        );

        let mut files = HashMap::new();
        for (address, dir) in [("", html), ("workbench/", repo.path(WORKBENCH))] {
            files.extend(
                repo::files_under(&dir)
                    .iter()
                    .map(|file| (format!("{address}{file}"), dir.join(file))),
            );
        }
        for file in wasm::shared_files(&repo.root)? {
            files.insert(
                format!("play/{}", file.file_name().unwrap_or_default().display()),
                file,
            );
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
            return Response::file(address, bytes).with("Cache-Control", "private, max-age=600");
        }
        let scripts = SCRIPTS
            .map(|name| format!("<script src=\"/workbench/{name}.js\"></script>"))
            .concat();
        let page = String::from_utf8_lossy(&bytes)
            .replacen(
                "</head>",
                "<link rel=\"stylesheet\" href=\"/workbench/workbench.css\"></head>",
                1,
            )
            .replacen("</body>", &format!("{scripts}</body>"), 1);
        Response::file(address, page).with("Cache-Control", "no-cache")
    }
}
