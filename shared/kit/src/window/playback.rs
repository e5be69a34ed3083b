//! Playback controls: pause, single step, rewind and fast-forward.

use scene::{Event, Key, Problem, TICKS_A_SECOND};

use super::Window;
use super::keyboard::{Command, Meaning};

/// A key that is held for this many seconds begins to rewind or fast-forward.
const HOLD_DELAY: f32 = 0.3;
/// The speed, as a multiple of normal play, grows by one each second up to this.
const MAX_SPEED: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Playing,
    /// Until the player presses anything.
    Waiting,
    /// Until the key that pauses is pressed again.
    Paused,
}

#[derive(Default)]
pub(super) struct Playback {
    pub mode: Mode,
    /// Whatever the game takes to be held was held by someone else, or at another time.
    pub has_jumped: bool,
    /// The game has missed some of the player's input.
    has_missed_input: bool,
    /// For how many seconds the rewind or the forward key has been down.
    held_for: f32,
    /// The fraction of a tick that is carried over to the next frame.
    owed: f32,
}

impl Window {
    pub(super) fn run_commands(
        &mut self,
        commands: &[Command],
        seconds: f32,
    ) -> Result<(), Problem> {
        if self.overlay.help && self.devices.queue.take_back(Event::KeyDown(Key::Escape)) {
            self.run_command(Command::Help)?;
        }
        for &command in commands {
            self.run_command(command)?;
        }
        // A step back replays the game, so a run of them is made as one.
        let steps = |wanted| commands.iter().filter(|&&it| it == wanted).count() as u32;
        self.scrub(steps(Command::Back), steps(Command::Forward), seconds)?;

        if self.playback.mode == Mode::Waiting {
            // A player who was hammering keys when the game panicked must get to read why.
            if self.devices.queue.has_a_press() && !self.overlay.help && !self.is_at_failure() {
                self.playback.mode = Mode::Playing;
            } else {
                self.wait();
            }
        }
        Ok(())
    }

    fn run_command(&mut self, command: Command) -> Result<(), Problem> {
        self.overlay.press(command);
        match (command, self.playback.mode) {
            (Command::Help, _) if !self.overlay.help => self.forget_input(),
            (Command::Pause, Mode::Playing) => self.playback.mode = Mode::Paused,
            (Command::Pause, _) => {
                self.playback.mode = Mode::Playing;
                self.forget_input();
            }
            (Command::OneTick, _) => {
                self.playback.mode = Mode::Paused;
                self.step_forward()?;
            }
            (Command::Back | Command::Forward, Mode::Playing) => {
                self.playback.mode = Mode::Waiting;
                self.forget_input();
            }
            _ => {}
        }
        Ok(())
    }

    fn scrub(&mut self, back: u32, forward: u32, seconds: f32) -> Result<(), Problem> {
        let holds = |command| self.devices.holds(Meaning::Window(command));
        let holds_back = holds(Command::Back);
        let holds_forward = holds(Command::Forward);
        let playback = &mut self.playback;
        if holds_back == holds_forward || back + forward > 0 {
            playback.held_for = 0.0;
            playback.owed = 0.0;
        } else {
            let seconds = seconds.clamp(0.0, 1.0);
            playback.held_for += seconds;
            let running_for = (playback.held_for - HOLD_DELAY).max(0.0);
            let speed = (1.0 + running_for).min(MAX_SPEED) * TICKS_A_SECOND as f32;
            playback.owed += seconds.min(running_for) * speed;
        }
        let run = playback.owed as u32;
        playback.owed -= run as f32;

        let back = back + if holds_back { run } else { 0 };
        if holds_back && run > 0 && self.playback.mode != Mode::Paused {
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
        if self.devices.queue.has_a_press() || self.is_live() || self.player.is_some() {
            self.tick(1)
        } else {
            self.go_to(self.timeline.tick() + 1)
        }
    }

    /// Goes to a tick that has been played, though never into a panic.
    pub(super) fn go_to(&mut self, tick: u32) -> Result<(), Problem> {
        let tick = tick.min(self.last_good_tick());
        if tick != self.timeline.tick() {
            self.playback.has_jumped = true;
            self.timeline.seek(tick)?;
            if self.is_at_failure() {
                self.timeline.record_all()
            } else {
                self.timeline.record_so_far()
            }
        }
        Ok(())
    }

    /// Will the picture stay as it is until there is some input?
    pub(super) fn is_still(&self) -> bool {
        let holds = |command| self.devices.holds(Meaning::Window(command));
        if holds(Command::Back) || holds(Command::Forward) {
            return false;
        }
        !self.is_playing() || self.is_live() && self.timeline.session.message().is_some()
    }

    pub(super) fn wait(&mut self) {
        self.playback.mode = Mode::Waiting;
        self.devices.queue.mark();
        self.forget_input();
    }

    /// Forgets what was pressed before the window's own key was.
    fn forget_input(&mut self) {
        self.devices.queue.forget_to_mark();
        self.playback.has_missed_input = true;
    }

    /// Lets go of whatever the game wrongly takes to be held.
    pub(super) fn stale_releases(&mut self) -> Vec<Event> {
        let has_jumped = std::mem::take(&mut self.playback.has_jumped);
        if !std::mem::take(&mut self.playback.has_missed_input) && !has_jumped {
            return Vec::new();
        }
        let mut releases = self.timeline.session.kit.input.releases();
        releases.retain(|&release| has_jumped || !self.devices.still_holds(release));
        releases
    }
}
