//! Word wrapping for a terminal.

/// Text that goes to a file or a pipe fits a terminal of 80 columns.
const WIDTH: usize = 79;

/// One paragraph, wrapped. Its own line ends count as spaces.
pub fn wrap(paragraph: &str) -> String {
    let words: Vec<&str> = paragraph.split_whitespace().collect();
    wrap_line(&words.join(" "), WIDTH).join("\n") + "\n"
}

/// Wraps each line of some text. An indented line is code, a table or a command, so it stays whole.
pub fn wrap_prose(text: &str) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        let width = if line.starts_with("    ") {
            usize::MAX
        } else {
            WIDTH
        };
        wrapped += &wrap_line(line, width).join("\n");
        wrapped.push('\n');
    }
    wrapped
}

/// Breaks a line at spaces. The later parts keep its indent, which includes any bullet. A long word
/// is never split.
pub fn wrap_line(line: &str, width: usize) -> Vec<String> {
    let text = line.trim_start_matches(' ');
    let indent = line.len() - text.strip_prefix("- ").unwrap_or(text).len();
    let mut lines = Vec::new();
    let mut current = String::new();
    for word in line.split_inclusive(' ') {
        let length = current.chars().count() + word.trim_end().chars().count();
        if length > width && !current.trim().is_empty() && word != " " {
            lines.push(current.trim_end().to_owned());
            current = " ".repeat(indent.min(width / 4));
        }
        current += word;
    }
    lines.push(current.trim_end().to_owned());
    lines
}

pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

#[test]
fn a_line_breaks_between_words_and_keeps_its_spacing() {
    assert_eq!(wrap_line("one two three", 7), ["one two", "three"]);
    assert_eq!(wrap_line("  a  b   last", 8), ["  a  b", "  last"]);
    assert_eq!(wrap_line("- one two", 8), ["- one", "  two"]);
    assert_eq!(wrap_line("unbreakable word", 4), ["unbreakable", "word"]);
}
