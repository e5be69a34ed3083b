//! `cargo course web DIR`: any game on the kit as a static site, and that site as a zip.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use checker::report::quoted;
use course::commands::report;
use engine::folder::{self, Files};
use engine::repo::Repo;
use engine::{browser_tools, cargo, html};
use files::Output;
use zip::write::SimpleFileOptions;

use crate::copy::Package;
use crate::{about, font, wasm};

const PLAYER: &str = "book/src/player";
const PAGE: &str = "index.html";
/// In the page and in the zip. By this they are known to be ours, and may be replaced.
const SIGNATURE: &str = "Made with Grid Games in Rust";
const NOTICE: &str = "These licences cover parts of this game, and not its author's own work.

- The kit of Grid Games in Rust, its page, and any of its pictures and sounds: either licence below.
- macroquad, miniquad and quad-snd, by their authors: either licence below.
- Noto Sans, copyright 2012 Google Inc.: the Apache License 2.0.";
const MAX_ADVISED_KB: usize = 500;

pub fn run(repo: &Repo, dir: &Path, site: Option<&PathBuf>, out: &mut dyn Write) -> Result<()> {
    browser_tools::check_target(&repo.root)?;
    let site = std::path::absolute(site.cloned().unwrap_or(dir.join("site")))?;
    let is_ours = std::fs::read(site.join(PAGE)).is_ok_and(|page| is_signed(&page));
    ensure!(
        is_ours || !site.exists() || site.is_dir() && folder::files_under(&site).is_empty(),
        "{} is there already, and is not a site that `web` made, so it is left as it is. \
         Give --out a new folder",
        site.display()
    );
    let package = Package::of(dir)?;
    std::fs::create_dir_all(&site).with_context(|| format!("cannot make {}", site.display()))?;
    let site = folder::full_path(&site)?;
    let zip_path = site.with_added_extension("zip");
    let zip = Output::claim(&zip_path, "--out", |old| {
        old.starts_with(b"PK") && old.ends_with(SIGNATURE.as_bytes())
    })?;

    report(
        out,
        "Building it for the browser. The first time takes a minute or two.",
    );
    let files = site_files(repo, &package)?;
    let zipped = zipped(&files)?;
    // The page goes first, so that a site that was cut short is still known to be ours.
    folder::save(&site.join(PAGE), &files[PAGE])?;
    for (name, bytes) in &files {
        folder::save(&site.join(name), bytes)?;
    }
    zip.write(&zipped)?;
    print_summary(&site, &zip_path, zipped.len().div_ceil(1000), out);
    Ok(())
}

fn print_summary(site: &Path, zip: &Path, kilobytes: usize, out: &mut dyn Write) {
    let site = site.display().to_string();
    let mut text = format!("The site:     {site}\n");
    text += &format!("For itch.io:  {} ({kilobytes} KB)\n", zip.display());
    if kilobytes > MAX_ADVISED_KB {
        text += &format!(
            "That is over {MAX_ADVISED_KB} KB, so it may be slow to load on a phone. \
             Smaller pictures and sounds help most.\n"
        );
    }
    text += "\nA browser will not load a game from a file, so to try it, serve the folder. \
             With Python:\n\n    python3 -m http.server --bind 127.0.0.1 --directory ";
    report(out, text + &quoted(&site));
}

fn is_signed(page: &[u8]) -> bool {
    String::from_utf8_lossy(page).contains(SIGNATURE)
}

fn site_files(repo: &Repo, package: &Package) -> Result<Files> {
    let copy = package.copy(repo)?;
    let code = copy.files.clone();
    let copy = copy.stage(repo, "publishing")?;
    let mut cargo = browser_tools::command(&copy.dir, "build", "site");
    cargo.arg("--target-dir").arg(repo.target()?);
    let build = cargo::build(cargo.stdin(Stdio::null()))?;

    // The page shows this until the program has loaded, and has reported its own title.
    let title = &package.name;
    let mut files = folder::read_program(&repo.path(PLAYER))?;
    let page = String::from_utf8_lossy(&files[PAGE]).into_owned();
    let (head, rest) = page
        .split_once("<title>")
        .context("the player has no title")?;
    let (_, rest) = rest
        .split_once("</title>")
        .context("the player's title has no end")?;
    let page = format!(
        "{head}<meta name=\"generator\" content=\"{SIGNATURE}\">\n    <title>{}</title>{}",
        html::escape(title),
        rest.replace("<body>", "<body data-game=\"game\">")
    );
    files.insert(PAGE.into(), page.into());
    files.insert("game.wasm".into(), std::fs::read(build.program()?)?);
    files.insert("game.json".into(), about::json(None, &code).into());
    let notices = [
        NOTICE,
        &repo.read("LICENSE-MIT")?,
        &repo.read("LICENSE-APACHE")?,
    ];
    files.insert("licences.txt".into(), notices.join("\n\n").into());
    for file in wasm::shared_files(&copy.dir)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut bytes = std::fs::read(&file)?;
        if name.ends_with(".ttf") {
            bytes = font::subset(&bytes, &code)?;
        }
        files.insert(name.into(), bytes);
    }
    Ok(files)
}

/// With `index.html` at its top, as itch.io wants.
fn zipped(files: &Files) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(SIGNATURE)?;
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
