//! The heartbeat of a game that is in an endless loop, and how such a game ends.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use harness::{Display, KillOnDrop, Step, TIMEOUT, wait_for};
use scene::protocol::{self, Heartbeat};

#[test]
#[ignore = "needs Xvfb"]
fn a_stuck_game_says_where_it_is_and_ends_when_nobody_listens() {
    let step = Step::build("probe");
    let display = Display::new("heartbeat");
    for (trouble, flag) in [
        ("loop new 0", "--replay"),
        ("loop tick 5", "--replay"),
        ("flood tick 5", "--replay"),
        ("loop draw 5", "--scene"),
        ("flood draw 5", "--scene"),
        // A resumed game is silenced while it catches up.
        ("flood tick 5", "--resume"),
    ] {
        let scene = format!("{}probe\nticks 9", scene::RECORDING);
        fs::write(display.folder.join("a.scene"), scene).unwrap();
        let (reader, writer) = io::pipe().unwrap();
        let game = display
            .command(&step.binary)
            .args([protocol::FLAG, flag, "a.scene"])
            .env("TROUBLE", trouble)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn();
        let mut game = KillOnDrop(game.unwrap());

        let mut reader = BufReader::new(reader);
        let mut heartbeats: Vec<Heartbeat> = Vec::new();
        let mut line = Vec::new();
        wait_for(trouble, || {
            heartbeats.push(next_heartbeat(&mut reader, &mut line));
            matches!(&heartbeats[..], [.., before, last]
                if last.is_in_same_call_as(before)
                    && last.inside.as_deref() == trouble.split(' ').nth(1))
        });
        drop(reader);
        wait_for("the game to end", || game.0.try_wait().unwrap().is_some());
    }
}

/// Reads on to a heartbeat, and checks that each line of a flood is whole without it.
fn next_heartbeat(reader: &mut impl BufRead, line: &mut Vec<u8>) -> Heartbeat {
    let start = Instant::now();
    loop {
        assert!(start.elapsed() < TIMEOUT, "no heartbeat came");
        assert_ne!(reader.read_until(b'\n', line).unwrap(), 0, "the game ended");
        if let Some(heartbeat) = Heartbeat::pop(line) {
            return heartbeat;
        }
        let text = String::from_utf8(std::mem::take(line)).unwrap();
        let is_whole = text.starts_with("line ") && text.ends_with(" of a flood\n");
        assert_eq!(text.contains("flood"), is_whole, "{text}");
    }
}
