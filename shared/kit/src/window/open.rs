//! Opens the window, starts its game (new, from a scene, or resumed), and closes it.

use std::path::PathBuf;

use ::scene::{Action, MAX_SCENE_MIB, Problem, Reader};
use files::Output;
use macroquad::prelude::*;

use super::geometry::Geometry;
use super::{Devices, Failure, Host, Mode, Overlay, Playback, View, Window, view};
use crate::history::{Compact, History};
use crate::options::Options;
use crate::player::Player;
use crate::record::{Recorder, is_recording};
use crate::save::{self, Saved};
use crate::session::{Session, Stage};
use crate::timeline::Timeline;
use crate::{fail, panics, platform, report};

pub(crate) enum Launch {
    /// A player's new game, from this seed.
    Fresh(u64, Saved),
    Scene(u64, Box<Player>),
    /// The game that `--resume` names, and the name of its saved data.
    Resumed(u64, String),
}

pub(crate) fn open(title: String, options: Options, session: Session, launch: Launch) {
    let claim = |path: &Option<PathBuf>, flag, is_ours| {
        // A page has no files, and asks for the scene when it wants it.
        if cfg!(target_arch = "wasm32") {
            return None;
        }
        let path = path.as_ref()?;
        Some(Output::claim(path, flag, is_ours).unwrap_or_else(|why| fail(why)))
    };
    let screenshot = claim(&options.screenshot, "--screenshot", platform::is_screenshot);
    let mut how = platform::program_name();
    if let Some(file) = &options.file {
        how += &format!(", with {}", file.display());
    }
    let is_fresh = matches!(launch, Launch::Fresh(..));
    let mut timeline = Timeline::new(session);
    for (path, flag, begins_with_play) in [
        (&options.record, "--record", is_fresh),
        (&options.resume, "--resume", false),
    ] {
        if let Some(output) = claim(path, flag, is_recording) {
            let recorder = Recorder::new(output, &how, begins_with_play);
            timeline.recorders.push(recorder);
        }
    }

    let host = Host::new(&options, matches!(launch, Launch::Resumed(..)));
    let game = timeline.session.size;
    let usual = if screenshot.is_some() {
        game
    } else {
        let size = view::opening_size(game);
        #[cfg(windows)]
        let size = platform::scaled_for_screen(size);
        size
    };
    let asked = host
        .geometry
        .as_ref()
        .and_then(Geometry::size)
        .or(options.size);
    let size = asked.unwrap_or(usual);
    let conf = Conf {
        window_title: title,
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: screenshot.is_none(),
        sample_count: 4,
        ..Conf::default()
    };
    crate::draw::start_reading_font();
    platform::expect_window(game);
    macroquad::Window::from_config(conf, async move {
        platform::window_opened();
        // An input method for Chinese, Japanese or Korean would keep the letter keys from the game.
        #[cfg(windows)]
        macroquad::miniquad::window::set_ime_enabled(false);
        // In a page, opening the window replaced our hook with one that goes only to the console.
        if cfg!(target_arch = "wasm32") {
            panics::install_hook();
            let history = timeline.history.clone();
            panics::SCENE.set(Some(Box::new(move || history.borrow().scene())));
        }
        // X11 takes the size in real pixels, and tells its scale only now.
        let as_asked = asked.is_some() || screenshot.is_some();
        if cfg!(target_os = "linux") && screen_dpi_scale() > 1.0 && !as_asked {
            request_new_screen_size(size.x, size.y);
        }
        if let Some(geometry) = &host.geometry {
            geometry.restore();
        }
        let mut window = Window {
            timeline,
            player: None,
            devices: Devices::new(View::of_window(game)),
            overlay: Overlay::new(&options),
            playback: Playback::default(),
            failure: None,
            host,
            speaker: Default::default(),
            debounce: Default::default(),
        };
        if let Some(output) = &screenshot {
            let played = window
                .begin(launch, &options)
                .and_then(|()| window.skip_scene());
            played.unwrap_or_else(|problem| report::refuse(&window.host.scene_name, problem));
            window.take_screenshot(output).await;
        } else {
            window.guard(|window| window.begin(launch, &options));
            window.play(options.timings).await;
        }
        window.close();
    });
}

