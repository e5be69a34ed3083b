//! The log of a game's actions, from which any tick of it can be replayed.

use std::fmt::Write;

use scene::{Action, Event, Problem, Reader};

use crate::save::BEST;
use crate::session::UPRIGHT;

/// Something that was done after this many ticks. It is never a tick or a `show`.
pub(crate) type Entry = (u32, Compact);

/// An action in little room. Nearly all are input, and one line of a scene may have millions.
pub(crate) enum Compact {
    Input(Event),
    Other(Box<Action>),
}

impl Compact {
    pub fn new(action: Action) -> Compact {
        match action {
            Action::Send(event) => Compact::Input(event),
            other => Compact::Other(Box::new(other)),
        }
    }

    pub fn action(&self) -> Action {
        match self {
            Compact::Input(event) => Action::Send(*event),
            Compact::Other(action) => Action::clone(action),
        }
    }
}

/// It grows with what the player does, and not with time.
#[derive(Default)]
pub(crate) struct History {
    pub entries: Vec<Entry>,
    pub last_tick: u32,
}

impl History {
    pub fn add(&mut self, action: Action) {
        match action {
            Action::Ticks(ticks) => self.last_tick = (self.last_tick + ticks).min(u32::MAX / 2),
            Action::Show(_) => {}
            action => self.entries.push((self.last_tick, Compact::new(action))),
        }
    }

    /// Adds a scene, as far as it can be read.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Problem> {
        while let Some(actions) = reader.actions()? {
            for action in actions {
                self.add(action);
            }
        }
        Ok(())
    }

    /// One entry's tick and action.
    pub fn get(&self, index: usize) -> (u32, Action) {
        let (at, compact) = &self.entries[index];
        (*at, compact.action())
    }

    /// How many entries are done by a tick. Input belongs to the tick that follows it.
    pub fn done_by(&self, tick: u32) -> usize {
        let is_done = |(at, action): &Entry| {
            *at < tick || *at == tick && !matches!(action, Compact::Input(_))
        };
        self.entries
            .iter()
            .rposition(is_done)
            .map_or(0, |last| last + 1)
    }

    /// Did it begin as a player's game does, with no board or score set by a scene?
    pub fn is_a_players_game(&self) -> bool {
        let mut was_welcomed = false;
        for (_, compact) in &self.entries {
            match compact.action() {
                Action::Welcome => was_welcomed = true,
                // The window sets these two by itself.
                Action::Set(setting) if ![UPRIGHT, BEST].contains(&&*setting.name) => return false,
                _ => {}
            }
        }
        was_welcomed
    }

    /// All of it, as a scene.
    pub fn scene(&self) -> String {
        lines(&self.entries, 0, self.last_tick)
    }
}

/// The lines of a scene that do these entries, and lead from one tick to another.
pub(crate) fn lines(entries: &[Entry], mut from: u32, to: u32) -> String {
    let mut text = String::new();
    let entries = entries.iter().map(|(at, action)| (*at, Some(action)));
    for (at, action) in entries.chain([(to, None)]) {
        if at > from {
            let _ = write!(text, "{}", Action::Ticks(at - from));
            from = at;
        }
        if let Some(action) = action {
            text += &action.action().to_string();
        }
    }
    text
}

#[test]
fn time_takes_no_room_and_is_written_back() {
    let mut history = History::default();
    let scene = "seed 3\nwait 3600\npress a\nshow\nscore 5\nkey_down b\nticks 2";
    history.read(&mut Reader::of_text(scene.into())).unwrap();
    assert_eq!((history.entries.len(), history.last_tick), (5, 216_004));
    assert_eq!(
        [0, 216_000, 216_002].map(|tick| history.done_by(tick)),
        [1, 1, 4]
    );
    assert_eq!(
        history.scene(),
        "seed 3\nticks 216000\nkey_down a\nticks 1\nkey_up a\nticks 1\n\
         score 5\nkey_down b\nticks 2\n"
    );
}

#[test]
fn a_resumed_scene_has_the_same_limit_on_game_time_as_any_other() {
    let mut history = History::default();
    let scene = format!("press a\ntype {}", "a".repeat(8_000_000));
    let problem = history.read(&mut Reader::of_text(scene)).unwrap_err();
    assert!(problem.line == 2 && problem.cause.contains("24 hours"));
    assert_eq!((history.entries.len(), history.last_tick), (2, 2));
}

#[test]
fn only_a_welcomed_game_that_no_scene_has_changed_is_a_players() {
    for (scene, expected) in [
        ("seed 3\nwelcome\nupright yes\npress a\nbest 9", true),
        ("seed 3\npress a", false),
        ("seed 3\nwelcome\nscore 9000", false),
    ] {
        let mut history = History::default();
        history.read(&mut Reader::of_text(scene.into())).unwrap();
        assert_eq!(history.is_a_players_game(), expected, "{scene}");
    }
}
