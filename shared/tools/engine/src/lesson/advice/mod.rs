//! Advice on a compile error, in the learner's own names.
//!
//! The advice is data, in `book/advice`. A rule has [`pattern`]s for the compiler's message, and
//! may ask for a [`lookup`] in the code. The first rule that fits is used.

mod braces;
mod definitions;
mod lookup;
mod pattern;

use anyhow::Result;
use checker::report::wrap;
use serde::Deserialize;

use crate::diagnostic::Diagnostic;
use crate::folder::Files;
use crate::repo::Repo;
use lookup::{Context, Lookup};
use pattern::Captures;

pub const PAGE: &str = "rust/errors.md";
const FOLDER: &str = "book/advice";
/// More would push the error itself off a small screen.
const MAX_LINES: usize = 4;

#[derive(Clone)]
pub struct Advice {
    /// One plain paragraph, not wrapped.
    pub text: String,
    /// The `id` of the section of [`PAGE`] that is about this error.
    pub anchor: Option<String>,
}

/// `theirs` is the learner's `src/…` files. `ours` is the code that they are working towards, and
/// is empty for a game of their own.
pub fn on(repo: &Repo, error: &Diagnostic, theirs: &Files, ours: &Files) -> Option<Advice> {
    let context = Context::new(error, theirs, ours);
    let rules = rules(repo).ok()?;
    rules.iter().find_map(|rule| rule.apply(&context))
}

/// Every rule, in the order that they are tried.
pub fn rules(repo: &Repo) -> Result<Vec<Rule>> {
    #[derive(Deserialize)]
    struct File {
        rule: Vec<Rule>,
    }
    let mut rules = Vec::new();
    for name in repo.names(FOLDER, "toml") {
        let file: File = repo.read_toml(&format!("{FOLDER}/{name}.toml"))?;
        rules.extend(file.rule);
    }
    Ok(rules)
}

/// Each list holds patterns, of which one must match. An empty list asks for nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// For the error's first line.
    message: Vec<String>,
    /// For the line of code that the error points at.
    #[serde(default)]
    line: Vec<String>,
    /// For all that the compiler prints: labels, notes, help and quoted code.
    #[serde(default)]
    text: Vec<String>,
    /// Words that the compiler writes under a line of code. That line's number becomes `$line`.
    label: Option<String>,
    lookup: Option<Lookup>,
    /// The advice, with placeholders.
    pub say: String,
    pub section: Option<String>,
}

impl Rule {
    fn apply(&self, context: &Context) -> Option<Advice> {
        let text = context.error.text.as_str();
        let mut captures = Captures::new();
        for (patterns, subject) in [
            (&self.message, text.lines().next()?),
            (&self.line, context.line()),
            (&self.text, text),
        ] {
            if !patterns.is_empty() {
                let find = |it: &String| pattern::find(it, subject, &captures);
                captures = patterns.iter().find_map(find)?;
            }
        }
        if let Some(label) = &self.label {
            captures.insert("line".into(), labelled_line(text, label)?.into());
        }
        if let Some(lookup) = self.lookup {
            let found = context.look_up(lookup, &captures)?;
            captures.extend(found);
        }
        let text = pattern::fill(&self.say, &captures)?;
        (wrap(&text).lines().count() <= MAX_LINES).then(|| Advice {
            text,
            anchor: self.section.clone(),
        })
    }
}

/// The number in the margin of the last line of code that is quoted above the label.
fn labelled_line<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (above, _) = text.split_once(&format!(" {label}"))?;
    let mut margins = above.lines().filter_map(|line| line.split_once('|'));
    let (margin, _) = margins.rfind(|(margin, _)| margin.trim().parse::<usize>().is_ok())?;
    Some(margin.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_is_a_heading_of_the_page() {
        let repo = &Repo::find().unwrap();
        let page = repo.read(&format!("book/src/{PAGE}")).unwrap();
        let anchor = |heading: &str| {
            let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
            let kept: String = heading.chars().filter(is_kept).collect();
            kept.to_lowercase().replace(' ', "-")
        };
        let headings = page.lines().filter_map(|line| line.strip_prefix("## "));
        let mut anchors: Vec<String> = headings.map(anchor).collect();
        let rules = rules(repo).unwrap().into_iter();
        let mut sections: Vec<String> = rules.filter_map(|rule| rule.section).collect();
        anchors.sort();
        sections.sort();
        sections.dedup();
        assert_eq!(sections, anchors);
    }

    #[test]
    fn the_message_chooses_the_advice_and_the_code_does_not() {
        let repo = &Repo::find().unwrap();
        let about = |message: &str| {
            let error = Diagnostic {
                text: format!("error[E0277]: {message}"),
                ..Diagnostic::default()
            };
            on(repo, &error, &Files::new(), &Files::new()).map(|advice| advice.text)
        };
        let advice = about("the type `[T]` cannot be indexed by `u8`").unwrap();
        assert!(advice.contains("`as usize`"), "{advice}");
        assert_eq!(about("`Rc<u8>` cannot be sent between threads"), None);
    }

    #[test]
    fn advice_that_would_not_fit_on_the_screen_is_not_given() {
        let repo = &Repo::find().unwrap();
        let is_given = |name: &str| {
            let error = Diagnostic::error(format!("missing field `{name}` in initializer of `T`"));
            on(repo, &error, &Files::new(), &Files::new()).is_some()
        };
        assert!(is_given("short"));
        assert!(!is_given(&"long ".repeat(60)));
    }
}
