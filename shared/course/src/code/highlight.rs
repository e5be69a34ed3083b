//! Colours Rust as HTML. It works on any text, since a stored edit need not parse.

const KEYWORDS: [&str; 37] = [
    "as", "async", "await", "break", "const", "continue", "crate", "dyn", "else", "enum", "extern",
    "false", "fn", "for", "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub",
    "ref", "return", "self", "static", "struct", "super", "trait", "true", "type", "unsafe", "use",
    "where", "while",
];
const PRIMITIVES: [&str; 15] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "isize", "str", "u8", "u16", "u32",
    "u64", "usize",
];

/// Text made safe for HTML and its attributes. It comes out on one line, because an empty line would
/// end the HTML in a Markdown page, and with no `{{`, which mdBook might take for a directive.
pub fn escape(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '"' => html.push_str("&quot;"),
            '\n' => html.push_str("&#10;"),
            '{' if html.ends_with('{') => html.push_str("&#123;"),
            _ => html.push(c),
        }
    }
    html
}

/// The HTML of each line.
pub fn rust(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    let mut rest = text;
    while !rest.is_empty() {
        let (length, class) = token(rest);
        for (index, piece) in rest[..length].split('\n').enumerate() {
            if index > 0 {
                lines.push(String::new());
            }
            let line = lines.last_mut().expect("never empty");
            match class {
                Some(class) if !piece.is_empty() => {
                    line.extend(["<span class=\"", class, "\">", &escape(piece), "</span>"]);
                }
                _ => line.push_str(&escape(piece)),
            }
        }
        rest = &rest[length..];
    }
    lines
}

/// The length of the token that `text` begins with, and its class in the style sheet.
fn token(text: &str) -> (usize, Option<&'static str>) {
    let through = |end: &str, from: usize| {
        text[from..]
            .find(end)
            .map_or(text.len(), |at| from + at + end.len())
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let bytes = text.as_bytes();
    match bytes {
        [b'/', b'/', ..] => (text.find('\n').unwrap_or(text.len()), Some("comment")),
        [b'/', b'*', ..] => (through("*/", 2), Some("comment")),
        [b'#', b'[' | b'!', ..] => (through("]", 1), Some("meta")),
        [b'"', ..] => (string_length(bytes), Some("string")),
        [b'r', b'"' | b'#', ..] if text[1..].trim_start_matches('#').starts_with('"') => {
            let quote = through("\"", 1);
            (
                through(&format!("\"{}", &text[1..quote - 1]), quote),
                Some("string"),
            )
        }
        [b'\'', b'\\', escaped, ..] if escaped.is_ascii() => (through("'", 3), Some("string")),
        [b'\'', ..] => match text.char_indices().nth(2) {
            Some((at, '\'')) => (at + 1, Some("string")),
            _ => (1, None),
        },
        [b'0'..=b'9', ..] => {
            let is_point =
                |at: usize| bytes[at] == b'.' && bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
            let is_digit =
                |at: usize| bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_' || is_point(at);
            let is_range = |at: usize| text[at..].starts_with("..");
            (
                (1..bytes.len())
                    .find(|&at| !is_digit(at) || is_range(at))
                    .unwrap_or(bytes.len()),
                Some("number"),
            )
        }
        _ if text.starts_with(is_word) => {
            let (word, after) = text.split_at(text.find(|c| !is_word(c)).unwrap_or(text.len()));
            (word.len(), word_class(word, after))
        }
        _ => {
            let starts_token = |c: char| is_word(c) || matches!(c, '/' | '#' | '"' | '\'');
            let next = text.char_indices().skip(1).find(|&(_, c)| starts_token(c));
            (next.map_or(text.len(), |(at, _)| at), None)
        }
    }
}

fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

fn word_class(word: &str, after: &str) -> Option<&'static str> {
    if word.starts_with(char::is_uppercase) {
        let is_constant = word.len() > 1 && !word.contains(char::is_lowercase);
        Some(if is_constant { "number" } else { "type" })
    } else if KEYWORDS.contains(&word) {
        Some("keyword")
    } else if after.starts_with('(') || after.starts_with("!(") || after.starts_with("![") {
        Some("call")
    } else {
        PRIMITIVES.contains(&word).then_some("type")
    }
}
