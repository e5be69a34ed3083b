//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Scene};

use crate::board::Board;
use crate::game::Game;
use crate::tiles::*;

const LETTERS: &str = "-#.";
const TILES: [Tile; 3] = [FLOOR, WALL, GOAL];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        if let Some(rows) = scene.map(&rows_of(&self.board), LETTERS) {
            let tile = |letter| TILES[LETTERS.find(letter).unwrap_or(0)];
            let column = |x: usize| rows.iter().map(|row| tile(row[x])).collect();
            self.board.map = (0..rows[0].len()).map(column).collect();
        }
    }
}

fn rows_of(board: &Board) -> Vec<Vec<char>> {
    let letter = |tile| match tile {
        FLOOR => '-',
        GOAL => '.',
        _ => '#',
    };
    let row = |y: usize| board.map.iter().map(|column| letter(column[y])).collect();
    (0..board.map[0].len()).map(row).collect()
}
