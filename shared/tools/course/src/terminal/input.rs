//! Decides what a key means: an action, an answer to a question, or part of a stray command.
//!
//! People type `cargo run` into this screen, and paste into it. So a question can only be answered
//! with an arrow key, and after a letter that is not ours, every letter is ignored until Enter.

use crossterm::event::KeyCode;

use super::Session;
use super::layout::Part;
use super::mode::Mode;
use super::wording;
use crate::console::Style;

const ROWS_PER_PAGE: isize = 8;
const NOT_A_SHELL: &str = "This is not a shell, so typed commands do nothing here. Your code is \
    built and run each time that you save. For a shell, quit, or open another terminal.";

impl Session<'_> {
    pub(super) fn on_key(&mut self, key: KeyCode) {
        match (std::mem::replace(&mut self.mode, Mode::Keys), key) {
            (Mode::Keys, key) => self.on_plain_key(key),
            (Mode::Ignoring, KeyCode::Enter | KeyCode::Esc) => {}
            (Mode::Ignoring, _) => self.mode = Mode::Ignoring,
            (Mode::Asking(mut question), KeyCode::Left | KeyCode::Right) => {
                question.is_yes_chosen = key == KeyCode::Right;
                self.mode = Mode::Asking(question);
            }
            (Mode::Asking(question), KeyCode::Enter) if question.is_yes_chosen => {
                self.perform(question.action);
            }
            (Mode::Asking(_), KeyCode::Char('q')) => self.is_quitting = true,
            (Mode::Asking(_), KeyCode::Char(_)) => {
                self.reply(&format!("Nothing was changed. {NOT_A_SHELL}"));
                self.mode = Mode::Ignoring;
            }
            (Mode::Asking(_), _) => self.reply("Nothing was changed."),
        }
        self.show_keys();
    }

    pub(super) fn on_paste(&mut self) {
        self.mode = Mode::Keys;
        self.reply("Pasted text does nothing here. Paste code into your editor, and save.");
        self.show_keys();
    }

    fn on_plain_key(&mut self, key: KeyCode) {
        match key {
            KeyCode::Down => self.screen.scroll_by(1),
            KeyCode::Up => self.screen.scroll_by(-1),
            KeyCode::PageDown | KeyCode::Char(' ') => self.screen.scroll_by(ROWS_PER_PAGE),
            KeyCode::PageUp => self.screen.scroll_by(-ROWS_PER_PAGE),
            KeyCode::Esc => self.dismiss(),
            KeyCode::Char('q') => self.is_quitting = true,
            KeyCode::Char(letter) if !self.press(letter) && self.has_keyboard => {
                self.reply(NOT_A_SHELL);
                self.mode = Mode::Ignoring;
            }
            _ => {}
        }
    }

    /// Closes a page or a reply if there is one, or else the notice.
    fn dismiss(&mut self) {
        let has_reply = !self.screen.text_of(Part::Reply).is_empty();
        if !self.screen.close_page() && !has_reply {
            self.screen.show(Part::Notice, "", Style::Plain);
        }
        self.reply("");
    }

    pub(super) fn show_keys(&mut self) {
        let text = match &self.mode {
            Mode::Keys => wording::keys(&self.lesson, self.has_window),
            Mode::Ignoring => "Press Enter to use the keys again.".into(),
            Mode::Asking(question) => wording::question(question),
        };
        self.screen.show(Part::Keys, &text, Style::Yellow);
    }
}
