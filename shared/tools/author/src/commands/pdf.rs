//! `cargo course pdf`: prints the book with a headless browser.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{build_book, report};
use engine::folder;
use engine::repo::Repo;
use files::Output;

/// The environment variable that names the browser's program.
const BROWSER: &str = "CHROMIUM";
const SIGNATURE: &[u8] = b"% Printed by cargo course pdf\n";

#[derive(clap::Args)]
pub struct Args {
    /// Where to save it [default: target/grid-games.pdf]
    file: Option<PathBuf>,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let named = args.file.as_ref();
    let output = named
        .map(|file| Output::claim(file, "`cargo course pdf`", is_ours))
        .transpose()?;
    let browser = find_browser()?;
    let scratch = repo.scratch("pdf")?;
    let html = scratch.dir.join("html");
    let draft = scratch.dir.join("draft.pdf");

    report(out, "Building the book.");
    build_book(repo, &html, &[])?;

    report(out, "Printing it.");
    if draft.exists() {
        std::fs::remove_file(&draft)?;
    }
    let mut print = Command::new(&browser);
    print
        .args(["--headless", "--no-pdf-header-footer"])
        .args(["--generate-pdf-document-outline", "--disable-gpu"])
        .args(["--no-first-run", "--disable-background-networking"])
        // With a profile of its own, it does not hand the work to a browser that is open.
        .arg(with_path("--user-data-dir", &scratch.dir.join("profile")))
        .arg(with_path("--print-to-pdf", &draft))
        .arg(file_url(&html.join("print.html")));
    if is_root() {
        print.arg("--no-sandbox");
    }
    let printed = print
        .output()
        .with_context(|| format!("cannot start {}", browser.display()))?;
    let pdf = std::fs::read(&draft).unwrap_or_default();
    ensure!(
        pdf.starts_with(b"%PDF"),
        "{} printed nothing:\n{}",
        browser.display(),
        String::from_utf8_lossy(&printed.stderr).trim_end()
    );

    let file = named
        .cloned()
        .unwrap_or(repo.target()?.join("grid-games.pdf"));
    match output {
        Some(output) => output.write(&signed(pdf))?,
        None => folder::save(&file, signed(pdf))?,
    }
    report(out, format!("Saved {}", file.display()));
    Ok(())
}

/// Puts our comment before the closing `startxref`, where it moves nothing that the file points to.
fn signed(mut pdf: Vec<u8>) -> Vec<u8> {
    let at = pdf
        .windows(9)
        .rposition(|word| word == b"startxref")
        .unwrap_or(pdf.len());
    pdf.splice(at..at, SIGNATURE.iter().copied());
    pdf
}

/// A reader's notes are added at the end of a PDF, so a copy that has some is no longer ours.
fn is_ours(pdf: &[u8]) -> bool {
    let end = &pdf[pdf.len().saturating_sub(SIGNATURE.len() + 40)..];
    end.windows(SIGNATURE.len()).any(|line| line == SIGNATURE)
}

fn with_path(flag: &str, path: &Path) -> String {
    format!("{flag}={}", path.display())
}

/// Chromium, or a browser that is built on it.
fn find_browser() -> Result<PathBuf> {
    if let Some(named) = std::env::var_os(BROWSER).filter(|name| !name.is_empty()) {
        return Ok(named.into());
    }
    let mut places = Vec::new();
    let path = std::env::var_os("PATH").unwrap_or_default();
    for name in ["chromium", "chromium-browser", "google-chrome"] {
        places.extend(std::env::split_paths(&path).map(|folder| folder.join(name)));
    }
    for name in ["Chromium", "Google Chrome", "Microsoft Edge"] {
        places.push(format!("/Applications/{name}.app/Contents/MacOS/{name}").into());
    }
    let folders = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"];
    for folder in folders.into_iter().filter_map(std::env::var_os) {
        places.push(Path::new(&folder).join(r"Google\Chrome\Application\chrome.exe"));
        places.push(Path::new(&folder).join(r"Microsoft\Edge\Application\msedge.exe"));
    }
    let found = places.into_iter().find(|place| place.is_file());
    found.with_context(|| {
        format!("found no Chromium, Chrome or Edge; install one, or set {BROWSER} to its program")
    })
}

/// Chromium will not start its sandbox for root, who is the user in most containers.
fn is_root() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().any(|line| line.starts_with("Uid:\t0\t"))
}

fn file_url(path: &Path) -> String {
    let path = path.display().to_string().replace('\\', "/");
    let mut url = "file:///".to_owned();
    for byte in path.trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/:._-".contains(&byte) {
            url.push(byte.into());
        } else {
            url += &format!("%{byte:02X}");
        }
    }
    url
}

#[test]
fn any_path_becomes_a_url() {
    let url = |path| file_url(Path::new(path));
    assert_eq!(url("/a b/C#/é"), "file:///a%20b/C%23/%C3%A9");
    assert_eq!(url(r"C:\my\print.html"), "file:///C:/my/print.html");
}
