//! A player who is hammering Space must not close a message before seeing it.

use scene::{Event, Key};

/// Space counts after a rest of this many ticks...
const REST: u32 = 30;
/// ...or once the message has been up for this many.
const LONGEST: u32 = 300;

#[derive(Default)]
pub(super) struct Deafness {
    up_for: u32,
    rested: u32,
}

impl Deafness {
    /// Takes from one tick's events any Space that comes too soon.
    pub fn filter(&mut self, message_is_up: bool, events: &mut Vec<Event>) {
        if !message_is_up {
            return *self = Deafness::default();
        }
        self.up_for += 1;
        self.rested += 1;
        let space = Event::KeyDown(Key::Space);
        if self.rested <= REST && self.up_for <= LONGEST && events.contains(&space) {
            events.retain(|&event| event != space);
            self.rested = 0;
        }
    }
}

#[test]
fn space_counts_after_a_rest_or_a_long_time() {
    let first_heard = |every: u32| {
        let mut deafness = Deafness::default();
        (1..1000).find(|tick| {
            let mut events =
                Vec::from_iter((tick % every == 0).then_some(Event::KeyDown(Key::Space)));
            deafness.filter(true, &mut events);
            !events.is_empty()
        })
    };
    assert_eq!(
        [10, 25, 31].map(first_heard),
        [Some(310), Some(325), Some(31)]
    );
}
