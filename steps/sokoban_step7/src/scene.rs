//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{Fields, Scene};

use crate::attempt::Motion;
use crate::board::{Board, Cell, Map};
use crate::game::Game;
use crate::square::Square;
use crate::tiles::*;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        if let Some(rows) = scene.map(&rows_of(&self.attempt.board), "-#.@+$*") {
            if count_players(&rows) != 1 {
                scene.refuse("a board needs one player: write one `@` or `+`");
                return;
            }
            self.begin(Board::new(map_of(&rows)));
        }
        let last = self.last_level();
        if let Some(level) = scene.command("open", 1..=last) {
            self.open(level);
        }
        scene.whole("level", &mut self.level, 1..=last);
        scene.derived("walking", yes_no(self.attempt.motion != Motion::Standing));
        scene.count("moves", &mut self.attempt.moves);
        scene.count("pushes", &mut self.attempt.pushes);
    }
}

fn yes_no(yes: bool) -> String {
    let word = if yes { "yes" } else { "no" };
    word.to_string()
}

fn count_players(rows: &[Vec<char>]) -> usize {
    let mut players = 0;
    for letter in rows.concat() {
        if letter == '@' || letter == '+' {
            players += 1;
        }
    }
    players
}

/// A scene writes a board row by row, and a map keeps it column by column.
fn map_of(rows: &[Vec<char>]) -> Map {
    let mut map = vec![Vec::new(); rows[0].len()];
    for row in rows {
        for x in 0..row.len() {
            map[x].push(cell_for(row[x]));
        }
    }
    map
}

fn cell_for(letter: char) -> Cell {
    match letter {
        '#' => [WALL, NOTHING, NOTHING],
        '.' => [GOAL, NOTHING, NOTHING],
        '@' => [FLOOR, PLAYER, NOTHING],
        '+' => [GOAL, PLAYER, NOTHING],
        '$' => [FLOOR, FIRST_CRATE, NOTHING],
        '*' => [GOAL, FIRST_CRATE, NOTHING],
        _ => [FLOOR, NOTHING, NOTHING],
    }
}

fn rows_of(board: &Board) -> Vec<Vec<char>> {
    let mut rows = vec![Vec::new(); board.map[0].len()];
    for column in &board.map {
        for y in 0..column.len() {
            rows[y].push(letter_for(column[y]));
        }
    }
    for one in &board.crates {
        put(&mut rows, one.square, '$', '*');
    }
    put(&mut rows, board.player, '@', '+');
    rows
}

fn letter_for(cell: Cell) -> char {
    match cell {
        [NOTHING | FLOOR, NOTHING, NOTHING] => '-',
        [GOAL, NOTHING, NOTHING] => '.',
        _ => '#',
    }
}

/// Writes the letter for a thing that stands on the map.
fn put(rows: &mut [Vec<char>], square: Square, plain: char, on_a_goal: char) {
    let x = square.x as usize;
    let y = square.y as usize;
    if rows[y][x] == '.' || rows[y][x] == '*' {
        rows[y][x] = on_a_goal;
    } else {
        rows[y][x] = plain;
    }
}
