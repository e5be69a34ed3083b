//! `cargo course learn --browser`: the book, with a workbench beside each chapter.
//!
//! It presents the same `engine::lesson` as the terminal does. [`http`] reads requests, and
//! [`guard`] refuses those that are not from the learner's own page. [`book`] and [`api`] answer
//! them, by way of [`sources`] for the learner's files, [`game`] for their build, and [`verdicts`].
//! The page's side is in `book/workbench`.

mod api;
mod book;
mod game;
mod guard;
mod http;
mod listings;
mod messages;
mod sources;
mod verdicts;
mod watchdog;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use course::commands::learn;
use engine::lesson::Lesson;
use engine::repo::Repo;

use api::Workbench;
use book::Book;
use guard::Guard;
use http::{Request, Response};

/// A browser keeps unsaved work by port, so the same one is used whenever it is free.
const PORTS: std::ops::Range<u16> = 3100..3120;
const MAX_CONNECTIONS: usize = 200;

/// `open` gives the lesson to begin with, and anything that must be said about opening it.
pub fn run(
    args: &learn::Browser,
    repo: &Repo,
    out: &mut dyn Write,
    open: impl FnOnce(&mut dyn Write) -> Result<(Lesson, String)>,
) -> Result<()> {
    let ports: Vec<u16> = args.port.map_or(PORTS.collect(), |port| vec![port]);
    let listener = ports
        .iter()
        .find_map(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok());
    let listener = listener
        .with_context(|| format!("port {} is in use; name another with --port", ports[0]))?;
    let guard = Guard::new(listener.local_addr()?.port(), args.allow_host.clone())?;

    let (lesson, notice) = open(out)?;
    if !notice.is_empty() {
        writeln!(out, "{}", checker::report::wrap(&notice))?;
    }
    writeln!(out, "Building the book. The first time takes a minute.")?;
    let book = Book::build(repo, &lesson)?;
    let workbench = Workbench::new(repo, lesson);
    let addresses = guard.addresses();
    writeln!(
        out,
        "\nOpen this address, and keep it to yourself: it lets a page run code here.\n"
    )?;
    for address in &addresses {
        writeln!(out, "    {address}")?;
    }
    let dir = workbench.lesson().dir;
    writeln!(
        out,
        "\nYour files are in {}. Ctrl-C stops this.",
        dir.display()
    )?;
    out.flush()?;
    if !args.no_open {
        open_browser(&addresses[0]);
    }

    let answer = |request: &Request| match request.path.split_once('/') {
        Some(("api", name)) => workbench.answer(name, request),
        Some(("play", name)) if game::is_learners_game(name) => workbench.game_file(name),
        _ if request.path.is_empty() => Response::redirect(&workbench.first_page()),
        _ => book.file(&request.path),
    };
    let connections = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            if connections.load(Ordering::Relaxed) < MAX_CONNECTIONS {
                connections.fetch_add(1, Ordering::Relaxed);
                scope.spawn(|| {
                    serve(stream, &guard, answer);
                    connections.fetch_sub(1, Ordering::Relaxed);
                });
            }
        }
    });
    Ok(())
}

fn serve(mut stream: TcpStream, guard: &Guard, answer: impl Fn(&Request) -> Response) {
    let response = Request::read_head(&mut stream).and_then(|mut request| {
        guard.admit(&request)?;
        request.read_body(&mut stream)?;
        Ok(answer(&request))
    });
    let (Ok(response) | Err(response)) = response;
    response.send(stream);
}

/// If no browser opens, the address has been printed.
fn open_browser(address: &str) {
    let words: &[&str] = match std::env::consts::OS {
        "windows" => &["rundll32", "url.dll,FileProtocolHandler"],
        "macos" => &["open"],
        _ => &["xdg-open"],
    };
    let mut opener = Command::new(words[0]);
    opener
        .args(&words[1..])
        .arg(address)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    // Ctrl-C here must not close the browser.
    if let Ok(mut opener) = engine::process::spawn_group(&mut opener) {
        std::thread::spawn(move || opener.wait());
    }
}
