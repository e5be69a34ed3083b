//! Shrinks a failing scene until it is small enough to read, as a property test does.

use std::path::Path;

use anyhow::Result;
use checker::judge::Outcome;
use scene::{BOARD, Kind, Script};

use super::recipe::board_rows;
use super::{CONFIRMING_TAKES, FIRST_TAKES, Failure, Unseen};

/// Counted, and not timed, so that the feedback is the same twice.
const MAX_TRIES: usize = 150;

/// The smaller scenes that can be made at one line of a scene, as their lines.
type Cut<'a> = &'a dyn Fn(&Script, usize) -> Vec<Vec<String>>;

/// What stays the same as a failure shrinks, so that it does not turn into another.
fn nature(failure: &Failure) -> Option<&str> {
    match &failure.outcome {
        Outcome::Differs { wrong, .. } => wrong.first().map(String::as_str),
        Outcome::Panics(_) => Some(""),
        // Each try would take as long as the limit allows.
        _ => None,
    }
}

impl Unseen {
    pub fn shrink(&self, program: &Path, failure: Failure) -> Result<Failure> {
        let Some(wanted) = nature(&failure).map(str::to_owned) else {
            return Ok(failure);
        };
        let mut smaller = vec![failure.scene.clone()];
        let mut tries = 0..MAX_TRIES;
        let cuts: [Cut; 3] = [
            &without_line,
            &|scene, line| self.with_empty_row(scene, line),
            &|scene, line| self.with_a_piece_less(scene, line),
        ];
        for cut in [cuts[0], cuts[1], cuts[2], cuts[0]] {
            let mut line = 0;
            'lines: while let Some(scene) = smaller.last().filter(|scene| line < scene.lines.len())
            {
                for (lines, _) in cut(scene, line).into_iter().zip(&mut tries) {
                    let scene = Script::parse(&lines.join("\n"));
                    let found = self.judge(program, &scene, FIRST_TAKES)?;
                    if let Some(found) = found.filter(|found| nature(found) == Some(&wanted)) {
                        smaller.push(found.scene);
                        continue 'lines;
                    }
                }
                line += 1;
            }
        }
        // A few takes were enough to go on with, and the one that is shown must stand up to all.
        while smaller.len() > 1 {
            if let Some(found) =
                self.judge(program, &smaller[smaller.len() - 1], CONFIRMING_TAKES)?
            {
                return Ok(found);
            }
            smaller.truncate(smaller.len() / 2);
        }
        Ok(failure)
    }

    fn with_empty_row(&self, scene: &Script, line: usize) -> Vec<Vec<String>> {
        let row = &scene.lines[line].text;
        let empty = self.recipe.empty.to_string().repeat(row.len());
        let is_worth_it = board_rows(scene)[line] && *row != empty;
        Vec::from_iter(is_worth_it.then(|| replaced(scene, line, empty)))
    }

    /// A piece here is some squares side by side with one letter.
    fn with_a_piece_less(&self, scene: &Script, line: usize) -> Vec<Vec<String>> {
        let row: Vec<char> = scene.lines[line].text.chars().collect();
        let mut scenes = Vec::new();
        let mut start = 0;
        if !board_rows(scene)[line] {
            return scenes;
        }
        for piece in row.chunk_by(|a, b| a == b) {
            let mut row = row.clone();
            row[start..start + piece.len()].fill(self.recipe.empty);
            if piece[0] != self.recipe.empty {
                scenes.push(replaced(scene, line, String::from_iter(row)));
            }
            start += piece.len();
        }
        scenes
    }
}

fn texts(scene: &Script) -> Vec<String> {
    scene.lines.iter().map(|line| line.text.clone()).collect()
}

fn replaced(scene: &Script, line: usize, text: String) -> Vec<String> {
    let mut lines = texts(scene);
    lines[line] = text;
    lines
}

/// Any line may go but the last `show`, and the two round a board.
fn without_line(scene: &Script, line: usize) -> Vec<Vec<String>> {
    let is_needed = match &scene.lines[line].kind {
        Kind::Set(field) => field.name == BOARD,
        Kind::Inert => scene.lines[line].text == "end",
        _ => line + 1 == scene.lines.len(),
    };
    let mut lines = texts(scene);
    lines.remove(line);
    Vec::from_iter((!is_needed).then_some(lines))
}
