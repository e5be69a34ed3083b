//! Checks a scene, then plays it on a game.

use scene::{Action, Actions, Fault, MESSAGE, Problem, Reader, SOUNDS, Shown, nearest, quote};

use crate::session::{Session, Stage};

pub(crate) struct Player {
    reader: Reader,
    /// What is left of the line being played.
    actions: Actions,
    /// An action that was taken from the line too early, or the rest of its ticks.
    put_back: Option<Action>,
    /// A scene with no `show` gets one at its end.
    needs_final_show: bool,
    /// The sounds since the last `show`. `None` if the scene never shows them.
    sounds: Option<Vec<&'static str>>,
}

impl Player {
    pub fn new(reader: Reader) -> Player {
        Player {
            reader,
            actions: Actions::default(),
            put_back: None,
            needs_final_show: true,
            sounds: None,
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

        while let Some(actions) = self.reader.actions()? {
            let line = self.reader.line();
            for action in actions {
                match action {
                    Action::Set(_) => spare.act(action)?,
                    Action::Show(names) => {
                        check_names(line, &names, &showable)?;
                        self.needs_final_show = false;
                        if names.iter().any(|name| name == SOUNDS) {
                            self.sounds = Some(Vec::new());
                        }
                    }
                    _ => {}
                }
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
                    self.put_back = Some(action);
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
                    self.put_back = Some(Action::Ticks(ticks - 1));
                    let before = stage.session().kit.sounds.len();
                    stage.act(Action::Ticks(1))?;
                    if let Some(sounds) = &mut self.sounds {
                        let played = &stage.session().kit.sounds[before..];
                        sounds.extend(played.iter().map(|sound| sound.name));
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
        loop {
            if let Some(action) = self.put_back.take().or_else(|| self.actions.next()) {
                return Ok(Some(action));
            }
            match self.reader.actions()? {
                Some(actions) => self.actions = actions,
                None if self.needs_final_show => {
                    self.needs_final_show = false;
                    return Ok(Some(Action::Show(Vec::new())));
                }
                None => return Ok(None),
            }
        }
    }

    fn shown(&mut self, session: &mut Session, names: &[String]) -> Shown {
        let mut state = session.state();
        let sounds = self.sounds.as_mut().map(std::mem::take).unwrap_or_default();
        if names.is_empty() {
            return state;
        }
        let sounds = if sounds.is_empty() {
            "-".into()
        } else {
            sounds.join(" ")
        };
        state.fields.retain(|field| field.0 != SOUNDS);
        state.fields.push((SOUNDS.into(), sounds));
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
