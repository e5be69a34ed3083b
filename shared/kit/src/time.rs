//! The fixed time step, and the clock that decides how many ticks each frame gets.

use scene::TICKS_A_SECOND;

/// The length of one tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;

/// How many ticks a timer of this many seconds lasts: it ends on the first tick at or after its
/// time. Counting whole ticks is exact, where adding up fractions of a second is not.
pub const fn ticks(seconds: f32) -> u32 {
    // An f32 cannot hold 0.1 exactly, and its excess must not cost a seventh tick.
    (seconds as f64 * TICKS_A_SECOND as f64 * (1.0 - 1e-6)).ceil() as u32
}

/// After a longer frame than this the game slows down, instead of jumping ahead unseen.
const MAX_TICKS_PER_FRAME: f32 = 15.0;

/// Turns the uneven lengths of frames into whole ticks.
pub(crate) struct Clock {
    /// Time that has passed and not been played, in ticks. Negative when play is a little ahead.
    owed: f32,
    /// The recent length of a frame, in ticks.
    usual: f32,
}

impl Clock {
    pub fn new() -> Clock {
        Clock {
            owed: 0.0,
            usual: 1.0,
        }
    }

    pub fn ticks_for(&mut self, frame_seconds: f32) -> u32 {
        let frame = (frame_seconds / TICK).clamp(0.0, MAX_TICKS_PER_FRAME);
        self.usual += (frame - self.usual) * 0.02;
        self.owed += frame;

        // On a 60 Hz screen each frame should get one tick, however its measured length wobbles,
        // and the slow drift between the two clocks is forgiven.
        let in_step = (self.usual - 1.0).abs() < 0.05;
        if in_step && (self.owed - 1.0).abs() < 0.9 {
            self.owed = (self.owed - 1.0) * 0.97;
            return 1;
        }
        let ticks = self.owed.round().max(0.0);
        self.owed -= ticks;
        ticks as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    #[test]
    fn a_timer_ends_on_the_first_tick_at_or_after_its_time() {
        let seconds = [0.0, 0.001, 0.08, 0.1, 0.2, 0.25, 0.27, 0.5, 1.0];
        assert_eq!(seconds.map(ticks), [0, 1, 5, 6, 12, 15, 17, 30, 60]);
    }

    #[test]
    fn a_jittery_60_hz_screen_gets_one_tick_a_frame() {
        let (mut dice, _) = crate::chance::dice_for(1);
        for hertz in [59.94, 60.0, 60.05] {
            let mut clock = Clock::new();
            let mut was_late = 0.0;
            for _ in 0..100_000 {
                let late: f32 = dice.random_range(-0.005..0.005);
                assert_eq!(clock.ticks_for(1.0 / hertz + late - was_late), 1);
                was_late = late;
            }
        }
    }

    #[test]
    fn other_screens_get_sixty_ticks_a_second() {
        for hertz in [10, 30, 50, 75, 120, 144, 240] {
            let mut clock = Clock::new();
            let total: u32 = (0..hertz * 100)
                .map(|_| clock.ticks_for(1.0 / hertz as f32))
                .sum();
            assert!(total.abs_diff(6000) <= 3, "{total} ticks at {hertz} Hz");
        }
    }

    #[test]
    fn a_frame_is_clamped_both_ways() {
        assert_eq!(Clock::new().ticks_for(-5.0), 0);
        assert_eq!(Clock::new().ticks_for(3600.0), 15);
    }
}
