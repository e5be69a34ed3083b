//! The last stage of judging a turn: its tests, and the review that follows when it passes.

use anyhow::Result;

use super::review::{Review, describe_lints};
use crate::build::Builder;
use crate::build::rustc::{Compiler, RustcBuilder};
use crate::checkpoint::turn::Turn;
use crate::code::outline::{Piece, Role};
use crate::code::{Source, items, replacement};
use crate::folder::Files;
use crate::own_tests::OwnTests;
use crate::task::gaps::Judge;

impl Turn {
    /// For a turn that tests judge: what the work still lacks, in a sentence, if it lacks anything.
    /// `own_tests` is the result of the tests on the code as it is.
    pub fn test_shortfall(
        &self,
        code: &Files,
        own_tests: &OwnTests,
        compiler: &Compiler,
    ) -> Result<Option<String>> {
        let lacks = |text: &str| Ok(Some(text.to_owned()));
        match (&self.brief.judge, own_tests) {
            (Judge::Rule(_), _) => Ok(None),
            (_, OwnTests::NotRun) => lacks("Your code has no `#[test]` yet."),
            (_, OwnTests::CompileError(_) | OwnTests::Failed(_)) => lacks("Every test must pass."),
            (Judge::Test(name), _) if self.lacks_its_test(code) => {
                lacks(&format!("Your code does not have the test `{name}` yet."))
            }
            (Judge::Test(_), _) => Ok(None),
            (Judge::Catches(bug), OwnTests::Passed) => {
                let name = bug.function.as_deref().unwrap_or_default();
                let work = replacement::apply(code.clone(), std::slice::from_ref(bug)).ok();
                let build = work.map(|work| {
                    RustcBuilder {
                        compiler,
                        work: &work,
                    }
                    .build_tests()
                });
                let result = build.transpose()?.flatten().map(|it| OwnTests::run(&it));
                match result.transpose()? {
                    Some(OwnTests::Failed(_)) => Ok(None),
                    Some(OwnTests::Passed) => lacks(&format!(
                        "Your tests pass. But they still pass in a copy of your game where we put \
                         a bug into `{name}`. A test must fail when the code is wrong."
                    )),
                    _ => lacks(&format!(
                        "To try your test, we put a bug into `{name}` in a copy of your game. For \
                         that, `{name}` must have the name and the parameters that the book gave it."
                    )),
                }
            }
        }
    }

    /// `later` is our file at the turn's checkpoint. An item that it lacks is the learner's own.
    pub(super) fn review(
        &self,
        code: &Files,
        later: &Files,
        compiler: &Compiler,
    ) -> Result<Review> {
        let parse = |files: &Files| {
            let bytes = files.get(&self.path).map_or(&[][..], Vec::as_slice);
            Source::parse(&self.path, &String::from_utf8_lossy(bytes))
        };
        let source = parse(code)?;
        let ours = parse(later)?;
        let is_in_turn = |piece: &&Piece| {
            let is_own = !ours.pieces.iter().any(|it| it.name == piece.name);
            piece.role == Role::Item && (is_own || self.items.contains(&piece.name))
        };
        let pieces: Vec<&Piece> = source.pieces.iter().filter(is_in_turn).collect();
        let is_in_pieces = |(file, line): &(String, usize)| {
            *file == self.path && pieces.iter().any(|it| it.lines.contains(&(line - 1)))
        };
        let mut lints = compiler.lint(code);
        if let Ok(lints) = &mut lints {
            lints.retain(|it| it.place.as_ref().is_some_and(is_in_pieces));
        }
        let texts: Vec<String> = pieces.iter().map(|it| items::text(&source, it)).collect();
        Ok(Review {
            heading: format!("You have done your turn: {}.", self.title),
            theirs: texts.join("\n"),
            ours: self.answer(),
            why: self.brief.why.trim().to_owned(),
            clippy: describe_lints(lints),
        })
    }
}
