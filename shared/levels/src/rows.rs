//! Telling a row of a board from other text, and writing out its counts: `3#` is `###`.

use crate::error::Error;
use crate::letters::cell_for;
use crate::limits::{LARGEST_LEVEL, MAX_BRACKET_DEPTH};

pub(crate) const FLOOR_LETTERS: [char; 5] = [' ', '-', '_', '\u{a0}', '\t'];
const EDGE_LETTERS: [char; 4] = ['#', 'W', '*', 'B'];

/// Floor, or a mark that only says how to write the squares.
fn is_padding(letter: char) -> bool {
    FLOOR_LETTERS.contains(&letter) || matches!(letter, '0'..='9' | '(' | ')' | '|')
}

/// One stray letter is let through, so that a slip spoils one level and does not cut it in two.
pub(crate) fn is_row(line: &str) -> bool {
    let squares = line.trim_matches(is_padding);
    let is_stray = |letter: &char| cell_for(*letter).is_none() && !is_padding(*letter);
    // A line that has only letters may be a title, such as `BOB`, `B` or `2B`.
    let has_signs = squares.contains(['#', '*', '@', '$']);
    let is_one_letter = line.trim_start_matches(char::is_numeric).len() == 1;
    squares.starts_with(EDGE_LETTERS)
        && squares.ends_with(EDGE_LETTERS)
        && (has_signs || !is_one_letter)
        && !line.ends_with(|letter: char| letter.is_ascii_digit())
        && squares.chars().filter(is_stray).count() <= usize::from(has_signs)
}

/// `5B` or `5W` could be a title. It is a row if it is just as wide as a row beside it.
pub(crate) fn is_count_that_fits(line: &str, beside: Option<&str>) -> bool {
    let count = line.strip_suffix(['B', 'W']).map(str::parse::<usize>);
    let (Some(Ok(width)), Some(row)) = (count, beside.map(str::trim_end)) else {
        return false;
    };
    let mut allowance = LARGEST_LEVEL * LARGEST_LEVEL;
    is_row(row) && matches!(write_out(row, 0, &mut allowance), Ok(Some(row)) if row.len() == width)
}

/// A row of floor alone. It counts only in the middle of a board.
pub(crate) fn is_empty_row(line: &str) -> bool {
    line.contains(['-', '_']) && line.chars().all(is_padding)
}

/// `None` if the counts and brackets make no sense, as in the title `(#12)`.
/// `allowance` is how many letters counts may still add to this file.
pub(crate) fn write_out(
    row: &str,
    line: usize,
    allowance: &mut usize,
) -> Result<Option<String>, Error> {
    let mut text = String::new();
    let mut count: Option<usize> = None;
    // For each bracket still open: where its group starts in `text`, and its count.
    let mut open = Vec::new();
    for letter in row.chars() {
        if let Some(digit) = letter.to_digit(10) {
            let tens = count.unwrap_or(0).saturating_mul(10);
            count = Some(tens.saturating_add(digit as usize));
            continue;
        }
        let mut group = (text.len(), count.unwrap_or(1));
        match letter {
            '(' if open.len() == MAX_BRACKET_DEPTH => return Err(Error::BracketsTooDeep { line }),
            '(' => open.push(group),
            ')' => match open.pop() {
                Some(opened) if count.is_none() => group = opened,
                _ => return Ok(None),
            },
            '|' => text.push('\n'),
            _ => text.push(letter),
        }
        count = None;
        repeat(&mut text, group, allowance).ok_or(Error::CountsTooBig { line })?;
    }
    if open.is_empty() {
        Ok(Some(text))
    } else {
        Ok(None)
    }
}

/// Makes the end of `text`, from `start`, stand there `times` over.
/// `None` if that is over the allowance.
fn repeat(text: &mut String, (start, times): (usize, usize), allowance: &mut usize) -> Option<()> {
    if times != 1 {
        let part = text.split_off(start);
        *allowance = allowance.checked_sub(part.len().saturating_mul(times))?;
        text.push_str(&part.repeat(times));
    }
    Some(())
}
