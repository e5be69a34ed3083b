//! Boards that an author writes in a fence.

use anyhow::{Context, Result, ensure};

use super::{Board, Overlay};
use course::game::Game;

impl Board {
    /// A board as an author writes it in a fence: rows, then `mark`, `ring`, `label` and `caption`.
    pub fn written(game: Game, text: &str) -> Result<Board> {
        let (mut rows, mut overlays, mut caption) = (Vec::new(), Vec::new(), None::<String>);
        for line in text
            .lines()
            .filter(|line| !["", "board", "end"].contains(&line.trim()))
        {
            match line.trim().split_once(' ') {
                Some((kind @ ("mark" | "ring"), spots)) => {
                    for (row, col) in spots
                        .split_whitespace()
                        .map(spot)
                        .collect::<Result<Vec<_>>>()?
                    {
                        overlays.push((
                            row,
                            col,
                            if kind == "mark" {
                                Overlay::Mark
                            } else {
                                Overlay::Ring
                            },
                        ));
                    }
                }
                Some(("label", rest)) => {
                    let (at, text) = rest
                        .trim()
                        .split_once(' ')
                        .context("write `label ROW,COL TEXT`")?;
                    overlays
                        .push(spot(at).map(|(row, col)| (row, col, Overlay::Label(text.into())))?);
                }
                Some(("caption", text)) if caption.is_none() => caption = Some(text.into()),
                _ => match &mut caption {
                    Some(caption) => {
                        *caption += &format!(" {}", line.trim().trim_start_matches("caption "))
                    }
                    None => rows.push(line.to_owned()),
                },
            }
        }
        ensure!(!rows.is_empty(), "this board has no rows");
        let board = Board {
            overlays,
            caption: caption.unwrap_or_default(),
            ..Board::new(game, &rows)
        };
        board.check()?;
        Ok(board)
    }

    fn check(&self) -> Result<()> {
        for (index, row) in self.cells.iter().enumerate() {
            let room = self
                .game
                .size
                .map_or(usize::MAX, |(_, columns)| columns - self.stagger(index));
            ensure!(
                row.len() <= room,
                "row {index} has {} spots, and only {room} fit",
                row.len()
            );
            if let Some(letter) = row
                .iter()
                .find(|&&c| c != self.empty() && !self.look.uses(c))
            {
                anyhow::bail!(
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

fn spot(text: &str) -> Result<(usize, usize)> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, col)| Some((row.parse().ok()?, col.parse().ok()?)));
    numbers.with_context(|| format!("`{text}` should be a row and a column, such as 2,3"))
}
