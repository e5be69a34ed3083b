//! `cargo course web DIR`: any game on the kit as a static site, and that site as a zip.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use checker::report::quoted;
use course::assignment::building::make_same;
use course::commands::report;
use course::repo::{self, Repo};
use course::step::{self, Files};
use course::{browser_tools, cargo, html};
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
const LARGEST_KB: usize = 500;

pub fn run(repo: &Repo, dir: &Path, site: Option<&PathBuf>, out: &mut dyn Write) -> Result<()> {
    browser_tools::check_target(&repo.root)?;
    let site = std::path::absolute(site.cloned().unwrap_or(dir.join("site")))?;
    let is_ours = std::fs::read(site.join(PAGE)).is_ok_and(|page| is_signed(&page));
    ensure!(
        is_ours || !site.exists() || site.is_dir() && repo::files_under(&site).is_empty(),
        "{} is there already, and is not a site that `web` made, so it is left as it is. Give --out a new folder",
        site.display()
    );
    let package = Package::of(repo, dir)?;
    std::fs::create_dir_all(&site).with_context(|| format!("cannot make {}", site.display()))?;
    let site = repo::full_path(&site)?;
    let zip_path = site.with_file_name(format!(
        "{}.zip",
        site.file_name().unwrap_or_default().display()
    ));
    let zip = Output::claim(&zip_path, "--out", |old| {
        old.starts_with(b"PK") && old.ends_with(SIGNATURE.as_bytes())
    })?;

    report(
        out,
        "Building it for the browser. The first time takes a minute or two.",
    );
    let files = site_files(repo, dir, &package)?;
    let zipped = zipped(&files)?;
    // The page goes first, so that a site that was cut short is still known to be ours.
    repo::save(&site.join(PAGE), &files[PAGE])?;
    files
        .iter()
        .try_for_each(|(name, bytes)| repo::save(&site.join(name), bytes))?;
    zip.write(&zipped)?;

    let kilobytes = zipped.len().div_ceil(1000);
    report(
        out,
        format!(
            "The site:     {}\nFor itch.io:  {} ({kilobytes} KB)",
            site.display(),
            zip_path.display()
        ),
    );
    if kilobytes > LARGEST_KB {
        report(
            out,
            format!(
                "That is over {LARGEST_KB} KB, so it may be slow to load on a phone. Smaller pictures and sounds help most."
            ),
        );
    }
    let serve = format!(
        "python3 -m http.server --bind 127.0.0.1 --directory {}",
        quoted(&site.display().to_string())
    );
    report(
        out,
        format!(
            "\nA browser will not load a game from a file, so to try it, serve the folder. With Python:\n\n    {serve}"
        ),
    );
    Ok(())
}

fn is_signed(page: &[u8]) -> bool {
    String::from_utf8_lossy(page).contains(SIGNATURE)
}

fn site_files(repo: &Repo, dir: &Path, package: &Package) -> Result<Files> {
    let (copy, code) = (repo.scratch("publishing")?, package.files(dir)?);
    make_same(&copy.dir, &code)?;
    let mut cargo = wasm::command(&copy.dir, "build", "site");
    let build = cargo::build(
        cargo
            .arg("--target-dir")
            .arg(repo.target()?)
            .stdin(Stdio::null()),
    )?;

    let title = about::title(&code).unwrap_or(
        package.manifest["package"]["name"]
            .as_str()
            .unwrap_or_default()
            .into(),
    );
    let mut files = step::read_program(&repo.path(PLAYER))?;
    let page = String::from_utf8_lossy(&files[PAGE]).into_owned();
    let (head, rest) = page
        .split_once("<title>")
        .zip(page.split_once("</title>"))
        .map(|(a, b)| (a.0, b.1))
        .context("the player has no title")?;
    let page = format!(
        "{head}<meta name=\"generator\" content=\"{SIGNATURE}\">\n    <title>{}</title>{}",
        html::escape(&title),
        rest.replace("<body>", "<body data-game=\"game\">")
    );
    files.insert(PAGE.into(), page.into());
    files.insert("game.wasm".into(), std::fs::read(build.program()?)?);
    files.insert(
        "game.json".into(),
        about::about(&title, &code).to_string().into(),
    );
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
