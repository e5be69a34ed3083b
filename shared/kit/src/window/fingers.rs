//! Turns touches into [`Event`]s: taps, drags, long presses and cancellations.

use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::TouchPhase;
use scene::Event;

use super::queue::Queue;

const MAX_FINGERS: usize = 10;
/// A finger that stays down for this long is a right click.
const LONG_PRESS_SECONDS: f64 = 0.4;
/// A finger that moves this many of the game's pixels is a drag, and not a long press.
const DRAG_THRESHOLD: f32 = 12.0;
/// However small a button is drawn, it takes touches in a square of this many CSS pixels.
const MIN_TARGET_SIZE: f32 = 44.0;

/// A touch that may yet be a tap, a drag or a long press.
#[derive(Clone, Copy)]
struct PendingTouch {
    finger: u32,
    at: Vec2,
    since: f64,
}

#[derive(Default)]
pub(super) struct Fingers {
    /// The system's name for each of our fingers 1 to 10.
    ids: [Option<u64>; MAX_FINGERS],
    pending: Option<PendingTouch>,
    /// Where the game's buttons are.
    pub buttons: Vec<Rect>,
    /// Has the game a use for a long press? Its buttons have none.
    pub has_long_press: bool,
}

impl Fingers {
    /// Moves a touch that has just missed a small button on to it. `pixel` is the size of a CSS
    /// pixel in the game's own pixels.
    pub fn aim(&self, at: Vec2, pixel: f32) -> Vec2 {
        let is_near = |button: &&Rect| {
            let size = button.size().max(Vec2::splat(MIN_TARGET_SIZE * pixel));
            (at - button.center()).abs().cmplt(size / 2.0).all()
        };
        match self.buttons.iter().find(is_near) {
            Some(button) if !self.is_on_a_button(at) => button.center().round(),
            _ => at,
        }
    }

    fn is_on_a_button(&self, at: Vec2) -> bool {
        self.buttons.iter().any(|button| button.contains(at))
    }

    pub fn touch(&mut self, phase: TouchPhase, id: u64, at: Vec2, now: f64, queue: &mut Queue) {
        let slot_of = |wanted| self.ids.iter().position(|&id| id == wanted);
        let free = slot_of(None).filter(|_| phase == TouchPhase::Started);
        let Some(slot) = slot_of(Some(id)).or(free) else {
            return;
        };
        let finger = slot as u32 + 1;
        let (event, is_down) = match phase {
            TouchPhase::Started => (Event::PointerDown(finger, at.into()), true),
            TouchPhase::Moved => (Event::PointerMove(finger, at.into()), true),
            TouchPhase::Ended => (Event::PointerUp(finger), false),
            TouchPhase::Cancelled => (Event::PointerCancel(finger), false),
        };
        self.ids[slot] = is_down.then_some(id);

        // The game must not take the start of a long press for a tap, so the press is held back.
        match (self.pending, phase) {
            (None, TouchPhase::Started) if self.has_long_press && !self.is_on_a_button(at) => {
                let since = now;
                self.pending = Some(PendingTouch { finger, at, since });
            }
            (Some(touch), TouchPhase::Cancelled) if touch.finger == finger => self.pending = None,
            (Some(touch), _) if touch.finger == finger => {
                if !is_down || touch.at.distance(at) >= DRAG_THRESHOLD {
                    self.pending = None;
                    queue.push(Event::PointerDown(finger, touch.at.into()));
                    queue.push(event);
                }
            }
            _ => queue.push(event),
        }
    }

    pub fn finish_long_press(&mut self, now: f64, queue: &mut Queue) {
        let is_long = |touch: &mut PendingTouch| now - touch.since >= LONG_PRESS_SECONDS;
        if let Some(PendingTouch { finger, at, .. }) = self.pending.take_if(is_long) {
            self.ids[finger as usize - 1] = None;
            queue.push(Event::RightClick(at.into()));
        }
    }

    pub fn cancel_all(&mut self, queue: &mut Queue) {
        for id in self.ids.into_iter().flatten() {
            self.touch(TouchPhase::Cancelled, id, Vec2::ZERO, 0.0, queue);
        }
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn a_cancelled_touch_that_was_held_back_is_no_tap() {
        let mut queue = Queue::default();
        let mut fingers = Fingers {
            has_long_press: true,
            ..Fingers::default()
        };
        for phase in [TouchPhase::Started, TouchPhase::Cancelled] {
            fingers.touch(phase, 7, vec2(5.0, 5.0), 0.0, &mut queue);
        }
        fingers.finish_long_press(1.0, &mut queue);
        assert_eq!(queue.take(1), []);
    }

    #[test]
    fn only_a_button_that_is_drawn_small_takes_a_near_miss() {
        let fingers = Fingers {
            buttons: vec![Rect::new(0.0, 0.0, 120.0, 60.0)],
            ..Fingers::default()
        };
        let below = vec2(10.0, 75.0);
        assert_eq!(fingers.aim(below, 2.5), vec2(60.0, 30.0));
        assert_eq!(fingers.aim(below, 1.0), below);
        assert_eq!(fingers.aim(vec2(10.0, 90.0), 2.5), vec2(10.0, 90.0));
    }
}
