//! Finds where a listing goes in a learner's own text, which may have their own names, comments
//! and spacing, and need not parse.

mod matching;
pub mod runs;

use std::ops::Range;

use super::edit::Edit;
use super::indent_width;
use super::tokens::{Token, tokens};
use matching::File;

/// How many tokens beside a change show that it has been made in the right place.
const CONTEXT_TOKENS: usize = 4;

/// Each number is a byte of the learner's text.
#[derive(Debug, PartialEq)]
pub enum Place {
    /// The listing replaces this text, or removes it.
    Select(Range<usize>),
    /// The listing goes on a new line with this indent. That line takes the place of `room`, which
    /// is empty or a spare blank line.
    Insert { room: Range<usize>, indent: usize },
    /// The text has the change already, here.
    Made(usize),
}

/// Returns `None` if the text has nothing like the code around the change.
pub fn find(edit: &Edit, text: &str) -> Option<Place> {
    let ours = File::new(&edit.path, &edit.before);
    let theirs = File::new(&edit.path, text);
    let finder = Finder {
        edit,
        counterparts: matching::counterparts(&ours, &theirs),
        replaced: ours.tokens_on(&edit.replaced),
        ours,
        theirs,
    };
    if let Some(at) = finder.made_at() {
        Some(Place::Made(at))
    } else if finder.replaced.is_empty() {
        finder.insertion()
    } else {
        finder.selection()
    }
}

/// A learner's text after they press "Edit here", and paste what Copy gives.
pub fn paste(edit: &Edit, text: &str) -> Result<String, Option<Place>> {
    let (range, pasted) = match find(edit, text) {
        Some(Place::Select(range)) => (range, edit.pasted.trim_end_matches('\n')),
        Some(Place::Insert { room, .. }) => (room, edit.pasted.as_str()),
        other => return Err(other),
    };
    Ok([&text[..range.start], pasted, &text[range.end..]].concat())
}

struct Finder<'a> {
    edit: &'a Edit,
    ours: File<'a>,
    theirs: File<'a>,
    counterparts: Vec<Option<usize>>,
    /// Our tokens that the edit replaces.
    replaced: Range<usize>,
}

