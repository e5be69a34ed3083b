//! A game with its history. To go back, it starts a new game and plays the same inputs again.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use scene::{Action, Problem};

use crate::history::{self, History};
use crate::platform::Silence;
use crate::record::Recorder;
use crate::session::{Session, Stage};

pub(crate) struct Timeline {
    pub session: Session,
    /// Shared with the report of a panic, which in a page is the last thing to run.
    pub history: Rc<RefCell<History>>,
    /// How many entries the session has had.
    done: usize,
    /// Where play began after an opening message or menu: the entries done, and the tick.
    began: Option<(usize, u32)>,
    pub recorders: Vec<Recorder>,
    /// The ticks up to this one came from a file, and were replayed with their output silenced.
    loaded_ticks: u32,
    /// Those of the loaded ticks that have since been stepped through, and so have printed.
    printed_ticks: BTreeSet<u32>,
}

impl Timeline {
    pub fn new(session: Session) -> Timeline {
        Timeline {
            session,
            history: Rc::default(),
            done: 0,
            began: None,
            recorders: Vec::new(),
            loaded_ticks: 0,
            printed_ticks: BTreeSet::new(),
        }
    }

    /// Takes a history that this program has not played.
    pub fn load(&mut self, history: History) {
        self.loaded_ticks = history.last_tick;
        self.history.replace(history);
    }

    pub fn tick(&self) -> u32 {
        self.session.ticks
    }

    pub fn last_tick(&self) -> u32 {
        self.history.borrow().last_tick
    }

    pub fn has_a_game(&self) -> bool {
        self.done > 0
    }

    pub fn is_in_the_past(&self) -> bool {
        self.tick() < self.last_tick()
    }

    /// Goes to a tick of the history, with no sound. A single tick forward prints what it prints,
    /// if it has not done so before.
    pub fn seek(&mut self, tick: u32) -> Result<(), Problem> {
        let tick = tick.min(self.last_tick());
        if tick < self.tick() {
            self.start_again();
        }
        let is_loaded_step = tick == self.tick() + 1 && tick <= self.loaded_ticks;
        if is_loaded_step && self.printed_ticks.insert(tick) {
            return self.run_to(tick);
        }
        let _silence = Silence::new();
        self.run_to(tick)
    }

    /// Throws the game away, but not the means to save.
    pub fn start_again(&mut self) {
        let store = self.session.kit.saved.store.take();
        self.session = self.session.blank();
        self.session.kit.saved.store = store;
        self.done = 0;
        self.began = None;
    }

    /// Plays the history on as far as a tick, with no sound.
    pub fn run_to(&mut self, tick: u32) -> Result<(), Problem> {
        self.session.kit.saved.is_replaying = true;
        let due = self.history.borrow().done_by(tick);
        while self.done < due {
            let (at, action) = self.history.borrow().get(self.done);
            self.tick_until(at);
            self.apply(action)?;
        }
        self.tick_until(tick);
        self.session.kit.sounds.clear();
        Ok(())
    }

    fn tick_until(&mut self, tick: u32) {
        while self.session.ticks < tick {
            self.session.tick();
            self.notice_beginning();
        }
        self.session.kit.sounds.clear();
    }

    fn apply(&mut self, action: Action) -> Result<(), Problem> {
        if !matches!(action, Action::Ticks(_)) {
            self.done += 1;
        }
        self.session.act(action)?;
        self.notice_beginning();
        Ok(())
    }

    fn notice_beginning(&mut self) {
        if self.began.is_none() && self.session.first_lines.is_some() {
            self.began = Some((self.done, self.session.ticks));
        }
    }

    /// A scene that plays to this very moment.
    pub fn scene_so_far(&self) -> String {
        history::lines(&self.history.borrow().entries[..self.done], 0, self.tick())
    }

    /// Makes each recording end at this moment.
    pub fn record_so_far(&mut self) {
        self.record(self.done, self.tick());
    }

    /// Makes each recording hold the whole history.
    pub fn record_all(&mut self) {
        let length = self.history.borrow().entries.len();
        self.record(length, self.last_tick());
    }

    fn record(&mut self, done: usize, tick: u32) {
        let entries = &self.history.borrow().entries[..done];
        let began = self.began.zip(self.session.first_lines.as_deref());
        for recorder in &mut self.recorders {
            match began {
                _ if !recorder.begins_with_play => recorder.follow("", entries, 0, tick),
                Some(((first, from), lines)) => {
                    recorder.follow(lines, &entries[first..], from, tick)
                }
                None => recorder.follow("", &[], 0, 0),
            }
        }
    }

    /// Ends the recordings, each with the last state, and waits for saved data to be written.
    pub fn finish(&mut self, state: Option<String>) {
        for recorder in self.recorders.drain(..) {
            recorder.finish(state.as_deref());
        }
        self.session.kit.saved.store = None;
    }
}

impl Stage for Timeline {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Does something new. What used to come after this moment is forgotten.
    fn act(&mut self, action: Action) -> Result<(), Problem> {
        if self.history.borrow().entries.len() > self.done {
            self.record_so_far();
        }
        let mut history = self.history.borrow_mut();
        history.entries.truncate(self.done);
        history.last_tick = self.session.ticks;
        self.loaded_ticks = self.loaded_ticks.min(history.last_tick);
        history.add(action.clone());
        drop(history);
        // It is written down first, since the game may never come back from it.
        self.record_all();
        self.session.kit.saved.is_replaying = false;
        let had_begun = self.began.is_some();
        self.apply(action)?;
        if had_begun != self.began.is_some() {
            self.record_all();
        }
        Ok(())
    }
}
