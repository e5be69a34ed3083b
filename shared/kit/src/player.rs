//! Checks a scene, then plays it on a game.

use std::collections::VecDeque;

use scene::{Action, Fault, MESSAGE, MOST_TICKS, Problem, Reader, SOUNDS, Shown, nearest, quote};

use crate::session::{Session, Stage};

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
        let described = spare.describe();
        self.reader.fields = described.names;
        let mut showable = described.shown.names();
        showable.extend([MESSAGE.into(), SOUNDS.into()]);

        let mut ticks = 0;
        while let Some(actions) = self.reader.actions()? {
            let line = self.reader.line();
            for action in actions {
                match action {
                    Action::Set(_) => spare.act(action)?,
                    Action::Ticks(more) => ticks = more.saturating_add(ticks),
                    Action::Show(names) => {
                        check_names(line, &names, &showable)?;
                        self.owes_a_show = false;
                        if names.iter().any(|name| name == SOUNDS) {
                            self.heard = Some(Vec::new());
                        }
                    }
                    Action::Seed(_) | Action::Welcome | Action::Saved(..) | Action::Send(_) => {}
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
        stage: &mut dyn Stage,
        show: &mut dyn FnMut(Shown),
    ) -> Result<(), Problem> {
        while self.advance(stage, show)? {
            stage.session().kit.sounds.clear();
        }
        Ok(())
    }

    /// Plays the lines that come before any input or tick.
    pub fn set_up(
        &mut self,
        stage: &mut dyn Stage,
        show: &mut dyn FnMut(Shown),
    ) -> Result<(), Problem> {
        while let Some(action) = self.next_action()? {
            match action {
                Action::Send(_) | Action::Ticks(_) => {
                    self.actions.push_front(action);
                    break;
                }
                Action::Show(names) => show(self.shown(stage.session(), &names)),
                action => stage.act(action)?,
            }
        }
        Ok(())
    }

    /// Plays up to and including the next tick. `false` if the scene ended first.
    pub fn advance(
        &mut self,
        stage: &mut dyn Stage,
        show: &mut dyn FnMut(Shown),
    ) -> Result<bool, Problem> {
        while let Some(action) = self.next_action()? {
            match action {
                Action::Ticks(0) => {}
                Action::Ticks(ticks) => {
                    self.actions.push_front(Action::Ticks(ticks - 1));
                    let before = stage.session().kit.sounds.len();
                    stage.act(Action::Ticks(1))?;
                    if let Some(heard) = &mut self.heard {
                        heard.extend(
                            stage.session().kit.sounds[before..]
                                .iter()
                                .map(|it| it.name),
                        );
                    }
                    return Ok(true);
                }
                Action::Show(names) => show(self.shown(stage.session(), &names)),
                action => stage.act(action)?,
            }
        }
        Ok(false)
    }

    fn next_action(&mut self) -> Result<Option<Action>, Problem> {
        while self.actions.is_empty() {
            match self.reader.actions()? {
                Some(actions) => self.actions = actions.into(),
                None => {
                    return Ok(
                        std::mem::take(&mut self.owes_a_show).then(|| Action::Show(Vec::new()))
                    );
                }
            }
        }
        Ok(self.actions.pop_front())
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