impl Finder<'_> {
    fn made_at(&self) -> Option<usize> {
        let pasted = tokens(&self.edit.pasted, self.edit.path.ends_with(".rs"));
        let above = code(&self.ours.tokens[..self.replaced.start]);
        let below = code(&self.ours.tokens[self.replaced.end..]);
        let lead = &above[above.len().saturating_sub(CONTEXT_TOKENS)..];
        let mut wanted = [lead, &code(&pasted)].concat();
        if !self.replaced.is_empty() {
            wanted.extend(below.iter().take(CONTEXT_TOKENS));
        }
        if wanted.is_empty() {
            return None;
        }
        let starts = |tokens: &[Token]| -> Vec<usize> {
            let code = code(tokens);
            let is_start = |&at: &usize| code[at..].starts_with(&wanted);
            (0..code.len()).filter(is_start).collect()
        };
        let found = starts(&self.theirs.tokens);
        if found.len() <= starts(&self.ours.tokens).len() {
            return None;
        }
        let their_code = self.theirs.tokens.iter().filter(|it| !it.is_comment);
        let first_new = their_code.take(found[0] + lead.len() + 1).last()?;
        Some(first_new.bytes.start)
    }

    fn insertion(&self) -> Option<Place> {
        let Edit { pasted, .. } = self.edit;
        let lines: Vec<&str> = self.edit.before.lines().collect();
        let (above, below) = lines.split_at(self.edit.replaced.start);
        let blanks_above = count_blank(above.iter().rev().copied());
        let blanks_below = count_blank(below.iter().copied());
        let text = self.theirs.text;

        let previous = self.anchor((0..self.replaced.start).rev());
        let mut after_previous = previous.map(|token| self.end_of(token));
        if self.replaced.start == 0 {
            after_previous = Some(0);
        }
        let after_previous = after_previous.map(|at| skip_down(text, at, blanks_above));
        let next = self.anchor(self.replaced.end..self.ours.tokens.len());
        let before_next = next.map(|token| skip_up(text, self.start_of(token), blanks_below));
        // Such lines as `#[derive(Clone)]` belong to what is below them.
        let is_heading = blanks_above > 0 && blanks_below == 0 && !pasted.ends_with("\n\n");
        let at = if is_heading {
            before_next.or(after_previous)?
        } else {
            after_previous.or(before_next)?
        };

        // The line that an earlier answer opened is used again.
        let has_spare_line = count_blank(text[at..].lines()) > blanks_below;
        let first_code = pasted.lines().find(|line| !line.is_empty());
        Some(Place::Insert {
            room: at..skip_down(text, at, usize::from(has_spare_line)),
            indent: first_code.map_or(0, indent_width),
        })
    }

    /// The learner's token for the first of these of ours. They may have left out our comments.
    fn anchor(&self, mut indexes: impl Iterator<Item = usize>) -> Option<usize> {
        let is_needed =
            |&it: &usize| !self.ours.tokens[it].is_comment || self.counterparts[it].is_some();
        self.counterparts[indexes.find(is_needed)?]
    }

    fn selection(&self) -> Option<Place> {
        let replaced = &self.ours.tokens[self.replaced.clone()];
        let found = self.counterparts[self.replaced.clone()].iter().flatten();
        let Some((&first, &last)) = found.clone().min().zip(found.clone().max()) else {
            // A comment that the learner never typed needs no replacing.
            return code(replaced).is_empty().then(|| self.insertion())?;
        };
        if found.count() * 2 < code(replaced).len() {
            return None;
        }
        let range = self.widen(first, last)?;
        let lines = self.edit.before.lines().skip(self.edit.replaced.start);
        let lines: Vec<&str> = lines.take(self.edit.replaced.len()).collect();
        let text = self.theirs.text;
        let blanks_above = count_blank(lines.iter().copied());
        let blanks_below = count_blank(lines.iter().rev().copied());
        let mut start = skip_up(text, self.start_of(range.start), blanks_above);
        let mut end = skip_down(text, self.end_of(range.end - 1), blanks_below);
        // What is typed over the selection keeps the indent, and the end of the line.
        if !self.edit.pasted.is_empty() {
            start += indent_width(&text[start..]);
            end -= usize::from(text[..end].ends_with('\n'));
        }
        Some(Place::Select(start..end))
    }

    /// Takes in the learner's own tokens on the same lines, and their doc comments above. Returns
    /// `None` if that would hold code that the edit keeps, as when they have moved an item.
    fn widen(&self, first: usize, last: usize) -> Option<Range<usize>> {
        let (above, rest) = self.counterparts.split_at(self.replaced.start);
        let kept = [above, &rest[self.replaced.len()..]].concat();
        let is_kept = |index: usize| kept.contains(&Some(index));
        let tokens = &self.theirs.tokens;
        let is_beside = |index: usize, end: usize| tokens[index].line == tokens[end].line;
        let is_doc = |index: usize| tokens[index].text.starts_with("///");
        let mut range = first..last + 1;
        while let Some(index) = range.start.checked_sub(1)
            && (is_beside(index, first) || is_doc(index))
            && !is_kept(index)
        {
            range.start = index;
        }
        while range.end < tokens.len() && is_beside(range.end, last) && !is_kept(range.end) {
            range.end += 1;
        }
        let is_kept_code = |index: usize| !tokens[index].is_comment && is_kept(index);
        (!range.clone().any(is_kept_code)).then_some(range)
    }

    /// The start of a token's line, or of the token if another comes before it there.
    fn start_of(&self, index: usize) -> usize {
        let start = self.theirs.tokens[index].bytes.start;
        let before = self.theirs.text[..start].trim_end_matches([' ', '\t']);
        if before.is_empty() || before.ends_with('\n') {
            before.len()
        } else {
            start
        }
    }

    /// The start of the line after a token, or the token's end if more code follows it there.
    fn end_of(&self, index: usize) -> usize {
        let token = &self.theirs.tokens[index];
        let later = self.theirs.tokens[index + 1..].iter();
        let mut beside = later.take_while(|it| it.line == token.line);
        let end = token.bytes.end;
        if beside.any(|it| !it.is_comment) {
            return end;
        }
        let rest = self.theirs.text[end..].split_inclusive('\n').next();
        end + rest.map_or(0, str::len)
    }
}

fn code<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let code = tokens.iter().filter(|token| !token.is_comment);
    code.map(|token| token.text).collect()
}

fn is_blank(line: &&str) -> bool {
    line.trim().is_empty()
}

/// How many blank lines come first.
fn count_blank<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    lines.take_while(is_blank).count()
}

/// Moves down over blank lines, but no more than `count`.
fn skip_down(text: &str, at: usize, count: usize) -> usize {
    let blanks = text[at..].split_inclusive('\n').take_while(is_blank);
    at + blanks.take(count).map(str::len).sum::<usize>()
}

/// Moves up over blank lines, but no more than `count`.
fn skip_up(text: &str, at: usize, count: usize) -> usize {
    let blanks = text[..at].split_inclusive('\n').rev().take_while(is_blank);
    at - blanks.take(count).map(str::len).sum::<usize>()
}
