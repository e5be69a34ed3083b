//! Checks a scene, then plays it on a game.

use std::collections::VecDeque;

use scene::{
    Action, COMMANDS, Fault, MESSAGE, MOST_TICKS, Problem, Reader, SOUNDS, Setting, Shown,
};
use scene::{nearest, quote};

use crate::session::Session;

pub(crate) struct Player {
    reader: Reader,
    /// What is left of the line being played.
    actions: VecDeque<Action>,
    /// A scene with no `show` gets one at its end.
    owes_a_show: bool,
    /// The sounds since the last `show`. `None` if the scene never asks, so that they do not pile up.
    heard: Option<Vec<&'static str>>,
}

impl Player {
    pub fn new(reader: Reader) -> Player {
        Player {
            reader,
            actions: VecDeque::new(),
            owes_a_show: true,
            heard: None,
        }
    }

    /// What the scene is called in an error.
    pub fn name(&self) -> &str {
        &self.reader.name
    }

    /// Refuses a faulty scene before any of it is played, by trying its lines on a spare game.
    pub fn check(&mut self, spare: &mut Session) -> Result<(), Problem> {
        let mut showable = spare.describe().shown.names();
        showable.extend([MESSAGE.into(), SOUNDS.into()]);

        let mut ticks = 0;
        while let Some(actions) = self.reader.actions()? {
            let line = self.reader.line();
            for action in actions {
                match action {
                    Action::Set(setting) => set(spare, &setting)?,
                    Action::Ticks(more) => ticks += more,
                    Action::Show(names) => {
                        check_names(line, &names, &showable)?;
                        self.owes_a_show = false;
                        if names.iter().any(|name| name == SOUNDS) {
                            self.heard = Some(Vec::new());
                        }
                    }
                    Action::Seed(_) | Action::Saved(..) | Action::Send(_) => {}
                }
            }
            if ticks > MOST_TICKS {
                let cause = "by here the scene is over the limit of 24 hours of game time";
                return Err(Fault::Syntax.at(line, cause));
            }
        }
        self.reader.rewind();
        Ok(())
    }

    pub fn play_all(
        &mut self,
        session: &mut Session,
        show: &mut dyn FnMut(Shown),
    ) -> Result<(), Problem> {
        while self.advance(session, show)? {
            session.kit.sounds.clear();
        }
        Ok(())
    }

    /// Plays up to and including the next tick. `false` if the scene ended first.
    pub fn advance(
        &mut self,
        session: &mut Session,
        show: &mut dyn FnMut(Shown),
    ) -> Result<bool, Problem> {
        loop {
            if let Some(Action::Ticks(left @ 1..)) = self.actions.front_mut() {
                *left -= 1;
                let before = session.kit.sounds.len();
                session.tick();
                if let Some(heard) = &mut self.heard {
                    heard.extend(session.kit.sounds[before..].iter().map(|sound| sound.name));
                }
                return Ok(true);
            }
            match self.actions.pop_front() {
                Some(Action::Seed(seed)) => session.restart(seed),
                Some(Action::Set(setting)) => set(session, &setting)?,
                Some(Action::Saved(name, number)) => session.set_saved(name, number),
                Some(Action::Send(event)) => session.send(event),
                Some(Action::Show(names)) => show(self.shown(session, &names)),
                Some(Action::Ticks(_)) => {}
                None => match self.reader.actions()? {
                    Some(actions) => self.actions = actions.into(),
                    None if std::mem::take(&mut self.owes_a_show) => show(session.state()),
                    None => return Ok(false),
                },
            }
        }
    }

    fn shown(&mut self, session: &mut Session, names: &[String]) -> Shown {
        let mut state = session.state();
        let heard = self.heard.as_mut().map(std::mem::take).unwrap_or_default();
        if names.is_empty() {
            return state;
        }
        let heard = if heard.is_empty() {
            "-".into()
        } else {
            heard.join(" ")
        };
        state.fields.retain(|field| field.0 != SOUNDS);
        state.fields.push((SOUNDS.into(), heard));
        let named = |name| state.fields.iter().filter(move |field| &field.0 == name);
        let fields = names.iter().flat_map(named).cloned().collect();
        Shown { fields }
    }
}

fn set(session: &mut Session, setting: &Setting) -> Result<(), Problem> {
    if session.set(setting)? {
        return Ok(());
    }
    let fields = session.describe().names;
    let cause = format!(
        "this step has no field or command {}; the nearest is `{}`. Its fields are: {}. The commands are: {}",
        quote(&setting.name),
        nearest(&setting.name, fields.iter().copied().chain(COMMANDS)),
        if fields.is_empty() {
            "none".to_string()
        } else {
            fields.join(", ")
        },
        COMMANDS.join(", "),
    );
    Err(Fault::MissingField(setting.name.clone()).at(setting.line, cause))
}

fn check_names(line: usize, names: &[String], showable: &[String]) -> Result<(), Problem> {
    let Some(name) = names.iter().find(|name| !showable.contains(name)) else {
        return Ok(());
    };
    let cause = format!(
        "this step has no field {} to show; the nearest is `{}`. It can show: {}",
        quote(name),
        nearest(name, showable.iter().map(String::as_str)),
        showable.join(", "),
    );
    Err(Fault::MissingField(name.clone()).at(line, cause))
}
