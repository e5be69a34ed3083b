//! What the terminal shows. A real one is drawn afresh each time; anything else gets plain lines.

use std::collections::VecDeque;
use std::io::Write;
use std::time::{Duration, Instant};

use crate::console::{terminal_has_colour, terminal_takes_codes};

const MOST_PRINTED: usize = 8;
const WIDEST: usize = 200;
/// A game that prints on every tick must not make the screen flicker.
const BETWEEN_DRAWINGS: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub enum Part {
    /// The one thing to attend to.
    Verdict,
    /// The answer to the last key.
    Reply,
    Window,
    /// Where the learner is. It is at the foot, so that a long verdict cannot push it off the screen.
    Place,
    Keys,
}

pub struct Screen<'a> {
    out: &'a mut dyn Write,
    pub is_live: bool,
    pub has_colour: bool,
    parts: [String; 5],
    printed: VecDeque<String>,
    /// When it is next to be drawn.
    due: Option<Instant>,
}

impl<'a> Screen<'a> {
    pub fn new(out: &'a mut dyn Write) -> Screen<'a> {
        let is_live = terminal_takes_codes();
        Screen {
            out,
            is_live,
            has_colour: terminal_has_colour(),
            parts: Default::default(),
            printed: VecDeque::new(),
            due: None,
        }
    }

    pub fn show(&mut self, part: Part, text: &str) {
        let text = text.trim_end();
        let is_news = self.parts[part as usize] != text || !matches!(part, Part::Keys);
        if !self.is_live && !text.is_empty() && is_news {
            let _ = writeln!(self.out, "{text}\n");
        }
        self.parts[part as usize] = text.to_owned();
        self.due = Some(Instant::now());
    }

    /// A line from the game in the window. It stays text, whatever codes it holds.
    pub fn print(&mut self, line: &str) {
        let line: String = line
            .chars()
            .filter(|c| !c.is_control() || *c == '\t')
            .take(WIDEST)
            .collect();
        if !self.is_live {
            let _ = writeln!(self.out, "game: {line}");
        }
        self.printed.push_back(line);
        self.printed
            .drain(..self.printed.len().saturating_sub(MOST_PRINTED));
        self.due.get_or_insert(Instant::now() + BETWEEN_DRAWINGS);
    }

    pub fn forget_printed(&mut self) {
        self.printed.clear();
    }

    pub fn paint(&self, code: &str, text: &str) -> String {
        match self.has_colour {
            true => format!("\x1b[{code}m{text}\x1b[0m"),
            false => text.to_owned(),
        }
    }

    /// False once nobody is reading.
    pub fn draw(&mut self) -> bool {
        if self.due.take_if(|due| *due <= Instant::now()).is_none() || !self.is_live {
            return self.out.flush().is_ok();
        }
        let [verdict, reply, window, place, keys] = &self.parts;
        let printed = self.printed.iter().map(|line| format!("\n    {line}"));
        let printed = match String::from_iter(printed) {
            lines if lines.is_empty() => lines,
            lines => format!("The game in the window printed:{lines}"),
        };
        let rule = self.paint("2", &"-".repeat(79));
        let foot = [&rule, place, window, keys].map(String::as_str);
        let foot = Vec::from_iter(foot.into_iter().filter(|line| !line.is_empty())).join("\n");
        let blocks = [verdict, &printed, reply, &foot].map(String::as_str);
        let page =
            Vec::from_iter(blocks.into_iter().filter(|block| !block.is_empty())).join("\n\n");
        writeln!(self.out, "\x1b[H\x1b[2J\x1b[3J{page}")
            .and_then(|()| self.out.flush())
            .is_ok()
    }
}
