//! Decides whether a window's game is stuck, and whether it crashed or was closed.

use std::process::ExitStatus;
use std::time::Duration;

use checker::process::was_killed;
use checker::usage::Spent;
use scene::protocol::{Heartbeat, Report};

use super::Event;

/// A call is endless once it has lasted this many heartbeats, which is three seconds.
const MAX_HEARTBEATS_IN_A_CALL: u32 = 15;
/// It must also have had this much time of its own, which a busy machine takes longer to give.
const MAX_TIME_IN_A_CALL: Spent = Spent {
    working: Duration::from_secs(2),
    asleep: Duration::from_secs(10),
};
/// A game that has sent nothing by then has not got as far as the kit.
const START_TIMEOUT: Spent = Spent {
    working: Duration::from_secs(10),
    asleep: Duration::from_secs(10),
};

/// What Rust prints before it aborts a program, and what that means.
const CRASH_SIGNS: [(&str, &str); 2] = [
    (
        "has overflowed its stack",
        "it overflowed its stack, so a function may be calling itself for ever",
    ),
    (
        "memory allocation of",
        "it asked for more memory than there is",
    ),
];
/// What Xlib prints before it ends a program whose window the desktop has closed by force.
const CLOSING_SIGNS: [&str; 2] = ["X connection to", "XIO:  fatal IO error"];

/// What has been heard from a game.
#[derive(Default)]
pub struct Health {
    has_reported: bool,
    call: Option<Call>,
    crash: Option<&'static str>,
    /// The exit status that the game has given a reason for.
    explained_status: Option<i32>,
}

/// The latest heartbeats that are all from one call.
struct Call {
    heartbeat: Heartbeat,
    /// How many have come since the first.
    repeats: u32,
    at_first: Spent,
    at_last: Spent,
}

impl Health {
    pub fn note_heartbeat(&mut self, heartbeat: Heartbeat, now: Spent) {
        self.has_reported = true;
        match &mut self.call {
            Some(call) if heartbeat.is_in_same_call_as(&call.heartbeat) => {
                call.repeats += 1;
                call.at_last = now;
            }
            _ => {
                self.call = Some(Call {
                    heartbeat,
                    repeats: 0,
                    at_first: now,
                    at_last: now,
                });
            }
        }
    }

    pub fn note_report(&mut self, report: &Report) {
        self.has_reported = true;
        match report {
            Report::Panicked(_) => self.explained_status = Some(101),
            Report::Refused(_) => self.explained_status = Some(1),
            _ => {}
        }
    }

    pub fn note_printed(&mut self, line: &str) {
        if let Some((_, why)) = CRASH_SIGNS.iter().find(|(sign, _)| line.contains(sign)) {
            self.crash = Some(why);
        } else if CLOSING_SIGNS.iter().any(|sign| line.starts_with(sign)) {
            self.explained_status = Some(1);
        }
    }

    /// A game whose heartbeats have stopped is not stuck: something, such as a debugger, holds it.
    pub fn stuck(&self, now: Spent) -> Option<Event> {
        if !self.has_reported && now.exceeds(START_TIMEOUT) {
            return Some(Event::Stuck(String::new()));
        }
        let call = self.call.as_ref()?;
        let function = call.heartbeat.inside.as_ref()?;
        let is_endless = call.repeats >= MAX_HEARTBEATS_IN_A_CALL
            && (call.at_last - call.at_first).exceeds(MAX_TIME_IN_A_CALL);
        is_endless.then(|| Event::Stuck(format!("in `{function}`")))
    }

    pub fn ending(&self, status: ExitStatus) -> Event {
        let is_explained = status.code().is_some() && status.code() == self.explained_status;
        if status.success() || is_explained || was_killed(status) {
            return Event::Closed;
        }
        Event::Crashed(match self.crash {
            Some(why) => why.to_owned(),
            None => format!("it ended with {status}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is found in a minute of heartbeats, and at which of them. Between two of them the game
    /// makes `calls` calls, and works and sleeps for these milliseconds.
    fn watch(inside: Option<&str>, calls: u64, work: u64, sleep: u64) -> Option<(u64, Event)> {
        let mut health = Health::default();
        (0..300).find_map(|index| {
            let now = Spent {
                working: Duration::from_millis(index * work),
                asleep: Duration::from_millis(index * sleep),
            };
            let heartbeat = Heartbeat {
                calls: index * calls,
                inside: inside.map(String::from),
            };
            health.note_heartbeat(heartbeat, now);
            Some((index, health.stuck(now)?))
        })
    }

    #[test]
    fn one_call_that_goes_on_is_stuck_and_later_on_a_busy_machine() {
        let stuck_at = |index| Some((index, Event::Stuck("in `draw`".into())));
        assert_eq!(watch(Some("draw"), 0, 200, 0), stuck_at(15));
        assert_eq!(watch(Some("draw"), 0, 20, 0), stuck_at(101));
        assert_eq!(watch(Some("draw"), 0, 0, 200), stuck_at(51));
    }

    #[test]
    fn a_long_replay_and_a_hidden_window_are_not_stuck() {
        assert_eq!(watch(Some("tick"), 1, 200, 0), None);
        assert_eq!(watch(None, 0, 0, 200), None);
    }

    #[test]
    fn silence_counts_only_before_the_first_report() {
        let after = |seconds| Spent {
            working: Duration::from_secs(seconds),
            ..Spent::default()
        };
        let mut health = Health::default();
        assert_eq!(health.stuck(after(9)), None);
        assert_eq!(health.stuck(after(11)), Some(Event::Stuck(String::new())));
        health.note_report(&Report::Ready(0));
        assert_eq!(health.stuck(after(1000)), None);
    }

    #[test]
    #[cfg(unix)]
    fn only_a_failure_with_no_reason_given_is_a_crash() {
        use std::os::unix::process::ExitStatusExt;
        let signal = ExitStatus::from_raw;
        let code = |code: i32| ExitStatus::from_raw(code << 8);
        let mut health = Health::default();
        assert_eq!(health.ending(code(0)), Event::Closed);
        assert_eq!(health.ending(signal(15)), Event::Closed);
        let unexplained = Event::Crashed("it ended with exit status: 1".into());
        assert_eq!(health.ending(code(1)), unexplained);

        health.note_report(&Report::Refused(scene::Fault::Syntax.at(1, "")));
        assert_eq!(health.ending(code(1)), Event::Closed);
        health.note_printed("thread 'main' (7) has overflowed its stack\n");
        let overflow = Event::Crashed(CRASH_SIGNS[0].1.into());
        assert_eq!(health.ending(signal(6)), overflow);
    }
}
