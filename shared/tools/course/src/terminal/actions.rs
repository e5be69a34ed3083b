//! What each letter does. Those that change the project are in [`changes`](super::changes).

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use checker::report::scene_to_play;
use engine::folder;
use engine::lesson::help::Help;
use engine::lesson::standing::{Finding, Standing};

use super::layout::{Line, Part, styled};
use super::window::Window;
use super::{GAME, Session, wording};
use crate::console::{Style, diff_lines};

/// A longer reply opens as a page, which scrolls.
const MAX_REPLY_LENGTH: usize = 400;

impl Session<'_> {
    /// Returns false if the letter is not one of ours.
    pub(super) fn press(&mut self, letter: char) -> bool {
        let act: fn(&mut Self) -> Result<()> = match letter {
            'p' | 'g' | 'w' | 'o' | 'y' if self.lesson.exercise().is_some() => return false,
            'r' if self.lesson.exercise().is_some() => Self::offer_reset,
            'p' | 'g' | 'w' if !self.has_window => {
                |_| anyhow::bail!("that needs a window, and you said --no-window")
            }
            'h' => Self::hint,
            'p' => Self::play_rule,
            'g' => Self::new_game,
            'w' => Self::reopen_window,
            'o' => Self::output,
            'd' => Self::difference,
            'c' => Self::offer_catch_up,
            'n' => Self::offer_next,
            'u' => Self::offer_undo,
            'y' => Self::offer_confirm,
            '?' => Self::help,
            _ => return false,
        };
        self.screen.close_page();
        self.reply("");
        if let Err(why) = act(self) {
            self.reply(&format!("Not possible: {why:#}."));
        }
        true
    }

    pub(super) fn reply(&mut self, text: &str) {
        if text.len() > MAX_REPLY_LENGTH {
            self.open_page("", styled(text, Style::Plain));
        } else {
            self.screen.show(Part::Reply, text, Style::Cyan);
        }
    }

    pub(super) fn open_page(&mut self, heading: &str, lines: Vec<Line>) {
        let heading = format!("\n{heading} Esc closes this page.");
        let mut page = styled(&heading.replace("\n ", "\n"), Style::Cyan);
        page.extend(lines);
        self.screen.open_page(page);
    }

    fn help(&mut self) -> Result<()> {
        let links = self.screen.text_of(Part::Links);
        let text = format!("{}\n\n{links}", wording::help(&self.lesson));
        self.open_page("The keys.", styled(&text, Style::Plain));
        Ok(())
    }

    fn output(&mut self) -> Result<()> {
        let lines = self.screen.last_printed(usize::MAX);
        ensure!(
            !lines.is_empty(),
            "the game in the window has printed nothing"
        );
        self.open_page("", lines);
        Ok(())
    }

    /// One more piece of help each time.
    fn hint(&mut self) -> Result<()> {
        let standing = self.standing.as_ref().context("wait for the results")?;
        let turn = standing.open_turn().map(|open| open.turn.id.clone());
        let task = turn.or(self.lesson.exercise().map(|it| it.id()));
        if standing.verdict.first_error().is_some() && task.is_none() {
            self.reply(
                "Hint: get it to compile first. The arrow gives the file and the line, and d \
                 compares your code with ours.",
            );
            return Ok(());
        }
        let all = self.lesson.help(self.repo, standing)?;
        ensure!(
            !all.is_empty(),
            "this game is your own, so we have no hints for it"
        );
        if self.helped_task != task {
            self.helped_task = task.clone();
            self.hints_given = 0;
        }
        if self.hints_given == 0
            && self
                .screen
                .text_of(Part::Details)
                .contains(&format!("Hint: {}", all[0].text))
        {
            self.hints_given = 1;
        }
        let index = self.hints_given % all.len();
        self.hints_given += 1;
        let Help {
            title,
            text,
            answer_to,
        } = &all[index];
        if let Some(checkpoint) = answer_to {
            self.lesson.see_answer(*checkpoint)?;
        }
        let next = all.get(index + 1).filter(|_| task.is_some());
        let next = next.map(|it| format!(" Press h again for {}.", it.title.to_lowercase()));
        let next = next.unwrap_or_default();
        if text.contains('\n') {
            self.open_page(&format!("{title}.{next}"), styled(text, Style::Plain));
        } else {
            self.reply(&format!("{title}: {text}{next}"));
        }
        Ok(())
    }

    fn play_rule(&mut self) -> Result<()> {
        let scene = self.scratch.dir.join("rule.scene");
        let mut flags: Vec<OsString> = vec!["--scene".into(), scene.clone().into()];
        let script = match self.standing.as_ref().map(Standing::finding) {
            Some(Finding::Rule(check, ruling)) => {
                if let Some(levels) = &check.levels {
                    flags.extend(["--levels".into(), levels.into()]);
                }
                scene_to_play(check, ruling)
            }
            Some(Finding::Unseen(failure)) => failure.scene.to_string(),
            _ => anyhow::bail!("no rule is failing"),
        };
        folder::write(&scene, script)?;
        let program = self.program.as_ref().context("the game is not built")?;
        self.rule_window = Some(Window::open(program.path(), &flags, &self.lesson.dir)?);
        self.reply("The scene is playing in a second window. Your own game waits in the first.");
        Ok(())
    }

    fn new_game(&mut self) -> Result<()> {
        self.window = None;
        let _ = std::fs::remove_file(self.scratch.dir.join(GAME));
        self.reopen_window()
    }

    fn reopen_window(&mut self) -> Result<()> {
        ensure!(self.program.is_some(), "the game is not built");
        self.open_window();
        Ok(())
    }

    /// The checkpoint being worked on, if the learner is typing along.
    pub(super) fn goal(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.goal)
    }

    fn difference(&mut self) -> Result<()> {
        let mut name = wording::goal_name(&self.lesson, self.goal());
        if self.lesson.hidden_turn(self.place.as_ref()).is_some() {
            name += ", with our answer to your turn left out";
        } else if self.lesson.exercise().is_some() {
            name = "the start of this exercise".into();
        }
        let ours = self
            .lesson
            .code_to_compare(self.repo, self.place.as_ref())?;
        let theirs = self.lesson.code()?;
        if ours == theirs {
            self.reply(&format!("Your code is the same as ours for {name}."));
            return Ok(());
        }
        let error = self
            .standing
            .as_ref()
            .and_then(|it| it.verdict.first_error());
        let focus = error.and_then(|it| it.place.as_ref());
        let lines = diff_lines(&theirs, &ours, focus)?.into_iter();
        self.open_page(
            &format!(
                "Lines marked - are only in yours, and + only in ours for {name}. Yours may \
                be right too."
            ),
            lines.map(|(style, text)| Line { text, style }).collect(),
        );
        Ok(())
    }
}
