//! The input queue, which holds each event until a tick takes it.

use std::collections::VecDeque;

use scene::Event;

/// A frame may get no tick or several, and a tap may begin and end within one frame. The queue
/// sees to it that each press is seen by exactly one tick, in its turn, with its key still down.
#[derive(Default)]
pub(super) struct Queue {
    /// Each with the letter that it typed, where that is not the key's own.
    events: VecDeque<(Event, Option<char>)>,
    /// How many of them came before the last of the window's own keys.
    marked: usize,
}

impl Queue {
    pub fn push(&mut self, event: Event) {
        use Event::*;
        match (self.events.back_mut(), event) {
            (Some((PointerMove(last, at), _)), PointerMove(finger, to)) if *last == finger => {
                *at = to
            }
            (Some((Wheel(so_far), _)), Wheel(more)) => *so_far = (*so_far + more).clamp(-100, 100),
            _ => self.events.push_back((event, None)),
        }
    }

    pub fn push_typing(&mut self, event: Event, letter: Option<char>) {
        self.events.push_back((event, letter));
    }

    /// Takes back the last of this event, if it is still waiting.
    pub fn take_back(&mut self, event: Event) -> bool {
        let index = self.events.iter().rposition(|entry| entry.0 == event);
        index.and_then(|index| self.events.remove(index)).is_some()
    }

    pub fn has_a_press(&self) -> bool {
        self.events.iter().any(|entry| is_press(entry.0))
    }

    pub fn mark(&mut self) {
        self.marked = self.events.len();
    }

    pub fn forget_to_mark(&mut self) {
        let marked = std::mem::take(&mut self.marked);
        self.events.drain(..marked.min(self.events.len()));
    }

    /// `ticks_left` counts the ticks of this frame, from this one on.
    pub fn take(&mut self, ticks_left: u32) -> Vec<Event> {
        let mut taken = Vec::new();
        while let Some(&(next, letter)) = self.events.front()
            && !taken.iter().any(|&earlier| must_wait(earlier, next))
        {
            // A press comes as late in a slow frame as it can, or a tap would pass for a hold.
            if is_press(next) && self.events.len() < ticks_left as usize {
                break;
            }
            self.events.pop_front();
            taken.push(next);
            if let Some(letter) = letter {
                taken.push(Event::Typed(letter));
            }
        }
        taken
    }
}

fn is_press(event: Event) -> bool {
    use Event::*;
    matches!(
        event,
        KeyDown(_) | PointerDown(..) | RightClick(_) | Typed(_)
    )
}

/// Would `next` hide `earlier` from a tick that got both, or hide which came first?
fn must_wait(earlier: Event, next: Event) -> bool {
    use Event::*;
    match (earlier, next) {
        (KeyDown(one), KeyUp(other)) => one == other || other == scene::Key::Shift,
        (PointerDown(one, _), PointerMove(other, _) | PointerUp(other) | PointerCancel(other)) => {
            one == other
        }
        (PointerMove(one, _), PointerUp(other)) => one == other,
        (PointerUp(_) | PointerCancel(_), PointerDown(..)) | (Wheel(_), Wheel(_)) => true,
        _ => is_press(earlier) && is_press(next),
    }
}

#[cfg(test)]
mod tests {
    use super::Event::*;
    use super::*;
    use scene::Key;

    fn ticks(events: &[Event]) -> Vec<Vec<Event>> {
        let mut queue = Queue::default();
        events.iter().for_each(|&event| queue.push(event));
        std::iter::repeat_with(|| queue.take(1))
            .take_while(|tick| !tick.is_empty())
            .collect()
    }

    #[test]
    fn two_taps_in_one_frame_are_two_presses() {
        let down = KeyDown(Key::Left);
        let up = KeyUp(Key::Left);
        assert_eq!(
            ticks(&[down, up, down, up]),
            [vec![down], vec![up, down], vec![up]]
        );
    }

    #[test]
    fn a_slow_frame_begins_with_its_releases_and_ends_with_its_presses() {
        let up = KeyUp(Key::Left);
        let down = KeyDown(Key::Right);
        let mut queue = Queue::default();
        queue.push(up);
        queue.push(down);
        assert_eq!(
            [3, 2, 1].map(|left| queue.take(left)),
            [vec![up], vec![], vec![down]]
        );
    }

    #[test]
    fn two_keys_in_one_frame_keep_their_order() {
        let space = KeyDown(Key::Space);
        let left = KeyDown(Key::Left);
        assert_eq!(ticks(&[space, left]), [[space], [left]]);
    }

    #[test]
    fn a_flick_in_one_frame_is_a_press_a_move_and_a_release() {
        let down = PointerDown(0, [0.0, 0.0]);
        let up = PointerUp(0);
        let near = PointerMove(0, [1.0, 0.0]);
        let far = PointerMove(0, [1.0, 1.0]);
        assert_eq!(ticks(&[down, near, far, up]), [[down], [far], [up]]);
    }
}
