//! Decides when a program has run out of time, and whether it was stuck or only slow.

use std::time::Duration;

use scene::protocol::Heartbeat;

use super::{Ending, Limits};
use crate::usage::Spent;

/// A program has the time in its [`Limits`], counted from its last sign of progress. One that sends
/// no heartbeats gives no such sign.
pub(crate) struct Deadline<'a> {
    limit: Spent,
    /// How much more a program may have in all. It is asked only once the limit has passed.
    extra_time: &'a dyn Fn() -> Duration,
    last_heartbeat: Option<Heartbeat>,
    at_last_heartbeat: Spent,
    /// The program is known to have made progress at some time after this.
    at_progress: Spent,
}

impl<'a> Deadline<'a> {
    pub fn new(limits: Limits, extra_time: &'a dyn Fn() -> Duration) -> Deadline<'a> {
        Deadline {
            limit: Spent {
                working: limits.time,
                asleep: limits.time * limits.sleep_factor,
            },
            extra_time,
            last_heartbeat: None,
            at_last_heartbeat: Spent::default(),
            at_progress: Spent::default(),
        }
    }

    pub fn note(&mut self, heartbeat: Heartbeat, now: Spent) {
        let last = self.last_heartbeat.as_ref();
        if !last.is_some_and(|last| heartbeat.is_in_same_call_as(last)) {
            self.at_progress = self.at_last_heartbeat;
        }
        self.last_heartbeat = Some(heartbeat);
        self.at_last_heartbeat = now;
    }

    /// Why the program must be stopped, if it must. It is called slow only if it has made progress
    /// after all of its time was used, so a loop that begins late is still called endless.
    pub fn ending(&self, now: Spent) -> Option<Ending> {
        if (now - self.at_progress).exceeds(self.limit) {
            return Some(Ending::OutOfTime);
        } else if !self.at_progress.exceeds(self.limit) {
            return None;
        }
        let extra = (self.extra_time)();
        let over = self.at_progress - self.limit;
        let is_too_slow = over.working.max(over.asleep) > extra;
        is_too_slow.then_some(Ending::TooSlow(self.limit.working + extra))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How a game with 2 s, and 10 s more, is stopped, and after how many milliseconds of work. It
    /// does `step` of them between heartbeats, and enters an endless loop at `loops_at`.
    fn stop(step: u64, loops_at: u64) -> (Ending, u64) {
        let mut deadline = Deadline::new(Limits::seconds(2), &|| Duration::from_secs(10));
        let poll = |worked: u64| {
            let now = Spent {
                working: Duration::from_millis(worked),
                ..Spent::default()
            };
            if worked.is_multiple_of(step) {
                let calls = worked.min(loops_at);
                let inside = Some("tick".into());
                deadline.note(Heartbeat { calls, inside }, now);
            }
            Some((deadline.ending(now)?, worked))
        };
        (1..100_000).find_map(poll).unwrap()
    }

    #[test]
    fn an_endless_loop_gets_no_extra_time_on_a_quiet_machine_or_a_busy_one() {
        for step in [200, 10] {
            assert_eq!(stop(step, 5), (Ending::OutOfTime, 2001));
            assert_eq!(stop(step, 11_805), (Ending::OutOfTime, 13_801));
        }
        let with_no_heartbeat = stop(u64::MAX, u64::MAX);
        assert_eq!(with_no_heartbeat, (Ending::OutOfTime, 2001));
    }

    #[test]
    fn a_game_that_makes_progress_gets_its_extra_time_and_is_then_too_slow() {
        let too_slow = || Ending::TooSlow(Duration::from_secs(12));
        assert_eq!(stop(200, u64::MAX), (too_slow(), 12_400));
        assert_eq!(stop(10, u64::MAX), (too_slow(), 12_020));
    }
}
