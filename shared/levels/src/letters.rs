//! From rows of letters, such as `#@$.#`, to a map of tiles.

use crate::error::Fault;
use crate::limits::LARGEST_LEVEL;
use crate::tiles::{CRATES, Cell, FLOOR, GOAL, Map, NOTHING, PLAYER, Tile, WALL};

const CRATE: Tile = *CRATES.start();

/// Floor is `NOTHING` for now, because a space outside the walls looks the same as one inside.
pub(crate) fn cell_for(letter: char) -> Option<Cell> {
    match letter {
        '#' | 'W' => Some([WALL, NOTHING, NOTHING]),
        '@' | 'p' => Some([NOTHING, PLAYER, NOTHING]),
        '+' | 'P' => Some([GOAL, PLAYER, NOTHING]),
        '$' | 'b' => Some([NOTHING, CRATE, NOTHING]),
        '*' | 'B' => Some([GOAL, CRATE, NOTHING]),
        '.' => Some([GOAL, NOTHING, NOTHING]),
        // The last is the no-break space, which comes with text copied from a web page.
        ' ' | '-' | '_' | '\u{a0}' => Some([NOTHING, NOTHING, NOTHING]),
        _ => None,
    }
}

pub(crate) fn read_map(rows: &str) -> Result<Map, Fault> {
    // Tabs that indent every row alike mean nothing. Any other could be any number of squares.
    let tabs = |row: &str| row.len() - row.trim_start_matches('\t').len();
    let indent = rows.lines().map(tabs).min().unwrap_or(0);
    let widest = rows.lines().map(|row| row.chars().count()).max();
    let width = widest.unwrap_or(0) - indent;
    let height = rows.lines().count();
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
pub(crate) fn lay_floor(map: &mut Map) {
    let mut seen = vec![vec![false; map[0].len()]; map.len()];
    let mut to_visit = Vec::new();
    for (x, column) in map.iter().enumerate() {
        if let Some(y) = column.iter().position(|cell| cell.contains(&PLAYER)) {
            to_visit.push((x, y));
        }
    }
    while let Some((x, y)) = to_visit.pop() {
        let Some([ground, ..]) = map.get_mut(x).and_then(|column| column.get_mut(y)) else {
            continue;
        };
        if *ground == WALL || seen[x][y] {
            continue;
        }
        seen[x][y] = true;
        if *ground == NOTHING {
            *ground = FLOOR;
        }
        // Below zero wraps round to a huge number, which is off the map too.
        let left = x.wrapping_sub(1);
        let up = y.wrapping_sub(1);
        to_visit.extend([(left, y), (x + 1, y), (x, up), (x, y + 1)]);
    }
}
