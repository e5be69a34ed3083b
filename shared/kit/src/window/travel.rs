//! Pausing, rewinding, stepping, and playing on.

use scene::{Event, Key, Problem, TICKS_A_SECOND};

use super::Window;
use super::keyboard::{Command, Meaning};

/// A key that is held for this many seconds begins to run through time.
const HOLD_DELAY: f32 = 0.3;
/// It runs one time faster for each second that it is held, up to this.
const FASTEST: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Pace {
    #[default]
    Playing,
    /// Until the player presses anything.
    Waiting,
    /// Until the key that pauses is pressed again.
    Paused,
}

#[derive(Default)]
pub(super) struct Travel {
    pub pace: Pace,
    /// Whatever the game takes to be held was held by someone else, or at another time.
    pub has_jumped: bool,
    /// The game has missed some of what the player's hands did.
    has_missed_input: bool,
    /// For how many seconds a key that travels has been down.
    held_for: f32,
    /// The part of a tick that it has earned and not yet travelled.
    owed: f32,
}

impl Window {
    pub(super) fn obey(&mut self, commands: &[Command], seconds: f32) -> Result<(), Problem> {
        if self.comfort.help && self.hands.queue.take_back(Event::KeyDown(Key::Escape)) {
            self.obey_one(Command::Help)?;
        }
        for &command in commands {
            self.obey_one(command)?;
        }
        // A step back replays the game, so a run of them is made as one.
        let steps = |wanted| commands.iter().filter(|&&it| it == wanted).count() as u32;
        self.run_through_time(steps(Command::Back), steps(Command::Forward), seconds)?;

        if self.travel.pace == Pace::Waiting {
            // A player who was hammering keys when the game panicked must get to read why.
            if self.hands.queue.has_a_press() && !self.comfort.help && !self.is_at_trouble() {
                self.travel.pace = Pace::Playing;
            } else {
                self.wait();
            }
        }
        Ok(())
    }

    fn obey_one(&mut self, command: Command) -> Result<(), Problem> {
        self.comfort.press(command);
        match (command, self.travel.pace) {
            (Command::Help, _) if !self.comfort.help => self.forget_input(),
            (Command::Pause, Pace::Playing) => self.travel.pace = Pace::Paused,
            (Command::Pause, _) => {
                self.travel.pace = Pace::Playing;
                self.forget_input();
            }
            (Command::OneTick, _) => {
                self.travel.pace = Pace::Paused;
                self.step_forward()?;
            }
            (Command::Back | Command::Forward, Pace::Playing) => {
                self.travel.pace = Pace::Waiting;
                self.forget_input();
            }
            _ => {}
        }
        Ok(())
    }

    fn run_through_time(&mut self, back: u32, forward: u32, seconds: f32) -> Result<(), Problem> {
        let holds = |command| self.hands.holds(Meaning::Window(command));
        let (holds_back, holds_forward) = (holds(Command::Back), holds(Command::Forward));
        let travel = &mut self.travel;
        if holds_back == holds_forward || back + forward > 0 {
            (travel.held_for, travel.owed) = (0.0, 0.0);
        } else {
            let seconds = seconds.clamp(0.0, 1.0);
            travel.held_for += seconds;
            let running_for = (travel.held_for - HOLD_DELAY).max(0.0);
            let speed = (1.0 + running_for).min(FASTEST) * TICKS_A_SECOND as f32;
            travel.owed += seconds.min(running_for) * speed;
        }
        let run = travel.owed as u32;
        travel.owed -= run as f32;

        let back = back + if holds_back { run } else { 0 };
        if holds_back && run > 0 && self.travel.pace != Pace::Paused {
            self.wait();
        }
        if back > 0 {
            self.go_to(self.timeline.tick().saturating_sub(back))?;
        }
        if holds_forward && run > 0 && self.timeline.is_in_the_past() {
            self.go_to(self.timeline.tick() + run)?;
        }
        (0..forward).try_for_each(|_| self.step_forward())
    }

    /// The tick that came next before, or a new one if there was none or a key is waiting for one.
    fn step_forward(&mut self) -> Result<(), Problem> {
        if self.hands.queue.has_a_press() || self.is_live() || self.player.is_some() {
            self.tick(1)
        } else {
            self.go_to(self.timeline.tick() + 1)
        }
    }

    /// Goes to a tick that has been played, though never into a panic.
    pub(super) fn go_to(&mut self, tick: u32) -> Result<(), Problem> {
        let tick = tick.min(self.last_good_tick());
        if tick != self.timeline.tick() {
            self.travel.has_jumped = true;
            self.timeline.seek(tick)?;
            match self.is_at_trouble() {
                true => self.timeline.record_all(),
                false => self.timeline.record_so_far(),
            }
        }
        Ok(())
    }

    pub(super) fn wait(&mut self) {
        self.travel.pace = Pace::Waiting;
        self.hands.queue.mark();
        self.forget_input();
    }

    /// Forgets what was pressed before the window's own key was.
    fn forget_input(&mut self) {
        self.hands.queue.forget_to_mark();
        self.travel.has_missed_input = true;
    }

    /// Lets go of whatever the game wrongly takes to be held.
    pub(super) fn stale_releases(&mut self) -> Vec<Event> {
        let has_jumped = std::mem::take(&mut self.travel.has_jumped);
        if !std::mem::take(&mut self.travel.has_missed_input) && !has_jumped {
            return Vec::new();
        }
        let mut releases = self.timeline.session.kit.input.releases();
        releases.retain(|&release| has_jumped || !self.hands.still_holds(release));
        releases
    }
}
