//! Compares what the program did with what a case expects. `None` means that they agree.

use checker::process::{Ending, Output};
use serde_json::Value;

use crate::stage::Run;

const WIDTH: usize = 79;
/// The most lines of the program's output to show.
const HEIGHT: usize = 6;

pub fn run(run: &Run, output: &Output) -> Option<String> {
    let Ending::Exited(status) = output.ending else {
        let why = output.describe_failure();
        return Some(format!(
            "Your program was stopped, because {why}.\nLook for a loop that never ends.\n"
        ));
    };
    let errors = match output.stderr.trim() {
        "" => "It printed nothing on standard error.\n".to_owned(),
        text => format!("On standard error, it printed:\n{}", excerpt(text, HEIGHT)),
    };
    if status.code() != Some(run.status) {
        let got = match status.code() {
            Some(code) => format!("it was {code}"),
            None => "your program crashed".to_owned(),
        };
        let expected = run.status;
        return Some(format!(
            "The exit status should be {expected}, but {got}.\n{errors}"
        ));
    }
    let stderr = output.stderr.to_lowercase();
    let mut words = run.stderr.iter();
    if let Some(word) = words.find(|word| !stderr.contains(&word.to_lowercase())) {
        return Some(format!(
            "The error message should contain `{word}`.\n{errors}"
        ));
    }
    let table = difference(&run.stdout, &output.stdout)?;
    Some(format!("The standard output is not right.\n{table}"))
}

pub fn file(name: &str, expected: &str, got: &str) -> Option<String> {
    let table = match [expected, got].map(serde_json::from_str::<Value>) {
        [Ok(expected), Ok(got)] => difference(&format!("{expected:#}"), &format!("{got:#}"))?,
        [Ok(_), Err(why)] => format!("It is not JSON:\n{}", excerpt(&why.to_string(), 1)),
        [Err(_), _] => difference(expected, got)?,
    };
    Some(format!("Afterwards, {name} is not right.\n{table}"))
}

/// The two texts side by side, around the first line that differs.
fn difference(expected: &str, got: &str) -> Option<String> {
    let [expected, got] =
        [expected, got].map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)));
    let length = expected.len().max(got.len());
    let first = (0..length).find(|&row| expected.get(row) != got.get(row))?;
    let widths = expected.iter().map(|line| line.chars().count());
    let width = widths.fold("(nothing)".len(), usize::max);
    let mut table = format!("  {:width$} | got\n", "expected");
    for row in (first.saturating_sub(HEIGHT / 2)..length).take(HEIGHT) {
        let (mark, absent) = if row == first {
            ('>', "(nothing)")
        } else {
            (' ', "")
        };
        let [left, right] = [&expected, &got].map(|lines| *lines.get(row).unwrap_or(&absent));
        table += &format!("{mark} {left:width$} | {right}\n");
    }
    Some(excerpt(&table, HEIGHT + 1))
}

/// The first lines of a text, indented and cut to fit the screen. Invisible characters are shown.
pub fn excerpt(text: &str, height: usize) -> String {
    let mut shown = String::new();
    for line in text.lines().take(height) {
        let mut visible = String::from("  ");
        for c in line.trim_end().chars().take(WIDTH) {
            if c.is_control() || c == '\u{feff}' {
                visible.extend(c.escape_default());
            } else {
                visible.push(c);
            }
        }
        if visible.chars().count() > WIDTH {
            visible = visible.chars().take(WIDTH - 1).chain(['…']).collect();
        }
        shown += &format!("{visible}\n");
    }
    if text.lines().count() > height {
        shown += "  …\n";
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_and_trailing_spaces_may_differ() {
        assert_eq!(difference("a\nb\n", "a  \r\nb"), None);
        for wrong in [" a\nb", "a\n\nb", "A\nb", "a", "a\nb\nc", ""] {
            assert!(difference("a\nb\n", wrong).is_some(), "{wrong:?}");
        }
    }

    #[test]
    fn a_late_difference_is_shown_and_fits_the_screen() {
        let same = "same\n".repeat(50);
        let got = format!("{same}\u{feff}{}", "long".repeat(50));
        let table = difference(&same, &got).unwrap();
        assert!(table.contains(r"> (nothing) | \u{feff}long"), "{table}");
        assert!(table.lines().count() <= HEIGHT + 1);
        assert!(table.lines().all(|line| line.chars().count() <= WIDTH));
    }

    #[test]
    fn json_is_compared_as_values() {
        let expected = r#"{"a": 1, "b": "x"}"#;
        assert_eq!(file("f", expected, "{\n\"b\":\"x\",\"a\":1}"), None);
        for wrong in [r#"{"a": "1", "b": "x"}"#, r#"{"a": 1}"#, "{", ""] {
            assert!(file("f", expected, wrong).is_some(), "{wrong:?}");
        }
        assert_eq!(file("f", "{ broken", "{ broken"), None);
        assert!(file("f", "{ broken", "{}").is_some());
    }

    #[test]
    fn a_run_needs_its_status_and_its_words() {
        let output = Output {
            ending: Ending::Exited(Default::default()),
            stdout: String::new(),
            stderr: "Usage: tool FILE".into(),
        };
        let passes = |status, word: &str| {
            let expected = Run {
                status,
                stderr: vec![word.into()],
                ..Run::default()
            };
            run(&expected, &output).is_none()
        };
        assert!(passes(0, "usage"));
        assert!(!passes(2, "usage"));
        assert!(!passes(0, "missing"));
    }
}
