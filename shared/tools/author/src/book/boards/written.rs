//! Parses a board that an author writes in a code fence.

use anyhow::{Context, Result, ensure};

use super::{Board, BoardStyle, Overlay};

impl Board {
    /// Parses rows, and then any `mark`, `ring`, `label` and `caption` lines.
    pub fn written(style: &BoardStyle, text: &str) -> Result<Board> {
        let mut rows = Vec::new();
        let mut overlays = Vec::new();
        let mut caption: Option<String> = None;
        let mut add = |spots: &str, overlay: Overlay| -> Result<()> {
            for spot in spots.split_whitespace() {
                let (row, col) = parse_spot(spot)?;
                overlays.push((row, col, overlay.clone()));
            }
            Ok(())
        };
        for line in text.lines() {
            let trimmed = line.trim();
            if ["", "board", "end"].contains(&trimmed) {
                continue;
            }
            match (trimmed.split_once(' '), &mut caption) {
                (Some(("mark", spots)), _) => add(spots, Overlay::Mark)?,
                (Some(("ring", spots)), _) => add(spots, Overlay::Ring)?,
                (Some(("label", rest)), _) => {
                    let parts = rest.trim().split_once(' ');
                    let (spot, text) = parts.context("write `label ROW,COL TEXT`")?;
                    add(spot, Overlay::Label(text.into()))?;
                }
                (Some(("caption", text)), None) => caption = Some(text.into()),
                (_, Some(caption)) => caption.extend([" ", trimmed.trim_start_matches("caption ")]),
                (_, None) => rows.push(line.to_owned()),
            }
        }
        ensure!(!rows.is_empty(), "this board has no rows");
        let board = Board {
            overlays,
            caption: caption.unwrap_or_default(),
            ..Board::new(style, &rows)
        };
        board.check()?;
        Ok(board)
    }

    fn check(&self) -> Result<()> {
        for (index, row) in self.cells.iter().enumerate() {
            if let Some((_, columns)) = self.game.size {
                let room = columns - self.stagger(index);
                ensure!(
                    row.len() <= room,
                    "row {index} has {} spots, and only {room} fit",
                    row.len()
                );
            }
            for &letter in row {
                ensure!(
                    letter == self.empty() || self.drawing.allows(letter),
                    "row {index} has `{letter}`, which {} does not use",
                    self.game.title()
                );
            }
        }
        for (row, col, _) in &self.overlays {
            ensure!(
                self.cells.get(*row).is_some_and(|cells| *col < cells.len()),
                "{row},{col} is off the board"
            );
        }
        Ok(())
    }
}

fn parse_spot(text: &str) -> Result<(usize, usize)> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, col)| Some((row.parse().ok()?, col.parse().ok()?)));
    numbers.with_context(|| format!("`{text}` should be a row and a column, such as 2,3"))
}
