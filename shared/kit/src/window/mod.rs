//! The window and its main loop: poll input, tick, draw.

mod debounce;
mod devices;
mod failure;
mod fingers;
mod geometry;
mod host;
mod keyboard;
mod open;
mod overlay;
mod paint;
mod playback;
mod queue;
mod view;

use ::scene::{Action, Event, Problem, Setting};
use devices::Devices;
use failure::Failure;
use host::Host;
use macroquad::prelude::*;
pub(crate) use open::{Launch, open};
use overlay::Overlay;
use playback::{Mode, Playback};
use view::View;

use crate::input::Extra;
use crate::player::Player;
use crate::session::{Stage, UPRIGHT};
use crate::sound::Speaker;
use crate::time::Clock;
use crate::timeline::Timeline;
use crate::{platform, report};

/// With no vsync to hold it back, the loop would take a whole core. This leaves 144 Hz alone.
const MIN_FRAME_SECONDS: f64 = 1.0 / 145.0;
/// A game is told where the mouse is at most once in this many ticks, to keep its history short.
const TICKS_BETWEEN_HOVERS: u32 = 4;

struct Window {
    timeline: Timeline,
    /// The scene that has the controls, until it ends.
    player: Option<Player>,
    devices: Devices,
    overlay: Overlay,
    playback: Playback,
    /// What stopped the game, until the player plays on.
    failure: Option<Failure>,
    host: Host,
    speaker: Speaker,
    debounce: debounce::Debounce,
}

impl Window {
    async fn play(&mut self, print_timings: bool) {
        prevent_quit();
        let mut clock = Clock::new();
        let mut last_frame = get_time();
        while !is_quit_requested() && !self.devices.wants_to_quit && !self.host.has_gone() {
            let now = get_time();
            let seconds = (now - last_frame) as f32;
            let due = clock.ticks_for(seconds * self.overlay.speed());
            last_frame = now;

            self.guard(|window| {
                window.poll_input(seconds)?;
                // A frame's ticks stop with a scene, since a page holds the game where that ends.
                let is_in_scene = window.player.is_some();
                for ticks_left in (1..=due).rev() {
                    if window.is_playing() && window.player.is_some() == is_in_scene {
                        window.tick(ticks_left)?;
                    }
                }
                window.serve_host()
            });
            for sound in self.timeline.session.kit.sounds.drain(..) {
                if !self.overlay.mute {
                    self.speaker.play(sound);
                }
            }
            self.paint();
            let work = get_time() - now;

            next_frame().await;
            self.frame_shown();
            if print_timings {
                platform::print(&format!("{:.0}\n", work * 1e6));
            }
            platform::sleep((now + MIN_FRAME_SECONDS - get_time()).clamp(0.0, MIN_FRAME_SECONDS));
        }
    }

    fn poll_input(&mut self, seconds: f32) -> Result<(), Problem> {
        let commands = self.devices.poll_input(self.view());
        self.run_commands(&commands, seconds)?;
        if self.failure.is_some() {
            return Ok(());
        }
        let session = &self.timeline.session;
        let fingers = &mut self.devices.fingers;
        fingers.has_long_press = false;
        fingers.buttons.clear();
        if session.message().is_none() {
            fingers.has_long_press = session.kit.uses(Extra::RightClick);
            let buttons = session.game.buttons();
            fingers.buttons.extend(buttons.iter().map(|it| it.area));
        }
        self.turn_to_fit()
    }

    /// A scene's clicks are meant for the layout that the scene chose, and so are the past's.
    fn turn_to_fit(&mut self) -> Result<(), Problem> {
        let is_upright = screen_height() > screen_width();
        if self.is_live() && self.timeline.session.would_turn(is_upright) {
            let answer = if is_upright { "yes" } else { "no" };
            self.timeline
                .act(Action::Set(Setting::new(UPRIGHT, answer)))?;
        }
        Ok(())
    }

    fn is_playing(&self) -> bool {
        self.playback.mode == Mode::Playing && !self.overlay.help
    }

    /// Are the controls the player's, with nothing ahead to be lost?
    fn is_live(&self) -> bool {
        self.player.is_none() && self.failure.is_none() && !self.timeline.is_in_the_past()
    }

    fn tick(&mut self, ticks_left: u32) -> Result<(), Problem> {
        if let Some(player) = &mut self.player {
            if self.timeline.is_in_the_past() {
                self.go_to(self.timeline.tick() + 1)?;
            } else if !player.advance(&mut self.timeline, &mut report::show)? {
                self.hand_over();
                // A page stops here, so the picture must be the one that the next click will meet.
                return self.turn_to_fit();
            }
            self.devices.queue.take(ticks_left);
            return Ok(());
        }
        if !self.timeline.has_a_game() {
            self.wait();
            return Ok(());
        }
        self.failure = None;

        let mut events = self.devices.queue.take(ticks_left);
        let session = &self.timeline.session;
        self.debounce
            .filter(session.game.message().is_some(), &mut events);
        if session.kit.uses(Extra::Hover)
            && session.ticks.is_multiple_of(TICKS_BETWEEN_HOVERS)
            && let Some(at) = self.devices.hover.take()
        {
            events.push(Event::Hover(at));
        }
        for event in self.stale_releases().into_iter().chain(events) {
            self.timeline.act(Action::Send(event))?;
        }
        self.timeline.act(Action::Ticks(1))
    }

    fn hand_over(&mut self) {
        if self.player.take().is_some() {
            self.playback.has_jumped = true;
            platform::ask("sceneEnded", &[]);
        }
    }

    fn view(&self) -> View {
        View::of_window(self.timeline.session.size)
    }
}
