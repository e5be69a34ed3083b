//! One running game. A window and a replay both drive it through these same few methods.

use std::rc::Rc;

use macroquad::math::Vec2;
use scene::{Event, MESSAGE, Problem, Setting, Shown};

use crate::fields::{Described, Fields};
use crate::game::Game;
use crate::input::Input;
use crate::record::Recorder;
use crate::save::{BEST, Saved};
use crate::{Kit, Message};

pub(crate) type Start = Rc<dyn Fn(&mut Kit) -> Box<dyn Game>>;

/// The scene line that picks a layout.
const UPRIGHT: &str = "upright";

pub(crate) struct Session {
    pub game: Box<dyn Game>,
    pub kit: Kit,
    /// The game's size in its own pixels.
    pub size: Vec2,
    /// Is the game in its upright layout?
    is_upright: bool,
    /// How many ticks have begun.
    pub ticks: u32,
    start: Start,
    seed: u64,
    opening: Option<Message>,
    recorder: Option<Recorder>,
}

impl Session {
    pub fn new(start: Start, size: Vec2, seed: u64, saved: Saved) -> Session {
        let mut kit = Kit::from_seed(seed);
        kit.saved = saved;
        let game = start(&mut kit);
        Session {
            game,
            kit,
            size,
            is_upright: false,
            ticks: 0,
            start,
            seed,
            opening: None,
            recorder: None,
        }
    }

    /// What a player gets and a scene does not: the opening message or menu.
    pub fn welcome(&mut self, opening: Option<Message>) {
        self.opening = opening;
        self.game.welcome(&mut self.kit);
    }

    pub fn message(&self) -> Option<Message> {
        self.opening.clone().or_else(|| self.game.message())
    }

    pub fn send(&mut self, event: Event) {
        let buttons = match event {
            Event::PointerDown(..) | Event::PointerMove(..) if self.message().is_none() => {
                self.game.buttons()
            }
            _ => Vec::new(),
        };
        self.kit.input.apply(event, &buttons);
        self.note(|recorder| recorder.event(event));
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        crate::report::TICK.store(self.ticks, std::sync::atomic::Ordering::Relaxed);
        self.note(Recorder::tick);
        match self.message() {
            None => self.game.tick(&mut self.kit),
            Some(message) if message.is_answered(&self.kit.input, self.size) => {
                if self.opening.take().is_none() {
                    self.game.close_message(&mut self.kit);
                }
            }
            Some(_) => {}
        }
        self.kit.end_tick();
        self.begin_recording();
    }

    /// Changes to the upright layout or the wide one. `false` if the game has only one.
    pub fn turn(&mut self, is_upright: bool) -> bool {
        let Some(size) = self.game.lay_out(is_upright) else {
            return false;
        };
        self.size = size;
        if self.is_upright != is_upright {
            self.is_upright = is_upright;
            let answer = if is_upright { "yes" } else { "no" };
            self.note(|recorder| recorder.lines(&format!("{UPRIGHT} {answer}\n")));
        }
        true
    }

    pub fn restart(&mut self, seed: u64) {
        self.kit.reseed(seed);
        self.game = (self.start)(&mut self.kit);
        self.turn(self.is_upright);
        self.note(|recorder| recorder.lines(&format!("seed {seed}\n")));
    }

    /// Sets the board or a field. `Ok(false)` if the game has nothing of that name.
    pub fn set(&mut self, setting: &Setting) -> Result<bool, Problem> {
        let mut fields = Fields::setting(setting);
        if setting.name == UPRIGHT && self.turn(self.is_upright) {
            let mut is_upright = false;
            fields.yes_no(UPRIGHT, &mut is_upright);
            fields.finish_setting()?;
            return Ok(self.turn(is_upright));
        }
        self.game.fields(&mut fields);
        let found = fields.finish_setting()?;
        // The next game reads its best from the kit, so the kit must hear of this one too.
        if setting.name == BEST
            && let Ok(best) = setting.value.parse()
        {
            self.kit.saved.numbers.insert(BEST.to_string(), best);
        }
        self.note(|recorder| recorder.lines(&setting.to_string()));
        Ok(found)
    }

    pub fn set_saved(&mut self, name: String, number: u32) {
        self.note(|recorder| recorder.saved(&name, number));
        self.kit.saved.numbers.insert(name, number);
    }

    pub fn describe(&mut self) -> Described {
        let mut fields = Fields::showing();
        self.game.fields(&mut fields);
        fields.finish_showing()
    }

    /// The board and each field, as `show` prints them, and then the message if there is one.
    pub fn state(&mut self) -> Shown {
        let mut shown = self.describe().shown;
        if let Some(message) = self.message() {
            shown
                .fields
                .push((MESSAGE.into(), message.heading().into()));
        }
        shown
    }

    pub fn record(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
        self.begin_recording();
    }

    /// Ends the recording, and waits for saved data to be written.
    pub fn finish(&mut self) {
        let state = self.state().to_string();
        self.note(|recorder| recorder.finish(&state));
        self.kit.saved.store = None;
    }

    fn note(&mut self, write: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = &mut self.recorder
            && recorder.begun
        {
            write(recorder);
        }
    }

    /// A recording begins when play does, since a scene has no opening message or menu.
    fn begin_recording(&mut self) {
        if self.opening.is_some() || self.recorder.as_ref().is_none_or(|recorder| recorder.begun) {
            return;
        }
        let Some(first_lines) = self.game.recording_start() else {
            return;
        };
        let has_best = self.describe().names.contains(&BEST);
        let Some(recorder) = &mut self.recorder else {
            return;
        };

        // A replay starts with nothing held, so the game that it repeats must too.
        self.kit.input = Input::default();
        recorder.begun = true;
        for (name, &number) in &self.kit.saved.numbers {
            if name != BEST || !has_best {
                recorder.saved(name, number);
            }
        }
        recorder.lines(&format!("seed {}\n", self.seed));
        if has_best {
            recorder.lines(&format!("{BEST} {}\n", self.kit.best()));
        }
        if self.is_upright {
            recorder.lines(&format!("{UPRIGHT} yes\n"));
        }
        for line in first_lines.lines() {
            recorder.lines(&format!("{line}\n"));
        }
    }
}
