//! When the game panics, the window stays, at the last tick that went well.

use scene::Problem;
use scene::protocol::{Panic, Report};

use super::Window;
use crate::platform::{self, Hush};
use crate::{panics, report};

pub(super) enum Cause {
    Panic(Panic),
    /// The game has changed, and no longer takes a line of the scene that it is resuming.
    Refusal(Problem),
}

pub(super) struct Trouble {
    pub cause: Cause,
    /// The last tick that can be played and drawn.
    pub good_tick: u32,
}

impl Trouble {
    /// In a page a panic ends the program, so the page starts another and tells it.
    pub fn from_page() -> Option<Trouble> {
        let told = platform::ask_text("lastPanic")?;
        let mut parts = told.splitn(5, '\n');
        let mut number = || parts.next()?.parse().ok();
        let (good_tick, tick, line) = (number()?, number()?, number()?);
        let (file, message) = (parts.next()?.to_string(), parts.next()?.to_string());
        let cause = Cause::Panic(Panic {
            message,
            file,
            line,
            tick,
        });
        Some(Trouble { cause, good_tick })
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
        self.comfort.show_state = false;
        self.travel.has_jumped = true;
        let good_tick = self.find_good_tick();
        self.trouble = Some(Trouble { cause, good_tick });
    }

    pub(super) fn last_good_tick(&self) -> u32 {
        let trouble = self.trouble.as_ref();
        trouble.map_or(self.timeline.last_tick(), |trouble| trouble.good_tick)
    }

    pub(super) fn is_at_trouble(&self) -> bool {
        self.trouble.is_some() && self.timeline.tick() == self.last_good_tick()
    }

    /// Goes back in doubling strides until a tick is sound, and then halves the gap.
    fn find_good_tick(&mut self) -> u32 {
        let _hush = Hush::new();
        let (mut bad, mut stride) = (self.timeline.tick(), 1);
        let mut good = loop {
            if bad == 0 {
                // Not even a new game is sound, so there is none to draw.
                self.timeline.start_again();
                return 0;
            }
            let tick = bad.saturating_sub(stride);
            if self.is_sound(tick) {
                break tick;
            }
            (bad, stride) = (tick, stride * 2);
        };
        while bad - good > 1 {
            let tick = good.midpoint(bad);
            *(if self.is_sound(tick) {
                &mut good
            } else {
                &mut bad
            }) = tick;
        }
        if self.timeline.tick() != good {
            self.is_sound(good);
        }
        good
    }

    fn is_sound(&mut self, tick: u32) -> bool {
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
                if !report::tell(Report::Refused(problem.clone())) {
                    platform::warn(&problem.in_scene(&self.host.scene_name));
                }
                return;
            }
        };
        // A program that listens has the scene already, in the file that it resumes from.
        if report::tell(Report::Panicked(panic.clone())) {
            return;
        }
        let (program, seed) = (platform::program_name(), self.timeline.session.seed);
        let scene = self.timeline.history.borrow().scene();
        let scene = format!("// {program} panics in tick {}.\n{scene}", panic.tick);
        match platform::keep_scene(&format!("{program}-{seed}.scene"), &scene) {
            Ok(path) => platform::say(&format!(
                "\nThat was in tick {}. The window stays open: hold the comma key to rewind.\n\
                 The game is saved as a scene. To come back to this moment:\n    {}",
                panic.tick,
                platform::command_to_skip(&path),
            )),
            Err(why) => platform::warn(&format!("the scene of this panic is not saved: {why}")),
        }
    }
}
