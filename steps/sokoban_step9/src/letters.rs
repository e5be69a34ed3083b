//! From rows of letters, such as `#@$.#`, to a map of tiles.

use crate::board::{Board, Cell, Map};
use crate::error::Fault;
use crate::settings::*;
use crate::square::Direction::{Down, Left, Right, Up};
use crate::tiles::*;

/// Floor is `NOTHING` for now, because a space outside the walls looks the same as one inside.
pub fn cell_for(letter: char) -> Option<Cell> {
    match letter {
        '#' => Some([WALL, NOTHING, NOTHING]),
        '@' | 'p' => Some([NOTHING, PLAYER, NOTHING]),
        '+' | 'P' => Some([GOAL, PLAYER, NOTHING]),
        '$' | 'b' => Some([NOTHING, FIRST_CRATE, NOTHING]),
        '*' | 'B' => Some([GOAL, FIRST_CRATE, NOTHING]),
        '.' => Some([GOAL, NOTHING, NOTHING]),
        // The last is the no-break space, which comes with text copied from a web page.
        ' ' | '-' | '_' | '\u{a0}' => Some([NOTHING, NOTHING, NOTHING]),
        _ => None,
    }
}

pub fn read_map(rows: &str) -> Result<Map, Fault> {
    // Tabs that indent every row alike mean nothing. Any other could be any number of squares.
    let tabs = |row: &str| row.len() - row.trim_start_matches('\t').len();
    let indent = rows.lines().map(tabs).min().unwrap_or(0);
    let widest = rows.lines().map(|row| row.chars().count()).max();
    let (width, height) = (widest.unwrap_or(0) - indent, rows.lines().count());
    if width > LARGEST_LEVEL || height > LARGEST_LEVEL {
        return Err(Fault::TooBig);
    }

    let mut map = vec![vec![[NOTHING, NOTHING, NOTHING]; height]; width];
    for (y, row) in rows.lines().enumerate() {
        for (x, letter) in row.chars().skip(indent).enumerate() {
            map[x][y] = cell_for(letter).ok_or(Fault::Letter { letter, row: y + 1 })?;
        }
    }
    Ok(map)
}

/// Spreads floor from the player to every square that the walls let it reach.
pub fn lay_floor(board: &mut Board) {
    let mut seen = vec![vec![false; board.map[0].len()]; board.map.len()];
    let mut to_visit = vec![board.player];
    while let Some(square) = to_visit.pop() {
        let (x, y) = (square.x as usize, square.y as usize);
        if !board.can_enter(square) || seen[x][y] {
            continue;
        }
        seen[x][y] = true;
        if board.map[x][y][0] == NOTHING {
            board.map[x][y][0] = FLOOR;
        }
        for direction in [Left, Right, Up, Down] {
            to_visit.push(square.next(direction));
        }
    }
}
