//! Judges one exercise: it must compile, keep to its limits, and pass the tests that it came with.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use checker::process::{self, Limits};
use checker::report::indent;
use proc_macro2::{TokenStream, TokenTree};

use crate::build::invoke::{self, Crate, Kind};
use crate::build::seal::{self, Route, Seal};
use crate::build::{TempFolder, TestBuild};
use crate::code::{items, reindent};
use crate::diagnostic::{self, Diagnostic};
use crate::exercise::{Exercise, TESTS};
use crate::folder;
use crate::own_tests::OwnTests;
use crate::repo::Repo;

/// The given tests are compiled under this name, so that no others can be taken for them.
const GIVEN: &str = "given_tests";
const MAX_STATEMENT_LINES: usize = 6;

#[derive(Clone, Default)]
pub struct Attempt {
    pub diagnostics: Vec<Diagnostic>,
    /// Why code that compiles does not pass: a line, and then any evidence.
    pub failure: Option<(String, String)>,
    /// Where sealed work tries to reach outside itself.
    pub escapes: Vec<String>,
}

impl Attempt {
    pub fn has_passed(&self) -> bool {
        self.failure.is_none() && diagnostic::first_error(&self.diagnostics).is_none()
    }

    /// What is wrong, as plain text. It is empty if nothing is.
    pub fn describe(&self) -> String {
        match (diagnostic::first_error(&self.diagnostics), &self.failure) {
            (Some(error), _) => format!("It does not compile.\n{}", error.text),
            (None, Some((headline, evidence))) => format!("{headline}\n{evidence}"),
            (None, None) => String::new(),
        }
    }
}

/// A file that has been compiled with its tests.
struct Run {
    diagnostics: Vec<Diagnostic>,
    escapes: Vec<String>,
    tests: OwnTests,
    /// The names of its tests, as the program lists them.
    list: String,
}

impl Exercise {
    /// Judges the user's own text, unsealed. An `Err` is never the fault of that text.
    pub fn judge(&self, repo: &Repo, text: &str) -> Result<Attempt> {
        self.judge_under(None, repo, text)
    }

    /// Like [`judge`](Self::judge), for work that is being marked.
    pub fn judge_sealed(&self, repo: &Repo, text: &str) -> Result<Attempt> {
        let seal = Seal::get(repo)?;
        let attempt = self.judge_under(Some(seal), repo, text)?;
        if seal.route == Route::Wasm && !attempt.has_passed() {
            let ours = self.judge_under(Some(seal), repo, &self.answer_text(repo)?)?;
            ensure!(
                ours.has_passed(),
                "even our answer to `{}` fails as WebAssembly, which has no threads. Mark this \
                 topic on Linux",
                self.name
            );
        }
        Ok(attempt)
    }

    fn judge_under(&self, seal: Option<&Seal>, repo: &Repo, text: &str) -> Result<Attempt> {
        let start = self.starting_text(repo)?;
        let (_, given) = start.split_once(TESTS).context("an exercise needs tests")?;
        let given = given.trim_end();
        let renamed = given.replacen("mod tests", &format!("mod {GIVEN}"), 1);
        let is_intact = text.contains(given);
        let compiled = match (self.asks_for_tests(), is_intact) {
            (true, _) => text.to_owned(),
            (false, true) => text.replacen(given, &renamed, 1),
            (false, false) => format!("{text}\n{TESTS}{renamed}\n"),
        };
        let run = self.run(seal, repo, &compiled)?;

        let mut failure = describe(&run.tests, &compiled);
        if self.bugs.is_empty() {
            let is_listed = |line: &&str| line.starts_with(GIVEN);
            if run.list.lines().filter(is_listed).count() < given.matches("#[test]").count() {
                failure = failure.or(alone(
                    "The exercise's tests are switched off. Put them back.",
                ));
            }
            if let Some((_, evidence)) = failure.as_mut().filter(|_| !is_intact) {
                *evidence +=
                    "\nYou have changed the tests, so a copy of the original ones is run too.";
            }
        }
        let mut attempt = Attempt {
            diagnostics: run.diagnostics,
            escapes: run.escapes,
            failure: failure.or_else(|| self.broken_limit(text)),
        };
        if diagnostic::first_error(&attempt.diagnostics).is_some() {
            attempt.failure = None;
        } else if attempt.failure.is_none() {
            attempt.failure = self.missed_bug(seal, repo, text)?;
        }
        Ok(attempt)
    }

    /// Clippy's advice on some text. An `Err` means that Clippy could not be run.
    pub fn lint(&self, repo: &Repo, text: &str) -> Result<Vec<Diagnostic>> {
        invoke::lint(&self.stage(repo, text)?.0, &self.path(), &[])
    }

    fn stage(&self, repo: &Repo, text: &str) -> Result<TempFolder> {
        let temporary = TempFolder::new(&repo.target()?.join("course/exercises"))?;
        folder::write(&temporary.0.join(self.path()), text)?;
        Ok(temporary)
    }

