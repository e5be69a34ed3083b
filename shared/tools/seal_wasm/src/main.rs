//! Under the name `NAME`, this interprets the WebAssembly in `NAME.sealed`, which is beside it. To
//! whoever starts it, it behaves as the native game or tests would. The engine's `build::seal`
//! makes both files, and the checker limits this process's time.

mod host;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs, thread};

use anyhow::Result;
use scene::protocol::{self, Heartbeat};

use host::{PROGRESS, Program};

/// The status that a shell gives to a program that has aborted.
const ABORTED: u8 = 134;
/// `templates/wasm_tests.rs` puts this before the name of each test that it exports.
const TEST_PREFIX: &str = "test ";

fn main() -> Result<ExitCode> {
    let program = Program::new(&fs::read(env::current_exe()?.with_extension("sealed"))?)?;
    let arguments: Vec<String> = env::args().skip(1).collect();
    if program.exports().any(|name| name == "main") {
        play(&program, &arguments)
    } else {
        test(&program, &arguments)
    }
}

fn play(program: &Program, arguments: &[String]) -> Result<ExitCode> {
    if arguments.iter().any(|word| word == protocol::FLAG) {
        thread::spawn(send_heartbeats);
    }
    let Some(why) = program.call("main", arguments)?.crash else {
        return Ok(ExitCode::SUCCESS);
    };
    eprintln!("{why}");
    Ok(ExitCode::from(ABORTED))
}

/// A native game does this for itself. Once nobody reads them, it ends the program.
fn send_heartbeats() {
    loop {
        thread::sleep(Heartbeat::INTERVAL);
        let heartbeat = Heartbeat {
            calls: PROGRESS.load(Relaxed),
            inside: Some("tick".into()),
        };
        if io::stdout()
            .write_all(heartbeat.to_line().as_bytes())
            .is_err()
        {
            std::process::exit(0);
        }
    }
}

/// Runs each test, or lists them, and prints what Rust's own harness would.
fn test(program: &Program, arguments: &[String]) -> Result<ExitCode> {
    let names = program.exports();
    let mut names: Vec<&str> = names
        .filter_map(|it| it.strip_prefix(TEST_PREFIX))
        .collect();
    names.sort();
    if arguments.iter().any(|word| word == "--list") {
        names.iter().for_each(|name| println!("{name}: test"));
        return Ok(ExitCode::SUCCESS);
    }
    let mut failures = String::new();
    for name in names {
        print!("test {name} ... ");
        io::stdout().flush()?;
        let call = program.call(&format!("{TEST_PREFIX}{name}"), &[])?;
        match call.test.unwrap_or(Err(call.crash.unwrap_or_default())) {
            Ok(()) => println!("ok"),
            Err(why) => {
                println!("FAILED");
                failures += &format!("\n---- {name} stdout ----\n{why}\n");
            }
        }
    }
    if failures.is_empty() {
        println!("\ntest result: ok.");
        return Ok(ExitCode::SUCCESS);
    }
    println!("\nfailures:\n{failures}\nfailures:\n");
    Ok(ExitCode::FAILURE)
}
