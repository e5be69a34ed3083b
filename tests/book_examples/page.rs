//! Finds the examples in a page of "Rust from Python", and what the page says that they do.
//!
//! | a fence marked | holds |
//! | --- | --- |
//! | `rust`, `python` | a whole program that runs to its end |
//! | `rust,compile_fail,E0382` | one that is refused, with that error and no other |
//! | `rust,should_panic`, `python,raises` | one that stops part of the way through |
//! | `text,from-rust`, `text,from-python`, `text,from-both` | the output of the last such program |
//! | `sh` | `cargo` and `cd` commands |
//!
//! The output is all that the program prints or, if it fails, some words of its complaint.
//!
//! Any other way of showing code is a fault, so that no example can escape the tests.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    Python,
}

#[derive(Debug, PartialEq)]
pub enum Fate {
    Runs,
    Stops,
    Refused(String),
}

#[derive(Debug)]
pub struct Example {
    pub line: usize,
    pub language: Language,
    pub fate: Fate,
    pub code: String,
    pub says: Option<String>,
}

const OTHER_WAYS_TO_SHOW_CODE: [&str; 7] = [
    "```",
    "~~~",
    "<pre",
    "<code",
    "{{#include",
    "{{#rustdoc_include",
    "{{#playground",
];

pub fn examples(page: &str) -> Result<Vec<Example>, String> {
    let mut examples = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((number, line)) = lines.next() {
        let fault = |why: &str| format!("line {number}: {why}");
        let Some(mark) = line.strip_prefix("```") else {
            if shows_code(line) {
                return Err(fault(
                    "no test reads this code; use an unindented ``` fence",
                ));
            }
            continue;
        };
        let mut text = String::new();
        loop {
            match lines.next() {
                Some((_, "```")) => break,
                Some((_, line)) => text += &format!("{line}\n"),
                None => return Err(fault("the fence is never closed")),
            }
        }
        add(&mut examples, number, mark, text).map_err(fault)?;
    }
    Ok(examples)
}

fn shows_code(line: &str) -> bool {
    let line = line.to_lowercase();
    line.contains("    ")
        || line.contains('\t')
        || OTHER_WAYS_TO_SHOW_CODE.iter().any(|way| line.contains(way))
}

fn add(
    examples: &mut Vec<Example>,
    line: usize,
    mark: &str,
    text: String,
) -> Result<(), &'static str> {
    use Language::{Python, Rust};
    let is_command = |line: &str| line.starts_with("cargo ") || line.starts_with("cd ");
    let (language, fate) = match mark.split(',').collect::<Vec<_>>()[..] {
        ["rust"] => (Rust, Fate::Runs),
        ["rust", "should_panic"] => (Rust, Fate::Stops),
        ["rust", "compile_fail", code] => (Rust, Fate::Refused(code.to_string())),
        ["python"] => (Python, Fate::Runs),
        ["python", "raises"] => (Python, Fate::Stops),
        ["text", "from-rust"] => return claim(examples, Rust, &text),
        ["text", "from-python"] => return claim(examples, Python, &text),
        ["text", "from-both"] => {
            return claim(examples, Rust, &text).and(claim(examples, Python, &text));
        }
        ["sh"] if text.lines().all(is_command) => return Ok(()),
        _ => return Err("no test reads this fence; tests/book_examples/page.rs lists the marks"),
    };
    examples.push(Example {
        line,
        language,
        fate,
        code: text,
        says: None,
    });
    Ok(())
}

fn claim(examples: &mut [Example], language: Language, text: &str) -> Result<(), &'static str> {
    match examples.iter_mut().rfind(|it| it.language == language) {
        Some(example) if example.says.is_none() => {
            example.says = Some(text.to_string());
            Ok(())
        }
        _ => Err("this output has no example of its own above it"),
    }
}

#[test]
fn no_code_escapes() {
    for page in [
        "```\nfn main() {}\n```",
        "```rs\nfn main() {}\n```",
        "```rust,ignore\nfn main() {}\n```",
        "```rust,compile_fail\nfn main() {}\n```",
        "```text\nfn main() {}\n```",
        "```sh\nfn main() {}\n```",
        "````rust\nfn main() {}\n````",
        "~~~rust\nfn main() {}\n~~~",
        "> ```rust\n> fn main() {}\n> ```",
        "- A list\n\n  ```rust\n  fn main() {}\n  ```",
        "Indented:\n\n    fn main() {}",
        "<PRE>fn main() {}</PRE>",
        "{{#include a.rs}}",
        "```rust\nfn main() {}",
        "```text,from-rust\n1\n```",
        "```rust\nfn main() {}\n```\n```text,from-both\n1\n```",
    ] {
        assert!(examples(page).is_err(), "this got through:\n{page}");
    }
}

#[test]
fn a_page_may_have_crlf_line_ends() {
    let found = examples("```rust\r\nfn main() {}\r\n```\r\n```text,from-rust\r\n1\r\n```\r\n");
    assert_eq!(found.unwrap()[0].says.as_deref(), Some("1\n"));
}