    fn run(&self, seal: Option<&Seal>, repo: &Repo, text: &str) -> Result<Run> {
        let temporary = self.stage(repo, text)?;
        let dir = temporary.0.clone();
        let root = self.path();
        let krate = Crate {
            flags: &["-Adead_code".into()],
            ..Crate::new(&dir, &root, "tests", Kind::Tests)
        };
        let compiled = seal::compile(seal, &krate)?;
        let mut run = Run {
            diagnostics: compiled.diagnostics,
            escapes: compiled.escapes,
            tests: OwnTests::NotRun,
            list: String::new(),
        };
        if let Some(file) = compiled.file {
            let mut list = Command::new(&file);
            run.list = process::run(
                list.args(["--list", "--format=terse"]),
                "",
                Limits::seconds(10),
            )?
            .stdout;
            run.tests = OwnTests::run(&TestBuild {
                programs: vec![temporary.into_program(file)],
                dir,
                ..TestBuild::default()
            })?;
        }
        Ok(run)
    }

    fn broken_limit(&self, text: &str) -> Option<(String, String)> {
        let code = text.split(TESTS).next().unwrap_or_default();
        let code = tokens(code.parse().unwrap_or_default());
        let has = |phrase: &&String| {
            let wanted = tokens(phrase.parse().unwrap_or_default());
            code.windows(wanted.len().max(1)).any(|it| it == wanted)
        };
        let opening = "The tests pass. But this exercise asks you";
        if let Some(phrase) = self.forbids.iter().find(has) {
            return alone(&format!("{opening} not to use `{phrase}`."));
        }
        let phrase = self.needs.iter().find(|it| !has(it))?;
        alone(&format!("{opening} to use `{phrase}`."))
    }

    /// The learner's tests must pass with the functions as they were given, and fail with each bug.
    fn missed_bug(
        &self,
        seal: Option<&Seal>,
        repo: &Repo,
        text: &str,
    ) -> Result<Option<(String, String)>> {
        if self.bugs.is_empty() {
            return Ok(None);
        }
        let start = self.starting_text(repo)?;
        let given = start.split(TESTS).next().unwrap_or_default();
        let tests = text.find(TESTS).map_or("", |at| &text[at..]);
        let right = format!("{given}{tests}");
        if right != text && !matches!(self.run(seal, repo, &right)?.tests, OwnTests::Passed) {
            return Ok(alone(
                "Change only the tests. They must pass with the code that you were given.",
            ));
        }
        for bug in &self.bugs {
            let wrong = items::with_body(&self.path(), &right, &bug.function, &bug.becomes)?;
            if !matches!(self.run(seal, repo, &wrong)?.tests, OwnTests::Failed(_)) {
                return Ok(alone(&format!(
                    "Your tests pass, but they miss this bug: {}",
                    bug.what
                )));
            }
        }
        Ok(None)
    }
}

/// A failure that has no evidence to show.
fn alone(headline: &str) -> Option<(String, String)> {
    Some((headline.to_owned(), String::new()))
}

/// `text` is the file that was compiled.
fn describe(tests: &OwnTests, text: &str) -> Option<(String, String)> {
    let OwnTests::Failed(failures) = tests else {
        return None;
    };
    let first = &failures[0];
    let name = first.name.rsplit("::").next().unwrap_or_default();
    let mut evidence = String::new();
    for line in first.output.lines() {
        evidence += &match line.split_once(" panicked at ") {
            Some((_, place)) => format!("It stops at {place}\n{}", statement_at(text, place)),
            None if line.contains("did not end in time") => {
                "Look for a loop that never ends.\n".into()
            }
            None => indent(line),
        };
    }
    Some((format!("This test fails: {name}"), evidence))
}

/// The lines of the statement at `FILE:LINE:COLUMN`, which have a failing assertion's inputs.
fn statement_at(text: &str, place: &str) -> String {
    let number = place
        .strip_prefix("src")
        .and_then(|it| it.split(':').nth(1)?.parse().ok());
    let lines = text.lines().skip(number.unwrap_or(usize::MAX) - 1);
    let mut statement = String::new();
    for line in lines.take(MAX_STATEMENT_LINES) {
        statement.extend([line, "\n"]);
        if statement.matches('(').count() <= statement.matches(')').count() {
            break;
        }
    }
    indent(&reindent(&statement, 0))
}

/// The words and the punctuation of some code, without its comments, strings or brackets.
fn tokens(code: TokenStream) -> Vec<String> {
    let of_tree = |tree| match tree {
        TokenTree::Group(group) => tokens(group.stream()),
        TokenTree::Literal(_) => Vec::new(),
        token => vec![token.to_string()],
    };
    code.into_iter().flat_map(of_tree).collect()
}
