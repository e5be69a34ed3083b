//! What the page must know about a game. It is read from the game's source, so that it cannot drift.

use course::step::Files;
use proc_macro2::{TokenStream, TokenTree};
use serde_json::{Value, json};

pub fn about(title: &str, program: &Files) -> Value {
    let tokens = tokens_of(program);
    let main = program
        .get("src/main.rs")
        .map(|bytes| String::from_utf8_lossy(bytes));
    json!({
        "title": title,
        "summary": summary(&main.unwrap_or_default()),
        "touchKeys": touch_keys(&tokens),
        "hasUprightLayout": tokens.windows(2).any(|pair| pair == ["fn", "lay_out"]),
        "fileFlag": file_flag(&tokens),
    })
}

/// What a program gives `App::new`, if that is a string or a constant that holds one.
pub fn title(program: &Files) -> Option<String> {
    let tokens = tokens_of(program);
    let call = tokens
        .windows(5)
        .find(|it| it[..4] == ["App", ":", ":", "new"])?;
    let constant = tokens
        .windows(2)
        .position(|it| it[0] == "const" && it[1] == call[4]);
    let literal = constant
        .and_then(|at| tokens[at..].iter().find(|it| it.ends_with('"')))
        .unwrap_or(&call[4]);
    Some(syn::parse_str::<syn::LitStr>(literal).ok()?.value())
}

fn tokens_of(program: &Files) -> Vec<String> {
    let mut tokens = Vec::new();
    for (_, bytes) in program.iter().filter(|(file, _)| file.ends_with(".rs")) {
        // What is wrong with a file is for the compiler to say.
        flatten(
            String::from_utf8_lossy(bytes).parse().unwrap_or_default(),
            &mut tokens,
        );
    }
    tokens
}

/// Code as a list of words and marks. A comment is left out, and a string is one word.
fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    for tree in stream {
        match tree {
            TokenTree::Group(group) => flatten(group.stream(), tokens),
            other => tokens.push(other.to_string()),
        }
    }
}

/// The opening comment of `main.rs`, less its title: what the step adds, and its controls.
fn summary(main: &str) -> String {
    let comment = main.lines().map_while(|line| line.strip_prefix("//!"));
    let words = comment.skip(1).flat_map(str::split_whitespace);
    words.collect::<Vec<_>>().join(" ").replace('`', "")
}

/// Every `Key::…` that the step names, unless a finger can play it already.
fn touch_keys(tokens: &[String]) -> Vec<&str> {
    let has_buttons = tokens.windows(2).any(|pair| pair == ["fn", "buttons"]);
    let is_dragged = tokens.iter().any(|token| token == "pointer_held");
    if has_buttons || is_dragged {
        return Vec::new();
    }
    let paths = tokens.windows(4).filter(|it| it[..3] == ["Key", ":", ":"]);
    let mut keys: Vec<&str> = paths.map(|path| path[3].as_str()).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// The step's own flag, such as `--levels`.
fn file_flag(tokens: &[String]) -> Option<&str> {
    let call = tokens.windows(2).find(|pair| pair[0] == "file_flag")?;
    Some(call[1].trim_matches('"'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(code: &str) -> Vec<String> {
        let mut tokens = Vec::new();
        flatten(code.parse().unwrap(), &mut tokens);
        tokens
    }

    #[test]
    fn touch_keys_are_those_in_the_code_and_not_in_its_comments_or_strings() {
        let code =
            "/// Key::A\nfn tick() { // Key::B\n f(Key::Z, [Key::Left, Key::Z], \"Key::C\") }";
        assert_eq!(touch_keys(&tokens(code)), ["Left", "Z"]);
    }

    #[test]
    fn a_step_that_a_finger_can_play_gets_none() {
        for code in ["fn buttons() { Key::Z }", "kit.pointer_held(); Key::Z"] {
            assert!(touch_keys(&tokens(code)).is_empty());
        }
    }

    #[test]
    fn the_summary_and_the_flag_are_found() {
        let main =
            "//! Title.\n//!\n//! One.\n//! `Two`.\n\nfn main() { a.file_flag(\"--x\", 1); }";
        assert_eq!(summary(main), "One. Two.");
        assert_eq!(file_flag(&tokens(main)), Some("--x"));
    }
}
