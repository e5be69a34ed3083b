//! Debounces Space while a message is up.
//!
//! A player who is hammering Space must not close a message before seeing it.

use scene::{Event, Key};

/// Space is accepted once it has not been pressed for this many ticks.
const QUIET_TICKS: u32 = 30;
/// Space is always accepted once the message has been up for this many ticks.
const MAX_DELAY_TICKS: u32 = 300;

#[derive(Default)]
pub(super) struct Debounce {
    ticks_shown: u32,
    quiet_ticks: u32,
}

impl Debounce {
    /// Takes from one tick's events any Space that comes too soon.
    pub fn filter(&mut self, message_is_up: bool, events: &mut Vec<Event>) {
        if !message_is_up {
            *self = Debounce::default();
            return;
        }
        self.ticks_shown += 1;
        self.quiet_ticks += 1;
        let space = Event::KeyDown(Key::Space);
        if self.quiet_ticks <= QUIET_TICKS
            && self.ticks_shown <= MAX_DELAY_TICKS
            && events.contains(&space)
        {
            events.retain(|&event| event != space);
            self.quiet_ticks = 0;
        }
    }
}

#[test]
fn space_counts_after_a_rest_or_a_long_time() {
    let first_accepted = |every: u32| {
        let mut debounce = Debounce::default();
        (1..1000).find(|tick| {
            let mut events = Vec::new();
            if tick % every == 0 {
                events.push(Event::KeyDown(Key::Space));
            }
            debounce.filter(true, &mut events);
            !events.is_empty()
        })
    };
    assert_eq!(
        [10, 25, 31].map(first_accepted),
        [Some(310), Some(325), Some(31)]
    );
}
