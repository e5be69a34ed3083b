//! What the terminal shows. A real one is drawn afresh each time; anything else gets plain lines.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use checker::report::wrap_prose;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::queue;
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};

use super::layout::{self, Line, PARTS, Part, styled};
use crate::console::{Style, supports_ansi};

const MAX_PRINTED_LINES: usize = 200;
const PRINTED_LINES_SHOWN: usize = 8;
const MAX_LINE_LENGTH: usize = 200;
/// A game that prints on every tick must not make the screen flicker.
const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

pub struct Screen<'a> {
    out: &'a mut dyn Write,
    is_live: bool,
    parts: [Vec<Line>; PARTS],
    /// A longer text, which takes the place of the details until it is closed.
    page: Option<Vec<Line>>,
    scroll: usize,
    printed: VecDeque<String>,
    /// When it is next to be drawn.
    due: Option<Instant>,
    /// The terminal's size when it was last drawn. crossterm can lose the event that reports a change.
    drawn_size: (u16, u16),
}

impl<'a> Screen<'a> {
    pub fn new(out: &'a mut dyn Write) -> Screen<'a> {
        let mut screen = Screen {
            out,
            is_live: supports_ansi(),
            parts: Default::default(),
            page: None,
            scroll: 0,
            printed: VecDeque::new(),
            due: None,
            drawn_size: (0, 0),
        };
        screen.enter();
        screen
    }

    /// Takes the terminal over.
    pub fn enter(&mut self) {
        if self.is_live {
            let _ = queue!(&mut self.out, EnterAlternateScreen, DisableLineWrap, Hide);
            let _ = queue!(&mut self.out, EnableBracketedPaste);
        }
        self.redraw();
    }

    /// Leaves the terminal as it was found.
    pub fn leave(&mut self) {
        if self.is_live {
            let _ = queue!(&mut self.out, DisableBracketedPaste);
            let _ = queue!(&mut self.out, Show, EnableLineWrap, LeaveAlternateScreen);
        }
        let _ = self.out.flush();
    }

    pub fn show(&mut self, part: Part, text: &str, style: Style) {
        self.show_lines(part, styled(text, style));
    }

    pub fn show_lines(&mut self, part: Part, lines: Vec<Line>) {
        // In plain lines, a second key with the same reply must still get it.
        if self.parts[part as usize] == lines && part != Part::Reply {
            return;
        }
        if part == Part::Details && self.page.is_none() {
            self.scroll = 0;
        }
        if part == Part::Links && !self.is_live {
            // A path with spaces in it must stay on one line.
            for line in &lines {
                self.write_text(&format!("{}\n", line.text));
            }
        } else {
            self.write_plain(&lines);
        }
        self.parts[part as usize] = lines;
        self.redraw();
    }

    pub fn width(&self) -> usize {
        size().0.into()
    }

    pub fn text_of(&self, part: Part) -> String {
        let lines = self.parts[part as usize].iter();
        lines.map(|line| format!("{}\n", line.text)).collect()
    }

    pub fn open_page(&mut self, lines: Vec<Line>) {
        self.write_plain(&lines);
        self.page = Some(lines);
        self.scroll = 0;
        self.redraw();
    }

    /// Returns whether one was open.
    pub fn close_page(&mut self) -> bool {
        let was_open = self.page.take().is_some();
        if was_open {
            self.scroll = 0;
            self.redraw();
        }
        was_open
    }

    pub fn scroll_by(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows);
        self.redraw();
    }

    /// A line from the game in the window.
    pub fn print(&mut self, line: &str) {
        let visible = line.chars().filter(|c| !c.is_control() || *c == '\t');
        let line: String = visible.take(MAX_LINE_LENGTH).collect();
        if !self.is_live {
            self.write_text(&format!("game: {line}\n"));
        }
        if self.printed.len() == MAX_PRINTED_LINES {
            self.printed.pop_front();
        }
        self.printed.push_back(line);
        self.due.get_or_insert(Instant::now() + REDRAW_INTERVAL);
    }

    /// The last few lines that the game has printed, under a heading.
    pub fn last_printed(&self, count: usize) -> Vec<Line> {
        if self.printed.is_empty() {
            return Vec::new();
        }
        let mut lines = styled("The game in the window printed:", Style::Dim);
        for line in self
            .printed
            .iter()
            .skip(self.printed.len().saturating_sub(count))
        {
            lines.extend(styled(&format!("    {line}"), Style::Plain));
        }
        lines
    }

    pub fn forget_printed(&mut self) {
        self.printed.clear();
    }

    fn write_plain(&mut self, lines: &[Line]) {
        if !self.is_live && !lines.is_empty() {
            let text: String = lines
                .iter()
                .map(|line| format!("{}\n", line.text))
                .collect();
            self.write_text(&(wrap_prose(&text) + "\n"));
        }
    }

    /// The keyboard's raw mode also changes what a new line does, even for `learn | tee`.
    fn write_text(&mut self, text: &str) {
        let is_raw = terminal::is_raw_mode_enabled().unwrap_or(false);
        let line_end = if is_raw { "\r\n" } else { "\n" };
        let _ = write!(self.out, "{}", text.replace('\n', line_end));
    }

    fn redraw(&mut self) {
        self.due = Some(Instant::now());
    }

    /// It is an error once nobody is reading.
    pub fn draw(&mut self) -> io::Result<()> {
        let is_due = self.due.take_if(|due| *due <= Instant::now()).is_some();
        if !self.is_live || (!is_due && size() == self.drawn_size) {
            return self.out.flush();
        }
        let mut parts = self.parts.clone();
        match &self.page {
            Some(page) => {
                parts[Part::Details as usize] = page.clone();
                for part in [Part::Advice, Part::Tally, Part::Window, Part::Links] {
                    parts[part as usize].clear();
                }
            }
            None => parts[Part::Printed as usize] = self.last_printed(PRINTED_LINES_SHOWN),
        }
        self.drawn_size = size();
        let (width, height) = self.drawn_size;
        let lines = layout::lay_out(&parts, width.into(), height.into(), &mut self.scroll);
        let mut frame = Vec::new();
        for row in 0..height {
            queue!(frame, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            if let Some(line) = lines.get(usize::from(row)) {
                write!(frame, "{}", line.style.paint(&line.text))?;
            }
        }
        self.out.write_all(&frame)?;
        self.out.flush()
    }
}

/// Some terminals, such as a container's, say that they have no size.
fn size() -> (u16, u16) {
    let size = terminal::size().ok();
    size.filter(|size| size.0 > 0 && size.1 > 0)
        .unwrap_or((80, 24))
}

impl Drop for Screen<'_> {
    /// The notice is still worth having, in the shell.
    fn drop(&mut self) {
        self.leave();
        if self.is_live {
            self.write_text(&wrap_prose(
                self.text_of(Part::Notice).lines().next().unwrap_or(""),
            ));
        }
    }
}
