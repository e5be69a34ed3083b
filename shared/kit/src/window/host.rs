//! The link to the window's host: the program that started it with `--resume`, or a web page.

use std::io::BufRead;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use scene::protocol::Report;
use scene::{Action, Key, Problem, Setting};

use super::geometry::Geometry;
use super::{Mode, Window};
use crate::describe;
use crate::input::Extra;
use crate::options::Options;
use crate::platform::{self, Focus, ask, ask_text};
use crate::report;
use crate::save::{BEST, format};
use crate::session::Stage;

/// How long the window has to close by itself, once its standard input has.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);
/// The focus is given back if it comes within this many seconds of the first frame.
const FOCUS_SECONDS: f64 = 0.5;

pub(super) struct Host {
    /// What the scene being played or resumed is called.
    pub scene_name: String,
    pub geometry: Option<Geometry>,
    focus: Option<Focus>,
    first_frame: Option<f64>,
    /// The ticks that standard input asks for. It is cut off when that closes.
    requests: Option<Receiver<u32>>,
    has_gone: bool,
    must_report_ready: bool,
}

impl Host {
    pub fn new(options: &Options, is_resuming: bool) -> Host {
        let path = options.scene.as_ref().or(options.resume.as_ref());
        // A page has no files and no standard input.
        let resume_file = if cfg!(target_arch = "wasm32") {
            None
        } else {
            options.resume.as_deref()
        };
        Host {
            scene_name: path.map_or(String::new(), |path| path.display().to_string()),
            geometry: resume_file.map(Geometry::beside),
            focus: if is_resuming { Focus::current() } else { None },
            first_frame: None,
            requests: resume_file.map(|_| watch_standard_input()),
            has_gone: false,
            must_report_ready: true,
        }
    }

    pub fn has_gone(&self) -> bool {
        self.has_gone
    }

    fn wanted_tick(&mut self) -> Option<u32> {
        let Some(requests) = &self.requests else {
            return ask_text("wantsTick")?.parse().ok();
        };
        let request = requests.try_recv();
        self.has_gone = request == Err(TryRecvError::Disconnected);
        request.ok()
    }
}

/// A thread of its own does this, so that a tick that never ends cannot keep the program alive.
fn watch_standard_input() -> Receiver<u32> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        for line in std::io::stdin().lock().lines().map_while(Result::ok) {
            if let Some(Ok(tick)) = line.trim().strip_prefix("seek ").map(str::parse) {
                let _ = sender.send(tick);
            }
        }
        drop(sender);
        std::thread::sleep(EXIT_TIMEOUT);
        std::process::exit(0)
    });
    receiver
}

impl Window {
    /// Does what has been asked since the last frame.
    pub(super) fn serve_host(&mut self) -> Result<(), Problem> {
        if self.player.is_some() && ask("hurries", &[]).is_some() {
            self.skip_scene()?;
        }
        if let Some(tick) = self.host.wanted_tick() {
            self.host.must_report_ready = true;
            self.wait();
            self.go_to(tick)?;
        }
        if ask("wantsToPlay", &[]).is_some() {
            self.playback.mode = Mode::Playing;
        }
        if ask("wantsState", &[]).is_some() {
            report::show(self.timeline.session.state());
        }
        if ask("wantsScene", &[]).is_some() {
            let scene = if self.is_at_failure() {
                self.timeline.history.borrow().scene()
            } else {
                self.timeline.scene_so_far()
            };
            ask("sceneSoFar", &[&scene]);
        }
        self.merge_best_from_other_tab()
    }

    /// Another tab's best counts here too, or a lower score would be called a new one.
    fn merge_best_from_other_tab(&mut self) -> Result<(), Problem> {
        let is_live = self.is_live();
        let session = &mut self.timeline.session;
        if is_live
            && session.kit.saved.store.is_some()
            && let Some(Ok(saved)) = ask_text("savedElsewhere").map(|it| format::read(&it))
            && let Some(&best @ ..=1_000_000_000) = saved.get(BEST)
            && best > session.kit.best()
            && session.describe().names.contains(&BEST)
        {
            self.timeline
                .act(Action::Set(Setting::new(BEST, &best.to_string())))?;
        }
        Ok(())
    }

    pub(super) fn frame_shown(&mut self) {
        let now = macroquad::time::get_time();
        let host = &mut self.host;
        let is_late = now - *host.first_frame.get_or_insert(now) > FOCUS_SECONDS;
        if let Some(focus) = &host.focus
            && (is_late || focus.restore().is_some())
        {
            host.focus = None;
        }
        if let Some(geometry) = &mut host.geometry {
            geometry.save();
        }
        if std::mem::take(&mut host.must_report_ready) {
            report::send(Report::Ready(self.timeline.tick()));
        }
    }

    /// Tells a page where the game is, and which inputs it reads.
    pub(super) fn tell_page(&self) {
        if cfg!(target_arch = "wasm32") {
            let ticks = [self.timeline.tick(), self.last_good_tick()].map(|it| it.to_string());
            let word = |is_so, word| if is_so { word } else { "" };
            let kit = &self.timeline.session.kit;
            let words = [
                word(self.playback.mode != Mode::Playing, "paused"),
                word(self.is_still(), "still"),
                word(self.failure.is_some(), "failed"),
                word(kit.uses_key(Key::Tab), "tab"),
                word(kit.uses(Extra::Wheel), "wheel"),
            ];
            describe::report_inputs(kit);
            platform::ask("status", &[&ticks[0], &ticks[1], &words.join(" ")]);
        }
    }
}
