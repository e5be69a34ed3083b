//! `cargo course web DIR`: any game on the kit as a static site, and that site as a zip.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use checker::report::quoted;
use course::commands::report;
use engine::folder::{self, Files};
use engine::project::id;
use engine::repo::Repo;
use engine::{browser_tools, cargo, html};

use crate::about::About;
use crate::archive::{self, SIGNATURE};
use crate::copy::Package;
use crate::{font, hashed, licences, private_paths, unsupported, wasm};

const PLAYER: &str = "book/src/player";
const PAGE: &str = "index.html";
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
    let zip = archive::claim(&zip_path)?;

    report(
        out,
        "Building it for the browser. The first time takes a minute or two.",
    );
    let files = site_files(repo, &package, out)?;
    // It has `index.html` at its top, as itch.io wants.
    let zipped = archive::zip(&files, None)?;
    // The page goes first, so that a site that was cut short is still known to be ours.
    folder::save(&site.join(PAGE), &files[PAGE])?;
    for (name, bytes) in &files {
        folder::save(&site.join(name), bytes)?;
    }
    hashed::delete_old_versions(&site, &Vec::from_iter(files.keys()))?;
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

fn site_files(repo: &Repo, package: &Package, out: &mut dyn Write) -> Result<Files> {
    let copy = package.copy(repo)?;
    let code = copy.files.clone();
    let copy = copy.stage(repo, "publishing")?;
    let metadata = wasm::metadata(&copy.dir)?;
    let flags = private_paths::flags(repo, &browser_tools::rustc(), &metadata)?;
    let mut cargo = browser_tools::command_with(&copy.dir, "build", "site", &flags);
    cargo.arg("--target-dir").arg(repo.target()?);
    let program = std::fs::read(cargo::build(cargo.stdin(Stdio::null()))?.program()?)?;
    for warning in unsupported::check(&program, &code)? {
        report(out, warning);
    }

    let mut downloads = Files::from([("game.wasm".into(), program)]);
    for (name, path) in wasm::shared_files(&metadata)? {
        let mut bytes = std::fs::read(path)?;
        if name.ends_with(".ttf") {
            bytes = font::subset(&bytes, &code)?;
        }
        downloads.insert(name, bytes);
    }
    let mut files = player_files(repo, &package.name)?;
    let mut about = About::of(&code);
    about.id = id::of(&package.dir);
    for (plain, bytes) in downloads {
        let name = hashed::name(&plain, &bytes);
        about.files.insert(plain, name.clone());
        files.insert(name, bytes);
    }
    files.insert("game.json".into(), about.to_json().into());
    let notices = licences::text(repo, &metadata, std::slice::from_ref(&package.name))?;
    files.insert(licences::FILE.into(), notices.into());
    Ok(files)
}

/// The page, with its scripts and styles. It has this title until the program reports its own.
fn player_files(repo: &Repo, title: &str) -> Result<Files> {
    let mut player = folder::read_program(&repo.path(PLAYER))?;
    let page = String::from_utf8(player.remove(PAGE).context("the player has no page")?)?;
    let (head, rest) = page
        .split_once("<title>")
        .context("the player has no title")?;
    let (_, rest) = rest
        .split_once("</title>")
        .context("the player's title has no end")?;
    let mut page = format!(
        "{head}<meta name=\"generator\" content=\"{SIGNATURE}\">\n    <title>{}</title>{}",
        html::escape(title),
        rest.replace("<body>", "<body data-game=\"game\">")
    );
    let mut files = Files::new();
    for (plain, bytes) in player {
        let name = hashed::name(&plain, &bytes);
        page = page.replace(&format!("\"{plain}\""), &format!("\"{name}\""));
        files.insert(name, bytes);
    }
    files.insert(PAGE.into(), page.into());
    Ok(files)
}
