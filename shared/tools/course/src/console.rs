//! Colour in the terminal, and printing a diff.

use std::io::{IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use crossterm::style::{ContentStyle, Stylize};
use engine::code::align::Mark;
use engine::code::changes::Changes;
use engine::folder::Files;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Bold,
    Dim,
    Red,
    Green,
    Yellow,
    Cyan,
}

impl Style {
    /// The text in this style, if the output has colour.
    pub fn paint(self, text: &str) -> String {
        self.paint_if(has_colour(), text)
    }

    fn paint_if(self, has_colour: bool, text: &str) -> String {
        if !has_colour {
            return text.to_owned();
        }
        let plain = ContentStyle::new();
        let style = match self {
            Style::Plain => plain,
            Style::Cyan => plain.dark_cyan(),
            Style::Bold => plain.bold(),
            Style::Dim => plain.dim(),
            Style::Red => plain.dark_red(),
            Style::Green => plain.dark_green(),
            Style::Yellow => plain.dark_yellow().bold(),
        };
        style.apply(text).to_string()
    }
}

/// Whether standard output is a terminal that acts on ANSI escape codes.
pub fn supports_ansi() -> bool {
    // This also switches the codes on, in a Windows console that starts without them.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    std::io::stdout().is_terminal() && std::env::var("TERM").as_deref() != Ok("dumb")
}

pub fn has_colour() -> bool {
    supports_ansi() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The edits that turn one program into another, as the book would show them. The edit that is
/// nearest to `focus`, a file and a line, comes first.
pub fn diff_lines(
    old: &Files,
    new: &Files,
    focus: Option<&(String, usize)>,
) -> Result<Vec<(Style, String)>> {
    let mut changes = Changes::between(old, new)?;
    let mut edits = Vec::new();
    for file in changes.files.values_mut() {
        if !file.pending().is_empty() {
            edits.extend(file.show(&[], None)?);
        }
    }
    if let Some((file, line)) = focus {
        let in_file = (0..edits.len()).filter(|&it| Path::new(file).ends_with(&edits[it].path));
        if let Some(nearest) = in_file.min_by_key(|&it| edits[it].line.abs_diff(*line)) {
            edits[..=nearest].rotate_right(1);
        }
    }
    let mut lines = Vec::new();
    for edit in edits {
        lines.push((Style::Bold, format!("{}: {}", edit.path, edit.label)));
        for (index, run) in edit.runs.iter().enumerate() {
            if index > 0 {
                lines.push((Style::Dim, "  ...".into()));
            }
            lines.extend(run.iter().map(|line| match line.mark {
                Mark::Same => (Style::Plain, format!("  {}", line.text)),
                Mark::Added => (Style::Green, format!("+ {}", line.text)),
                Mark::Removed => (Style::Red, format!("- {}", line.text)),
            }));
        }
        lines.push((Style::Plain, String::new()));
    }
    for path in &changes.binaries {
        lines.push((
            Style::Bold,
            format!("{path}: new or different, and not text"),
        ));
    }
    Ok(lines)
}

pub fn print_diff(old: &Files, new: &Files, colour: bool, out: &mut dyn Write) -> Result<()> {
    crossterm::style::force_color_output(colour);
    for (style, line) in diff_lines(old, new, None)? {
        writeln!(out, "{}", style.paint_if(colour, line.trim_end()))?;
    }
    Ok(())
}