impl Window {
    fn begin(&mut self, launch: Launch, options: &Options) -> Result<(), Problem> {
        match launch {
            Launch::Fresh(seed, saved) => {
                self.timeline.session.kit.saved.store = saved.store;
                for (name, number) in saved.numbers {
                    self.timeline.act(Action::Saved(name, number))?;
                }
                self.timeline.act(Action::Seed(seed))?;
                self.timeline.act(Action::Welcome)
            }
            Launch::Scene(seed, player) => {
                self.timeline.act(Action::Seed(seed))?;
                let player = self.player.insert(*player);
                player.set_up(&mut self.timeline, &mut report::show)?;
                if options.skip {
                    self.skip_scene()
                } else {
                    Ok(())
                }
            }
            Launch::Resumed(seed, name) => self.resume(seed, &name, options),
        }
    }

    /// Plays what is left of the scene at full speed, with no sound. Then the player takes over.
    pub(super) fn skip_scene(&mut self) -> Result<(), Problem> {
        if let Some(player) = &mut self.player {
            self.timeline.seek(u32::MAX)?;
            player.play_all(&mut self.timeline, &mut report::show)?;
        }
        self.hand_over();
        Ok(())
    }

    fn resume(&mut self, seed: u64, save_name: &str, options: &Options) -> Result<(), Problem> {
        let path = options.resume.clone().unwrap_or_default();
        let file = platform::read_file(&path, MAX_SCENE_MIB);
        let reader = file.and_then(|file| Reader::new(&file.name, &file.bytes));
        let mut history = History::default();
        let read = history.read(&mut reader.unwrap_or_else(|why| fail(why)));
        // A scene of ours begins with its saved numbers and its seed. Any other may have no seed.
        let mut actions = (0..history.entries.len()).map(|index| history.get(index));
        let first = actions.find(|entry| !matches!(entry.1, Action::Saved(..)));
        if !matches!(first, Some((0, Action::Seed(_)))) {
            let seed = Compact::new(Action::Seed(seed));
            history.entries.insert(0, (0, seed));
        }
        if history.is_a_players_game() {
            self.timeline.session.kit.saved.store = save::open(save_name).store;
        }
        self.timeline.load(history);
        self.playback.mode = Mode::Waiting;
        self.playback.has_jumped = true;
        if let Some(failure) = Failure::from_page() {
            let tick = failure.good_tick;
            self.failure = Some(failure);
            return self.timeline.seek(tick);
        }

        let played = panics::catch(|| {
            // In a page even a new game is resumed, and what `Game::new` prints must show.
            if cfg!(target_arch = "wasm32") {
                self.timeline.run_to(0)?;
            }
            let _silence = platform::Silence::new();
            self.timeline.run_to(self.timeline.last_tick())
        });
        played.unwrap_or_else(|panic| {
            // Play it again, this time with the output of the tick that panics.
            self.timeline.start_again();
            if panic.tick > 0 {
                self.timeline.seek(panic.tick - 1)?;
            }
            self.timeline.run_to(self.timeline.last_tick())
        })?;
        read
    }

    async fn take_screenshot(&mut self, output: &Output) {
        self.timeline.session.kit.shake_offset = Vec2::ZERO;
        // A new window can take a frame to reach its size.
        self.draw_game();
        next_frame().await;
        self.draw_game();
        platform::save_screenshot(output).unwrap_or_else(|why| fail(why));
    }

    fn close(mut self) {
        let state = match self.failure {
            None => panics::catch(|| self.timeline.session.state().to_string()).ok(),
            Some(_) => None,
        };
        self.timeline.finish(state);
        if let Some(failure) = &self.failure {
            std::process::exit(failure.exit_status());
        }
    }
}
