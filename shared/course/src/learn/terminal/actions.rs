//! What each key does.

use std::ffi::OsString;

use anyhow::{Context, Result};
use checker::report::wrap;

use super::screen::Part;
use super::window::Window;
use super::{GAME, Session, scratch_for};
use crate::console::print_diff;
use crate::learn::watch::Watch;
use crate::{repo, step};

impl Session<'_> {
    pub(super) fn press(&mut self, key: char) {
        let is_again = std::mem::replace(&mut self.last_key, key) == key;
        let reply = match key {
            'h' => self.hint(),
            'p' | 'g' | 'w' if !self.has_window => {
                Ok("That needs a window, and you said --no-window.".into())
            }
            'p' => self.play_rule(),
            'g' => Ok(self.new_game()),
            'w' => {
                self.open_window();
                return;
            }
            'd' => self.difference(),
            'c' => self.catch_up(),
            'n' => self.go_on(is_again),
            _ => return,
        };
        let reply = reply.unwrap_or_else(|why| wrap(&format!("Not possible: {why:#}.")));
        self.screen.show(Part::Reply, &reply);
    }

    /// One more each time: the failing rule's, whose first is in the verdict, and then the step's.
    fn hint(&mut self) -> Result<String> {
        let Some(verdict) = &self.verdict else {
            return Ok("Hint: get it to compile first. The arrow gives the file and the line, and d compares\nyour code with ours.".into());
        };
        let failure = verdict.first_failure().into_iter();
        let mut hints = Vec::from_iter(
            failure
                .flat_map(|(check, _)| check.hints())
                .skip(1)
                .map(str::to_owned),
        );
        hints.extend(self.lesson.hints(self.repo)?);
        anyhow::ensure!(
            !hints.is_empty(),
            "this game is your own, so we have no hints for it"
        );
        let (index, all) = (self.hints_given % hints.len(), hints.len());
        self.hints_given += 1;
        Ok(wrap(&format!(
            "Hint {} of {all}: {}",
            index + 1,
            hints[index]
        )))
    }

    fn play_rule(&mut self) -> Result<String> {
        let failure = self.verdict.as_ref().and_then(|it| it.first_failure());
        let ((check, ruling), program) = failure
            .zip(self.program.as_ref())
            .context("no rule is failing")?;
        let scene = self.scratch.dir.join("rule.scene");
        repo::write(&scene, check.script.to_string())?;
        let mut flags: Vec<OsString> = vec!["--scene".into(), scene.into()];
        if let Some(levels) = &check.levels {
            flags.extend(["--levels".into(), levels.into()]);
        }
        if let Some(seed) = ruling.seed {
            flags.extend(["--seed".into(), seed.to_string().into()]);
        }
        self.rule_window = Some(Window::open(program, &flags, &self.lesson.dir)?);
        Ok(format!(
            "{} is playing in a second window. Your own game waits in the first.",
            check.name
        ))
    }

    fn new_game(&mut self) -> String {
        self.window = None;
        let _ = std::fs::remove_file(self.scratch.dir.join(GAME));
        self.open_window();
        "A new game.".into()
    }

    /// The checkpoint being worked on, if the learner is typing along, and its name.
    fn goal(&self) -> Result<(Option<usize>, String)> {
        let goal = self
            .lesson
            .position()?
            .map(|at| self.lesson.goal(at, self.is_sound()).number);
        let name = goal.map_or("this step".into(), |number| format!("checkpoint {number}"));
        Ok((goal, name))
    }

    fn difference(&self) -> Result<String> {
        let (goal, name) = self.goal()?;
        let (ours, theirs) = (
            self.lesson.our_code(goal)?,
            step::read_work(&self.lesson.dir)?,
        );
        if ours == theirs {
            return Ok(format!("Your code is the same as ours for {name}."));
        }
        let mut text = Vec::new();
        print_diff(&theirs, &ours, self.screen.has_colour, &mut text)?;
        let text = String::from_utf8_lossy(&text);
        Ok(format!(
            "{text}Lines marked - are only in yours, and + only in ours for {name}. Different is not wrong."
        ))
    }

    fn catch_up(&mut self) -> Result<String> {
        let (goal, name) = self.goal()?;
        let backup = self.lesson.catch_up(self.repo, goal)?;
        self.start_afresh();
        Ok(format!(
            "You now have our code for {name}. Yours is safe in\n{}",
            backup.display()
        ))
    }

    fn go_on(&mut self, is_again: bool) -> Result<String> {
        let is_finished = self
            .verdict
            .as_ref()
            .is_some_and(|it| it.is_finished(&self.lesson));
        if !is_finished && !is_again && self.lesson.step().is_some() {
            return Ok("This step is not finished. Press n again to go on to the next all the same, or c to\ncatch up first.".into());
        }
        let (lesson, backup) = self.lesson.go_on(self.repo)?;
        // The next step begins with a game of its own.
        (self.window, self.rule_window) = (None, None);
        self.scratch = scratch_for(self.repo, &lesson)?;
        self.lesson = lesson;
        self.start_afresh();
        let kept = backup.map(|backup| {
            format!(
                " Your code for the last step is safe in\n{}",
                backup.display()
            )
        });
        Ok(format!(
            "On to {}.{}",
            self.lesson.title(),
            kept.unwrap_or_default()
        ))
    }

    /// We have changed the files ourselves.
    fn start_afresh(&mut self) {
        self.watch = Watch::new(&self.lesson.dir);
        self.supersede();
    }
}
