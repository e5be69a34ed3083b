//! Printing for a terminal: whether it has colour, and changes to code.

use std::io::{IsTerminal, Write};

use anyhow::Result;

use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::step::Files;

/// Whether standard output is a terminal that acts on escape codes.
pub fn terminal_takes_codes() -> bool {
    // Windows' old console prints the codes as they are. Newer terminals there announce themselves.
    std::io::stdout().is_terminal()
        && std::env::var("TERM").as_deref() != Ok("dumb")
        && (!cfg!(windows)
            || ["WT_SESSION", "TERM", "TERM_PROGRAM"]
                .into_iter()
                .any(is_set))
}

pub fn terminal_has_colour() -> bool {
    terminal_takes_codes() && !is_set("NO_COLOR")
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Prints the edits that turn one program into another, as the book would show them.
pub fn print_diff(old: &Files, new: &Files, colour: bool, out: &mut dyn Write) -> Result<()> {
    let paint = |code: &str, text: &str| {
        if colour {
            format!("\x1b[{code}m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    };
    let mut changes = Changes::between(old, new)?;
    for file in changes
        .files
        .values_mut()
        .filter(|file| !file.pending().is_empty())
    {
        for edit in file.show(&[], None)? {
            writeln!(
                out,
                "{}",
                paint("1", &format!("{}: {}", edit.path, edit.label))
            )?;
            for (index, run) in edit.runs.iter().enumerate() {
                if index > 0 {
                    writeln!(out, "{}", paint("2", "  ..."))?;
                }
                for line in run {
                    let line = match line.mark {
                        Mark::Same => format!("  {}", line.text),
                        Mark::Added => paint("32", &format!("+ {}", line.text)),
                        Mark::Removed => paint("31", &format!("- {}", line.text)),
                    };
                    writeln!(out, "{}", line.trim_end())?;
                }
            }
            writeln!(out)?;
        }
    }
    for path in &changes.binaries {
        writeln!(
            out,
            "{}",
            paint("1", &format!("{path}: new or different, and not text"))
        )?;
    }
    Ok(())
}
