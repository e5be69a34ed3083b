//! The heartbeat of the protocol, from which a program can tell a busy game from a stuck one.

use std::collections::HashMap;
use std::time::Duration;

use tinyjson::JsonValue as Json;

use super::{OPENING, RECORD_SEPARATOR};

/// No heartbeat's record is longer.
const MAX_BYTES: usize = 256;

/// Where a game is. A thread of its own sends it, so it may come in the middle of the game's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Heartbeat {
    /// How many calls the kit has made into the game's code.
    pub calls: u64,
    /// The game's function that is running, such as `draw`. `None` while the kit's own code is.
    pub inside: Option<String>,
}

impl Heartbeat {
    /// The time before the first, and between one and the next.
    pub const INTERVAL: Duration = Duration::from_millis(200);

    /// Whether the game has been in one call all the time since an earlier heartbeat.
    pub fn is_in_same_call_as(&self, earlier: &Heartbeat) -> bool {
        self.inside.is_some() && self == earlier
    }

    /// The whole record.
    pub fn to_line(&self) -> String {
        let calls = self.calls;
        let inside = self.inside.clone().map_or(Json::Null, Json::from);
        let inside = inside.stringify().unwrap_or_default();
        format!("{OPENING}\"kind\":\"heartbeat\",\"calls\":{calls},\"inside\":{inside}}}\n")
    }

    /// Removes a heartbeat from the end of a game's output, if it ends with one. What the game
    /// prints next then joins what it printed before, even in the middle of a character.
    pub fn pop(output: &mut Vec<u8>) -> Option<Heartbeat> {
        if !output.ends_with(b"}\n") {
            return None;
        }
        let mut last_places = output.len().saturating_sub(MAX_BYTES)..output.len();
        let start = last_places.rfind(|&at| output[at] == RECORD_SEPARATOR)?;
        let heartbeat = Heartbeat::from_record(str::from_utf8(&output[start..]).ok()?)?;
        output.truncate(start);
        Some(heartbeat)
    }

    fn from_record(record: &str) -> Option<Heartbeat> {
        if !record.starts_with(OPENING) || !record.contains("\"kind\":\"heartbeat\"") {
            return None;
        }
        let members: HashMap<String, Json> = record[1..].parse::<Json>().ok()?.try_into().ok()?;
        Some(Heartbeat {
            calls: *members.get("calls")?.get::<f64>()? as u64,
            inside: members.get("inside")?.get::<String>().cloned(),
        })
    }
}

#[test]
fn a_heartbeat_is_taken_out_of_the_games_text_and_nothing_else_is() {
    for inside in [None, Some("draw".to_string())] {
        let heartbeat = Heartbeat { calls: 7, inside };
        let half_a_letter = &"café".as_bytes()[..4];
        let mut output = [half_a_letter, heartbeat.to_line().as_bytes()].concat();
        assert_eq!(Heartbeat::pop(&mut output), Some(heartbeat));
        assert_eq!(output, half_a_letter);
    }
    for other in [&super::Report::Ended(5).to_line(), "{}\n", ""] {
        let mut output = other.as_bytes().to_vec();
        assert_eq!(Heartbeat::pop(&mut output), None);
        assert_eq!(output, other.as_bytes());
    }
}
