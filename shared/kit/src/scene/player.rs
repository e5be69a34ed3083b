//! Checks a scene, then plays it on a game.

use std::collections::VecDeque;

use super::script::{Action, COMMANDS, Script, Setting};
use super::words::{nearest, quote};
use super::{MOST_TICKS, Problem, Shown};
use crate::session::Session;

pub(crate) struct Player {
    script: Script,
    /// What is left of the line being played.
    actions: VecDeque<Action>,
    /// A scene with no `show` gets one at its end.
    owes_a_show: bool,
    /// The sounds since the last `show`. `None` if the scene never asks, so that they do not pile up.
    heard: Option<Vec<&'static str>>,
}

impl Player {
    /// Refuses a faulty scene before any of it is played, by trying its lines on a spare game.
    pub fn new(script: Script, mut spare: Session) -> Result<Player, String> {
        let mut player = Player {
            script,
            actions: VecDeque::new(),
            owes_a_show: true,
            heard: None,
        };
        player
            .check(&mut spare)
            .map_err(|problem| player.script.explain(problem))?;
        player.script.rewind();
        Ok(player)
    }

    fn check(&mut self, spare: &mut Session) -> Result<(), Problem> {
        let state = spare.state();
        let printed = state.iter().filter(|shown| shown.text().is_some());
        let mut showable: Vec<&str> = printed.map(|shown| shown.name).collect();
        showable.retain(|&name| name != "message");
        showable.extend(["message", "sounds"]);

        let mut ticks = 0;
        while let Some(actions) = self.script.next()? {
            let line = self.script.line;
            for action in actions {
                match action {
                    Action::Set(setting) => set(spare, &setting)?,
                    Action::Ticks(more) => ticks += more,
                    Action::Show(names) => {
                        check_names(&names, &showable).map_err(|cause| Problem { line, cause })?;
                        self.owes_a_show = false;
                        if names.iter().any(|name| name == "sounds") {
                            self.heard = Some(Vec::new());
                        }
                    }
                    Action::Seed(_) | Action::Saved(..) | Action::Send(_) => {}
                }
            }
            if ticks > MOST_TICKS {
                let cause =
                    "by here the scene is over the limit of 24 hours of game time".to_string();
                return Err(Problem { line, cause });
            }
        }
        Ok(())
    }

    pub fn play_all(
        &mut self,
        session: &mut Session,
        print: &mut dyn FnMut(&str),
    ) -> Result<(), String> {
        while self.play_tick(session, print)? {
            session.kit.sounds.clear();
        }
        Ok(())
    }

    /// Plays up to and including the next tick. `false` if the scene ended first.
    pub fn play_tick(
        &mut self,
        session: &mut Session,
        print: &mut dyn FnMut(&str),
    ) -> Result<bool, String> {
        self.advance(session, print)
            .map_err(|problem| self.script.explain(problem))
    }

    fn advance(
        &mut self,
        session: &mut Session,
        print: &mut dyn FnMut(&str),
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
                Some(Action::Show(names)) => print(&self.show(session, &names)),
                Some(Action::Ticks(_)) => {}
                None => match self.script.next()? {
                    Some(actions) => self.actions = actions.into(),
                    None if std::mem::take(&mut self.owes_a_show) => {
                        print(&self.show(session, &[]))
                    }
                    None => return Ok(false),
                },
            }
        }
    }

    fn show(&mut self, session: &mut Session, names: &[String]) -> String {
        let state = session.state();
        let heard = self.heard.as_mut().map(std::mem::take).unwrap_or_default();
        let mut text = String::new();
        if names.is_empty() {
            text.extend(state.iter().filter_map(Shown::text));
        }
        for name in names {
            if name == "sounds" {
                text += &format!(
                    "sounds {}\n",
                    if heard.is_empty() {
                        "-".into()
                    } else {
                        heard.join(" ")
                    }
                );
            } else {
                text.extend(
                    state
                        .iter()
                        .filter(|shown| shown.name == name)
                        .filter_map(Shown::text),
                );
            }
        }
        text + "\n"
    }
}

fn set(session: &mut Session, setting: &Setting) -> Result<(), Problem> {
    if session.set(setting)? {
        return Ok(());
    }
    let state = session.state();
    let fields: Vec<&str> = state
        .iter()
        .map(|shown| shown.name)
        .filter(|&name| name != "message")
        .collect();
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
    Err(Problem {
        line: setting.line,
        cause,
    })
}

fn check_names(names: &[String], showable: &[&str]) -> Result<(), String> {
    match names.iter().find(|name| !showable.contains(&name.as_str())) {
        None => Ok(()),
        Some(name) => Err(format!(
            "this step has no field {} to show; the nearest is `{}`. It can show: {}",
            quote(name),
            nearest(name, showable.iter().copied()),
            showable.join(", "),
        )),
    }
}
