//! The window and its loop: listen, tick, draw.

mod comfort;
mod hands;
mod view;

use ::scene::{Event, Key};
use comfort::Comfort;
use files::Output;
use hands::Hands;
use macroquad::prelude::*;
use view::View;

use crate::draw::{CALM, SCALE};
use crate::options::Options;
use crate::player::Player;
use crate::record::{Recorder, is_recording};
use crate::session::Session;
use crate::sound::Speaker;
use crate::time::Clock;
use crate::{fail, platform, report};

/// With no vsync to hold it back, the loop would take a whole core. This leaves 144 Hz alone.
const SHORTEST_FRAME: f64 = 1.0 / 145.0;
/// A player who is hammering Space must not close a message before seeing it.
const TICKS_DEAF_TO_SPACE: u32 = 20;

pub(crate) fn open(title: String, options: Options, session: Session, player: Option<Player>) {
    let claim = |path: &Option<std::path::PathBuf>, flag, is_ours| {
        let output = Output::claim(path.as_ref()?, flag, is_ours);
        Some(output.unwrap_or_else(|why| fail(why)))
    };
    let record = claim(&options.record, "--record", is_recording);
    let screenshot = claim(&options.screenshot, "--screenshot", platform::is_screenshot);
    let usual = if options.screenshot.is_some() {
        session.size
    } else {
        view::opening_size(session.size)
    };
    let size = options.size.unwrap_or(usual);
    let conf = Conf {
        window_title: title,
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: options.screenshot.is_none(),
        sample_count: 4,
        ..Conf::default()
    };
    crate::draw::start_reading_font();
    platform::expect_window(session.size);
    macroquad::Window::from_config(conf, async move {
        platform::window_opened();
        // X11 alone takes the size in real pixels, which on a dense screen is too small.
        let as_asked = options.size.is_some() || options.screenshot.is_some();
        if cfg!(target_os = "linux") && screen_dpi_scale() > 1.0 && !as_asked {
            request_new_screen_size(size.x, size.y);
        }
        let mut window = Window::new(&options, record, session, player);
        match &screenshot {
            Some(output) => window.take_screenshot(output).await,
            None => window.play(options.timings).await,
        }
        window.session.finish();
    });
}

struct Window {
    session: Session,
    /// The scene that has the controls, until it ends.
    player: Option<Player>,
    hands: Hands,
    comfort: Comfort,
    speaker: Speaker,
    ticks_with_message: u32,
}

impl Window {
    fn new(
        options: &Options,
        record: Option<Output>,
        mut session: Session,
        player: Option<Player>,
    ) -> Window {
        if let Some(output) = &record {
            let mut how = platform::program_name();
            if let Some(file) = &options.file {
                how += &format!(", with {}", file.display());
            }
            session.record(Recorder::create(output, &how).unwrap_or_else(|why| fail(why)));
        }
        Window {
            hands: Hands::new(view_of(&session)),
            session,
            player,
            comfort: Comfort::new(options),
            speaker: Speaker::default(),
            ticks_with_message: 0,
        }
    }

    async fn play(&mut self, print_timings: bool) {
        prevent_quit();
        let mut clock = Clock::new();
        let mut last_frame = get_time();
        while !is_quit_requested() && !self.hands.wants_to_quit {
            let now = get_time();
            let due = clock.ticks_for((now - last_frame) as f32 * self.comfort.speed());
            last_frame = now;

            // A scene's clicks are meant for the layout that the scene chose.
            if self.player.is_none() {
                self.session.turn(screen_height() > screen_width());
            }
            for key in self.hands.listen(view_of(&self.session)) {
                self.comfort.press(key);
            }
            for ticks_left in (1..=self.comfort.allow(due)).rev() {
                self.tick(ticks_left);
            }
            for sound in self.session.kit.sounds.drain(..) {
                if !self.comfort.mute {
                    self.speaker.play(sound);
                }
            }
            if platform::wants_state() {
                report::show(self.session.state());
            }
            self.draw();
            let work = get_time() - now;

            next_frame().await;
            if print_timings {
                platform::print(&format!("{:.0}\n", work * 1e6));
            }
            platform::sleep((now + SHORTEST_FRAME - get_time()).clamp(0.0, SHORTEST_FRAME));
        }
    }

    async fn take_screenshot(&mut self, output: &Output) {
        if let Some(mut player) = self.player.take() {
            player
                .play_all(&mut self.session, &mut report::show)
                .unwrap_or_else(|problem| report::refuse(player.name(), problem));
        }
        self.session.kit.shake_offset = Vec2::ZERO;
        // A new window can take a frame to reach its size.
        self.draw();
        next_frame().await;
        self.draw();
        platform::save_screenshot(output, &get_screen_data()).unwrap_or_else(|why| fail(why));
    }

    fn tick(&mut self, ticks_left: u32) {
        let events = self.hands.events_for_tick(ticks_left);
        if let Some(player) = &mut self.player {
            if player
                .advance(&mut self.session, &mut report::show)
                .unwrap_or_else(|problem| report::refuse(player.name(), problem))
            {
                return;
            }
            self.player = None;
            platform::scene_ended();
            for release in self.session.kit.input.releases() {
                self.session.send(release);
            }
        }

        self.ticks_with_message = match self.session.game.message() {
            Some(_) => self.ticks_with_message.saturating_add(1),
            None => 0,
        };
        let deaf = (1..=TICKS_DEAF_TO_SPACE).contains(&self.ticks_with_message);
        for event in events {
            if !(deaf && event == Event::KeyDown(Key::Space)) {
                self.session.send(event);
            }
        }
        self.session.tick();
    }

    fn draw(&mut self) {
        let (view, size) = (view_of(&self.session), self.session.size);
        SCALE.set(view.scale());
        CALM.set(self.comfort.calm);

        let shake = if self.comfort.calm {
            Vec2::ZERO
        } else {
            self.session.kit.shake_offset
        };
        set_camera(&view.camera(shake));
        self.session.game.draw();

        // Each change of camera sends all that has been drawn to the graphics card.
        if shake != Vec2::ZERO {
            set_camera(&view.camera(Vec2::ZERO));
        }
        for button in self.session.game.buttons() {
            button.draw(self.session.kit.held(button.key), crate::draw::zoom(size));
        }
        if let Some(message) = self.session.message() {
            set_default_camera();
            draw_rectangle(
                0.0,
                0.0,
                screen_width(),
                screen_height(),
                BLACK.with_alpha(if message.low { 0.0 } else { 0.45 }),
            );
            set_camera(&view.camera(Vec2::ZERO));
            message.draw(size);
        }
        if self.comfort.show_state {
            comfort::draw_state(&self.session.state().to_string(), size);
        }
        self.comfort.draw(size);
    }
}

fn view_of(session: &Session) -> View {
    View::new(
        session.size,
        macroquad::miniquad::window::screen_size().into(),
    )
}
