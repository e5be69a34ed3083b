//! The section of "When the compiler says no" that is about an error.

use crate::cargo::Diagnostic;
use crate::repo::Repo;

pub const PAGE: &str = "rust/errors.md";

pub struct Advice {
    pub heading: String,
    /// Its `id` in the page.
    pub anchor: String,
    /// As plain text, without the examples.
    pub paragraphs: Vec<String>,
}

/// A heading ends with its error's code. For an error with no code, it has the message's first words.
pub fn on(repo: &Repo, error: &Diagnostic) -> Option<Advice> {
    let page = repo.read(&format!("book/src/{PAGE}")).ok()?;
    let sections = page.split("\n## ").skip(1);
    let (heading, text) = sections
        .filter_map(|section| section.split_once('\n'))
        .find(|(heading, _)| {
            let words = heading.trim_start_matches("error: ").split(',').next();
            match &error.code {
                Some(code) => heading.contains(code),
                None => words.is_some_and(|words| error.summary.contains(words)),
            }
        })?;
    let is_prose = |paragraph: &&str| {
        !paragraph.is_empty() && !paragraph.starts_with(['{', '<']) && !paragraph.starts_with("```")
    };
    let kept = heading
        .chars()
        .filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    Some(Advice {
        heading: heading.to_owned(),
        anchor: String::from_iter(kept).to_lowercase().replace(' ', "-"),
        paragraphs: text
            .split("\n\n")
            .map(str::trim)
            .filter(is_prose)
            .map(plain)
            .collect(),
    })
}

/// Markdown without its emphasis, or the addresses of its links.
fn plain(markdown: &str) -> String {
    let mut text = markdown.to_owned();
    while let Some((before, rest)) = text.split_once("](")
        && let (Some(open), Some((_, after))) = (before.rfind('['), rest.split_once(')'))
    {
        text = format!("{}{}{after}", &before[..open], &before[open + 1..]);
    }
    let parts = text
        .split('`')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part.replace('*', ""),
            _ => part.to_owned(),
        });
    parts.collect::<Vec<_>>().join("`")
}

#[test]
fn an_error_finds_its_section_by_code_or_by_words() {
    let repo = &Repo::find().unwrap();
    let about = |code: Option<&str>, message: &str| {
        let (code, summary) = (code.map(str::to_owned), message.to_owned());
        on(
            repo,
            &Diagnostic {
                code,
                summary,
                ..Diagnostic::default()
            },
        )
    };
    let types = about(Some("E0308"), "").unwrap();
    assert_eq!(types.anchor, "mismatched-types-e0308");
    let text = types.paragraphs.concat();
    assert!(
        text.contains("The fix:") && !text.contains("{{#") && !text.contains("]("),
        "{text}"
    );
    assert!(
        about(None, "expected `;`, found `let`")
            .unwrap()
            .heading
            .contains("expected `;`")
    );
    assert!(about(Some("E9999"), "mismatched types").is_none());
}
