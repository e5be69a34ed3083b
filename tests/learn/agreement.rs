//! The same work gets the same verdict from a project's `cargo test`, `check`, `learn`, the
//! playground and `grade`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use harness::root;

const STEP: &str = "pop_drop_step4";
const GAME: &str = "src/game.rs";
const POP: &str = "self.pop(group);";
/// The earliest rule in whose scene something pops.
const FIRST_TO_POP: &str = "a_random_piece_is_loaded";

/// The part of a verdict that every command shows.
#[derive(Debug, PartialEq)]
enum Summary {
    CompileError,
    Ran {
        held: usize,
        total: usize,
        first_failure: Option<String>,
    },
}

impl Summary {
    fn from_report(text: &str) -> Summary {
        let Some((_, tally)) = text.split_once("Rules that hold: ") else {
            assert!(text.contains("error[E"), "there is no verdict in:\n{text}");
            return Summary::CompileError;
        };
        let words: Vec<&str> = tally.split([' ', '.']).collect();
        let failure = text.split_once("Not yet: ");
        Summary::Ran {
            held: words[0].parse().unwrap(),
            total: words[2].parse().unwrap(),
            first_failure: failure.map(|(_, rest)| rest.lines().next().unwrap().to_owned()),
        }
    }
}

fn cargo(dir: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(dir);
    let data = Path::new(env!("CARGO_TARGET_TMPDIR")).join("agreement_data");
    cargo.env("GRID_GAMES_DATA_DIR", data);
    cargo
}

/// Runs a command with these keys as its input, and returns both of its output streams.
fn output(command: &mut Command, keys: &str) -> String {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(keys.as_bytes()).unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// `cargo course learn --browser`, asked for verdicts as its page asks.
struct Playground {
    server: Child,
    host: String,
    secret: String,
}

impl Playground {
    fn start(project: &Path) -> Playground {
        let mut command = cargo(root());
        command.args(["course", "learn", "--browser", "--no-open", "--port=0"]);
        let mut server = command.arg(project).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.as_mut().unwrap()).lines();
        let address = lines.find_map(|line| {
            let line = line.unwrap();
            Some(line.trim().strip_prefix("http://")?.to_owned())
        });
        let address = address.expect("the playground prints its address");
        let (host, secret) = address.split_once("/?secret=").unwrap();
        Playground {
            server,
            host: host.to_owned(),
            secret: secret.to_owned(),
        }
    }

    fn summary(&self) -> Summary {
        let Playground { host, secret, .. } = self;
        let port = host.rsplit(':').next().unwrap();
        let mut stream = TcpStream::connect(host).unwrap();
        let request = format!(
            "POST /api/judge HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n\
             Cookie: grid_games_{port}={secret}\r\nContent-Length: 9\r\n\r\n{{\"run\":1}}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (_, body) = response.split_once("\r\n\r\n").unwrap();
        match serde_json::from_str::<serde_json::Value>(body) {
            Ok(verdict) => {
                let parts = ["headline", "tally"].map(|key| verdict[key].as_str().unwrap());
                Summary::from_report(&parts.join("\n"))
            }
            _ => Summary::from_report(body),
        }
    }
}

impl Drop for Playground {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// A class of one, whose project has our answer in it.
struct Class {
    folder: tempfile::TempDir,
    project: PathBuf,
}

impl Class {
    fn new() -> Class {
        let folder = tempfile::tempdir().unwrap();
        let project = folder.path().join("class/work");
        let class = Class { folder, project };
        class.course(&["start", STEP], "");
        class.course(&["catch-up", "--answer"], "");
        class
    }

    fn course(&self, words: &[&str], keys: &str) -> String {
        let mut command = cargo(root());
        output(command.arg("course").args(words).arg(&self.project), keys)
    }

    /// Saves `game.rs` with a date from before any build, as restoring a backup does.
    fn save(&self, code: &str) {
        let path = self.project.join(GAME);
        fs::write(&path, code).unwrap();
        let file = File::options().append(true).open(path).unwrap();
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 3600);
        file.set_modified(yesterday).unwrap();
    }

    fn cargo_test(&self) -> String {
        let mut command = cargo(&self.project);
        command.env_remove("CARGO_TARGET_DIR");
        output(command.args(["test", "--quiet", "--test", "checks"]), "")
    }

    fn feedback(&self) -> String {
        let folder = self.folder.path();
        let mut command = cargo(root());
        command.args(["course", "grade", STEP]);
        command.arg(folder.join("class"));
        let printed = output(command.arg("--csv").arg(folder.join("marks.csv")), "");
        fs::read_to_string(folder.join("marks-feedback/work.txt")).expect(&printed)
    }
}

#[test]
#[ignore = "builds a game many times, and needs mdBook and the wasm target"]
fn every_command_gives_the_same_verdict() {
    let class = Class::new();
    let playground = Playground::start(&class.project);
    let right = fs::read_to_string(class.project.join(GAME)).unwrap();
    let edited = |code: &str| right.replace(POP, code);
    let cases = [
        ("right", right.clone(), Some(None)),
        ("wrong", edited(""), Some(Some("three_pop"))),
        ("not compiling", edited("self.pop(3);"), None),
        ("panicking", edited("panic!();"), Some(Some(FIRST_TO_POP))),
        ("endless", edited("loop {}"), Some(Some(FIRST_TO_POP))),
        (
            "right, with a warning",
            edited("let unused = 1; self.pop(group);"),
            Some(None),
        ),
    ];
    let commands: [(&str, &dyn Fn() -> Summary); 4] = [
        ("cargo test", &|| Summary::from_report(&class.cargo_test())),
        ("check", &|| {
            Summary::from_report(&class.course(&["check"], ""))
        }),
        ("learn", &|| {
            Summary::from_report(&class.course(&["learn", "--no-window"], "q"))
        }),
        ("the playground", &|| playground.summary()),
    ];

    let mut marked = Vec::new();
    for (name, code, expected) in &cases {
        class.save(code);
        let summary = Summary::from_report(&class.feedback());
        let found = match &summary {
            Summary::CompileError => None,
            Summary::Ran { first_failure, .. } => Some(first_failure.as_deref()),
        };
        assert_eq!(found, *expected, "grade, on work that is {name}");
        marked.push(summary);
    }
    // Each command meets each case after it has itself built the case before.
    let mut disagreements = Vec::new();
    for (command, verdict) in commands {
        for ((name, code, _), marked) in cases.iter().zip(&marked) {
            class.save(code);
            let summary = verdict();
            if summary != *marked {
                disagreements.push(format!("{name}: {command} {summary:?}, grade {marked:?}"));
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));

    // At a checkpoint, `learn` and `check` both say which rules are still to come.
    class.course(&["catch-up", "--checkpoint=1"], "");
    let checked = class.course(&["check"], "");
    let learnt = class.course(&["learn", "--no-window"], "q");
    for report in [&checked, &learnt] {
        assert!(
            report.contains("Still to come in this step: 6 rules"),
            "{report}"
        );
    }
    // They also count the one rule that only this chapter's first turn has.
    let mut tested = Summary::from_report(&class.cargo_test());
    if let Summary::Ran { held, total, .. } = &mut tested {
        *held += 1;
        *total += 1;
    }
    assert_eq!(Summary::from_report(&checked), tested);
}
