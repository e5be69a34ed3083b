//! Draws one frame: the game, its buttons and message, and then any overlay or error panel.

use macroquad::prelude::*;

use super::failure::Cause;
use super::overlay::{self, ACCENT, SHADE};
use super::{Mode, Window};
use crate::draw::{self, CALM, SCALE, draw_label, draw_rounded_rectangle, label_width, rgb};

const MAX_LINES: usize = 7;

impl Window {
    pub(super) fn paint(&mut self) {
        self.guard(|window| {
            window.draw_game();
            Ok(())
        });
        // A change of camera flushes macroquad's batch, which most frames have no need to do early.
        if self.playback.mode != Mode::Playing || self.is_at_failure() || self.overlay.is_visible()
        {
            set_camera(&self.view().camera(Vec2::ZERO));
            let size = self.timeline.session.size;
            if let Some(failure) = &self.failure
                && self.is_at_failure()
            {
                draw_failure(&failure.cause, size);
            }
            self.overlay.draw(size, self.pause_status());
        }
        self.tell_page();
    }

    /// While the game is paused: a line of text about that, and how far through its history it is.
    fn pause_status(&self) -> Option<(String, f32)> {
        let keys = match self.playback.mode {
            Mode::Playing => return None,
            Mode::Waiting if !self.is_at_failure() => "any key plays",
            _ => "[ / ] plays",
        };
        let tick = self.timeline.tick();
        let last = self.last_good_tick();
        let position = if tick < last {
            format!("{tick}/{last}")
        } else {
            tick.to_string()
        };
        let text = format!("Tick {position}   [ , ] back   [ . ] on   {keys}");
        Some((text, (tick + 1) as f32 / (last + 1) as f32))
    }

    pub(super) fn draw_game(&mut self) {
        let view = self.view();
        let session = &mut self.timeline.session;
        SCALE.set(view.scale());
        CALM.set(self.overlay.calm);

        let is_still = self.overlay.calm || self.playback.mode != Mode::Playing;
        let shake = if is_still {
            Vec2::ZERO
        } else {
            session.kit.shake_offset
        };
        set_camera(&view.camera(shake));
        session.game.draw();

        // Each change of camera sends all that has been drawn to the graphics card.
        if shake != Vec2::ZERO {
            set_camera(&view.camera(Vec2::ZERO));
        }
        for button in session.buttons() {
            button.draw(session.kit.input.held(button.key), draw::zoom(session.size));
        }
        if let Some(message) = session.message() {
            set_default_camera();
            let shade = BLACK.with_alpha(if message.low { 0.0 } else { 0.45 });
            draw_rectangle(0.0, 0.0, screen_width(), screen_height(), shade);
            set_camera(&view.camera(Vec2::ZERO));
            message.draw(session.size);
        }
        if self.overlay.show_state {
            // A grid on one line would make all the text tiny.
            let state = session.state().to_string().replace(" / ", "\n  / ");
            overlay::draw_state(&state, session.size);
        }
    }
}

/// Draws the error panel low in the window, where it hides least of most boards.
fn draw_failure(cause: &Cause, game: Vec2) {
    let (heading, message, place) = match cause {
        Cause::Panic(panic) => (
            format!("The game panicked in tick {}", panic.tick),
            &panic.message,
            format!("{}, line {}", panic.file, panic.line),
        ),
        Cause::Refusal(problem) => (
            "The game cannot go on from its scene".to_string(),
            &problem.cause,
            format!("line {} of the scene", problem.line),
        ),
    };
    let unit = 18.0 * overlay::scale(game);
    let room = game.x - 3.0 * unit;
    let mut lines = vec![(heading, rgb(255, 140, 130))];
    let wrapped = wrap(message, unit, room).into_iter().take(MAX_LINES);
    lines.extend(wrapped.map(|line| (line, WHITE)));
    lines.push((place, ACCENT));

    let height = (lines.len() as f32 * 1.4 + 1.2) * unit;
    let top = game.y - 3.2 * unit - height;
    draw_rounded_rectangle(
        unit / 2.0,
        top,
        game.x - unit,
        height,
        unit * 0.7,
        SHADE.with_alpha(0.94),
    );
    for (index, (line, colour)) in lines.iter().enumerate() {
        let y = top + (index as f32 * 1.4 + 0.75) * unit;
        draw_label(
            line,
            1.5 * unit,
            y,
            draw::size_to_fit(line, unit, room),
            *colour,
        );
    }
}

fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let text: String = text.chars().take(600).collect();
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        for (index, word) in paragraph.split_whitespace().enumerate() {
            match lines.last_mut() {
                Some(line) if index > 0 && label_width(&format!("{line} {word}"), size) <= room => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.to_string()),
            }
        }
    }
    lines
}
