//! `cargo course learn --browser`: the book, with a workbench beside each chapter.
//!
//! It is a second face on `course::learn`, over the same folder. [`http`] reads requests, and
//! [`guard`] refuses those that are not from the learner's own page. [`book`] and [`api`] answer
//! them, by way of [`sources`] for the learner's files and [`game`] for their build.
//! The page's side is in `book/workbench`.

mod api;
mod book;
mod game;
mod guard;
mod http;
mod sources;
mod watchdog;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use clap::ArgMatches;
use course::commands::learn;
use course::repo::Repo;

use api::Workbench;
use book::Book;
use guard::Guard;
use http::{Request, Response};

/// A browser keeps unsaved work by port, so the same one is used whenever it is free.
const PORTS: std::ops::Range<u16> = 3100..3120;
const MOST_CONNECTIONS: usize = 200;

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let port = args.get_one::<u16>("port");
    let ports: Vec<u16> = port.map_or(PORTS.collect(), |port| vec![*port]);
    let listener = ports
        .iter()
        .find_map(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok());
    let listener = listener
        .with_context(|| format!("port {} is in use; name another with --port", ports[0]))?;
    let forwarded = Vec::from_iter(
        args.get_many::<String>("allow-host")
            .into_iter()
            .flatten()
            .cloned(),
    );
    let guard = Guard::new(listener.local_addr()?.port(), forwarded)?;

    let (lesson, _) = learn::lesson_in(args, repo, out)?;
    writeln!(out, "Building the book. The first time takes a minute.")?;
    let book = Book::build(repo, &lesson)?;
    let workbench = Workbench::new(repo, lesson);
    let addresses = guard.addresses();
    writeln!(
        out,
        "\nOpen this address, and keep it to yourself: it lets a page run code here.\n"
    )?;
    addresses
        .iter()
        .try_for_each(|address| writeln!(out, "    {address}"))?;
    writeln!(
        out,
        "\nYour files are in {}. Ctrl-C stops this.",
        workbench.lesson().dir.display()
    )?;
    out.flush()?;
    if !args.get_flag("no-open") {
        open(&addresses[0]);
    }

    let answer = |request: &Request| match request.path.split_once('/') {
        Some(("api", name)) => workbench.answer(name, request),
        Some(("play", name)) if game::is_yours(name) => workbench.game_file(name),
        _ if request.path.is_empty() => Response::redirect(&workbench.first_page()),
        _ => book.file(&request.path),
    };
    let open_now = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            let (guard, answer, open_now) = (&guard, &answer, &open_now);
            if open_now.load(Ordering::Relaxed) < MOST_CONNECTIONS {
                open_now.fetch_add(1, Ordering::Relaxed);
                scope.spawn(move || {
                    serve(stream, guard, answer);
                    open_now.fetch_sub(1, Ordering::Relaxed);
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
fn open(address: &str) {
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
    if let Ok(mut opener) = course::system::spawn_family(&mut opener) {
        std::thread::spawn(move || opener.wait());
    }
}
