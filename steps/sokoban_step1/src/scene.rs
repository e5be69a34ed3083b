//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{Fields, Scene};

use crate::board::{Board, Map};
use crate::game::Game;
use crate::tiles::*;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        if let Some(rows) = scene.map(&rows_of(&self.board), "-#.") {
            self.board.map = map_of(&rows);
        }
    }
}

/// A scene writes a board row by row, and a map keeps it column by column.
fn map_of(rows: &[Vec<char>]) -> Map {
    let mut map = vec![Vec::new(); rows[0].len()];
    for row in rows {
        for x in 0..row.len() {
            map[x].push(tile_for(row[x]));
        }
    }
    map
}

fn tile_for(letter: char) -> Tile {
    match letter {
        '#' => WALL,
        '.' => GOAL,
        _ => FLOOR,
    }
}

fn rows_of(board: &Board) -> Vec<Vec<char>> {
    let mut rows = vec![Vec::new(); board.map[0].len()];
    for column in &board.map {
        for y in 0..column.len() {
            rows[y].push(letter_for(column[y]));
        }
    }
    rows
}

fn letter_for(tile: Tile) -> char {
    match tile {
        FLOOR => '-',
        GOAL => '.',
        _ => '#',
    }
}
