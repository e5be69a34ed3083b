//! Opens the learner's game in its window, and follows what it does there.

use engine::lesson::standing::Live;

use super::layout::Part;
use super::window::{Event, Window};
use super::{GAME, Session, wording};
use crate::console::Style;

impl Session<'_> {
    pub(super) fn close_windows(&mut self) {
        self.window = None;
        self.rule_window = None;
        self.live = Live::NotShown;
    }

    pub(super) fn open_window(&mut self) {
        self.window = None;
        let Some(program) = self.program.as_ref().filter(|_| self.has_window) else {
            return;
        };
        self.screen.forget_printed();
        let flags = ["--resume".into(), self.scratch.dir.join(GAME).into()];
        let opened = Window::open(program.path(), &flags, &self.lesson.dir);
        let problem = opened.as_ref().err().map(|why| format!("error: {why:#}"));
        self.screen
            .show(Part::Window, &problem.unwrap_or_default(), Style::Plain);
        self.window = opened.ok();
        if self.window.is_some() {
            self.live = Live::Starting;
        }
        self.show_standing();
    }

    pub(super) fn poll_windows(&mut self) {
        for event in self.rule_window.iter_mut().flat_map(Window::poll) {
            if let Event::Printed(line) = event {
                self.screen.print(&line);
            }
        }
        for event in self.window.as_mut().map(Window::poll).unwrap_or_default() {
            if let Event::Printed(line) = &event {
                self.screen.print(line);
            }
            if let Some((live, text)) = wording::window_event(&event) {
                self.screen.show(Part::Window, &text, Style::Plain);
                match live {
                    Some(live) => self.live = live,
                    // Closing the window does not take back a panic.
                    None if matches!(self.live, Live::Stopped(_)) => {}
                    None => self.live = Live::NotShown,
                }
                self.show_standing();
            }
            if event.is_the_end() {
                self.window = None;
                return;
            }
        }
    }
}
