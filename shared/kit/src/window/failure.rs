//! Recovery from a panic or a refused scene: the window stays open at the last good tick.

use scene::Problem;
use scene::protocol::{Panic, Report};

use super::Window;
use crate::platform::{self, Silence};
use crate::{panics, report};

pub(super) enum Cause {
    Panic(Panic),
    /// The game has changed, and no longer takes a line of the scene that it is resuming.
    Refusal(Problem),
}

pub(super) struct Failure {
    pub cause: Cause,
    /// The last tick that can be played and drawn.
    pub good_tick: u32,
}

impl Failure {
    /// In a page a panic ends the program, so the page starts another and tells it.
    pub fn from_page() -> Option<Failure> {
        let text = platform::ask_text("lastPanic")?;
        let mut parts = text.splitn(5, '\n');
        let mut number = || parts.next()?.parse().ok();
        let good_tick = number()?;
        let tick = number()?;
        let line = number()?;
        let file = parts.next()?.to_string();
        let message = parts.next()?.to_string();
        let cause = Cause::Panic(Panic {
            message,
            file,
            line,
            tick,
        });
        Some(Failure { cause, good_tick })
    }

    pub fn exit_status(&self) -> i32 {
        match self.cause {
            Cause::Panic(_) => 101,
            Cause::Refusal(_) => 1,
        }
    }
}

impl Window {
    /// Does some work that runs the game's code, and recovers if that goes wrong.
    pub(super) fn guard(&mut self, work: impl FnOnce(&mut Window) -> Result<(), Problem>) {
        let cause = match panics::catch(|| work(self)) {
            Ok(Ok(())) => return,
            Ok(Err(problem)) => Cause::Refusal(problem),
            Err(panic) => Cause::Panic(panic),
        };
        self.report(&cause);
        self.hand_over();
        self.wait();
        // It may be the game's `fields` that panics.
        self.overlay.show_state = false;
        self.playback.has_jumped = true;
        let good_tick = self.find_good_tick();
        self.failure = Some(Failure { cause, good_tick });
    }

    pub(super) fn last_good_tick(&self) -> u32 {
        let failure = self.failure.as_ref();
        failure.map_or(self.timeline.last_tick(), |failure| failure.good_tick)
    }

    pub(super) fn is_at_failure(&self) -> bool {
        self.failure.is_some() && self.timeline.tick() == self.last_good_tick()
    }

    /// Goes back in doubling strides until a tick can be played, and then halves the gap.
    fn find_good_tick(&mut self) -> u32 {
        let _silence = Silence::new();
        let mut bad = self.timeline.tick();
        let mut stride = 1;
        let mut good = loop {
            if bad == 0 {
                // Not even a new game works, so there is none to draw.
                self.timeline.start_again();
                return 0;
            }
            let tick = bad.saturating_sub(stride);
            if self.can_play_to(tick) {
                break tick;
            }
            bad = tick;
            stride *= 2;
        };
        while bad - good > 1 {
            let tick = good.midpoint(bad);
            if self.can_play_to(tick) {
                good = tick;
            } else {
                bad = tick;
            }
        }
        if self.timeline.tick() != good {
            self.can_play_to(good);
        }
        good
    }

    fn can_play_to(&mut self, tick: u32) -> bool {
        let played = panics::catch(|| {
            self.timeline.start_again();
            self.timeline.run_to(tick).map(|()| self.draw_game())
        });
        matches!(played, Ok(Ok(())))
    }

    fn report(&self, cause: &Cause) {
        let panic = match cause {
            Cause::Panic(panic) => panic,
            Cause::Refusal(problem) => {
                if !report::send(Report::Refused(problem.clone())) {
                    platform::warn(&problem.in_scene(&self.host.scene_name));
                }
                return;
            }
        };
        // A program that listens has the scene already, in the file that it resumes from.
        if report::send(Report::Panicked(panic.clone())) {
            return;
        }
        let program = platform::program_name();
        let seed = self.timeline.session.seed;
        let scene = self.timeline.history.borrow().scene();
        let scene = format!("// {program} panics in tick {}.\n{scene}", panic.tick);
        match platform::save_panic_scene(&format!("{program}-{seed}.scene"), &scene) {
            Ok(path) => platform::eprint_line(&format!(
                "\nThat was in tick {}. The window stays open: hold the comma key to rewind.\n\
                 The game is saved as a scene. To come back to this moment:\n    {}",
                panic.tick,
                platform::command_to_skip(&path),
            )),
            Err(why) => platform::warn(&format!("the scene of this panic is not saved: {why}")),
        }
    }
}
