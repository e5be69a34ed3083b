//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Scene};

use crate::board::{Board, Cell};
use crate::game::{Game, Motion};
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
            if rows.concat().iter().filter(|c| "@+".contains(**c)).count() != 1 {
                return scene.refuse("a board needs one player: write one `@` or `+`");
            }
            let tile = |letter| TILES[LETTERS.find(letter).unwrap_or(0)];
            let column = |x: usize| rows.iter().map(|row| tile(row[x])).collect();
            self.begin(Board::new((0..rows[0].len()).map(column).collect()));
        }
        let last = self.levels.len();
        if let Some(level) = scene.command("open", 1..=last) {
            self.open(level);
        }
        scene.whole("level", &mut self.level, 1..=last);
        let yes_no = |yes| if yes { "yes" } else { "no" };
        scene.derived("walking", yes_no(self.motion != Motion::Standing));
    }
}

fn rows_of(board: &Board) -> Vec<Vec<char>> {
    let letter = |cell: Cell| match cell {
        [GOAL, 1..=10, 0] | [GOAL, 0, 1..=10] => '*',
        [1..=10, ..] | [_, 1..=10, _] | [.., 1..=10] => '$',
        [NOTHING | FLOOR, 0, 0] => '-',
        [GOAL, 0, 0] => '.',
        _ => '#',
    };
    let row = |y: usize| board.map.iter().map(|column| letter(column[y])).collect();
    let mut rows: Vec<Vec<char>> = (0..board.map[0].len()).map(row).collect();
    let mut put = |x: i32, y: i32, plain: char, on_a_goal: char| {
        let letter = &mut rows[y as usize][x as usize];
        *letter = if ".*".contains(*letter) {
            on_a_goal
        } else {
            plain
        };
    };
    put(board.player.x, board.player.y, '@', '+');
    rows
}
