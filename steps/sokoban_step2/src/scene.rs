//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Scene};

use crate::board::{Board, Cell};
use crate::game::Game;
use crate::tiles::*;

const LETTERS: &str = "-#.@+$*";
#[rustfmt::skip]
const TILES: [Cell; 7] = [
    [FLOOR, 0, 0], [WALL, 0, 0], [GOAL, 0, 0],
    [FLOOR, 55, 0], [GOAL, 55, 0], [FLOOR, 1, 0], [GOAL, 1, 0],
];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        if let Some(rows) = scene.map(&rows_of(&self.board), LETTERS) {
            let tile = |letter| TILES[LETTERS.find(letter).unwrap_or(0)];
            let column = |x: usize| rows.iter().map(|row| tile(row[x])).collect();
            self.begin(Board::new((0..rows[0].len()).map(column).collect()));
        }
        let last = self.levels.len();
        if let Some(level) = scene.command("open", 1..=last) {
            self.open(level);
        }
        scene.whole("level", &mut self.level, 1..=last);
    }
}

fn rows_of(board: &Board) -> Vec<Vec<char>> {
    let letter = |cell: Cell| match cell {
        [GOAL, 55, _] | [GOAL, _, 55] => '+',
        [55, ..] | [_, 55, _] | [.., 55] => '@',
        [GOAL, 1..=10, 0] | [GOAL, 0, 1..=10] => '*',
        [1..=10, ..] | [_, 1..=10, _] | [.., 1..=10] => '$',
        [NOTHING | FLOOR, 0, 0] => '-',
        [GOAL, 0, 0] => '.',
        _ => '#',
    };
    let row = |y: usize| board.map.iter().map(|column| letter(column[y])).collect();
    (0..board.map[0].len()).map(row).collect()
}
