//! Syntax highlighting of Rust as HTML, with the compiler's own lexer.
//!
//! The lexer takes any text, and a stored edit need not parse. mdBook's highlighter would not do:
//! it sees only the lines shown, and drops their marks.

use engine::code::Source;
use engine::html::escape;
use rustc_lexer::{FrontmatterAllowed, LiteralKind, TokenKind};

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

/// The HTML of each line of a file.
pub fn file(source: &Source) -> &[String] {
    source.html.get_or_init(|| {
        if source.is_rust {
            rust(&source.lines.join("\n"))
        } else {
            source.lines.iter().map(|line| escape(line)).collect()
        }
    })
}

/// The HTML of each line. The classes are in `book/theme/code.css`.
pub fn rust(text: &str) -> Vec<String> {
    let mut runs: Vec<(usize, Option<&str>)> = Vec::new();
    let mut end = 0;
    let mut in_attribute = false;
    for token in rustc_lexer::tokenize(text, FrontmatterAllowed::No) {
        let start = end;
        end += token.len as usize;
        in_attribute |= token.kind == TokenKind::Pound && text[end..].starts_with(['[', '!']);
        let class = match token.kind {
            _ if in_attribute => Some("meta"),
            TokenKind::LineComment { .. } | TokenKind::BlockComment { .. } => Some("comment"),
            TokenKind::Literal {
                kind: LiteralKind::Int { .. } | LiteralKind::Float { .. },
                ..
            } => Some("number"),
            TokenKind::Literal { .. } => Some("string"),
            TokenKind::Ident => word_class(&text[start..end], &text[end..]),
            _ => None,
        };
        in_attribute &= token.kind != TokenKind::CloseBracket;
        match runs.last_mut() {
            Some(run) if run.1 == class => run.0 = end,
            _ => runs.push((end, class)),
        }
    }
    let mut html = String::new();
    let mut start = 0;
    for (end, class) in runs {
        for (index, piece) in text[start..end].split('\n').enumerate() {
            if index > 0 {
                html.push('\n');
            }
            match class {
                Some(class) if !piece.is_empty() => {
                    html.extend(["<span class=\"", class, "\">", &escape(piece), "</span>"]);
                }
                _ => html += &escape(piece),
            }
        }
        start = end;
    }
    html.split('\n').map(str::to_owned).collect()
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
