//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Scene};

use crate::board::{Board, Cell};
use crate::game::{Game, Motion, Screen};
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
        let last = self.last_level();
        if let Some(level) = scene.command("open", 1..=last) {
            self.open(level);
        }
        scene.whole("level", &mut self.level, 1..=last);
        let yes_no = |yes| if yes { "yes" } else { "no" };
        scene.derived("walking", yes_no(self.motion != Motion::Standing));
        scene.count("moves", &mut self.moves);
        scene.count("pushes", &mut self.pushes);
        scene.derived("solved", yes_no(self.is_solved()));
        let (screen, page) = match &self.screen {
            Screen::Menu(page) => ("menu", &page[..]),
            Screen::Play => ("play", &[][..]),
            Screen::End { .. } => ("end", &[][..]),
            Screen::Unplayable(_) => ("menu", &[][..]),
        };
        scene.derived("screen", screen);
        let chosen = page.iter().find(|entry| entry.level == self.level);
        let fewest = chosen.and_then(|entry| entry.fewest);
        scene.derived("fewest", fewest.map_or("-".into(), |n| n.to_string()));
        let or_dash = |name: &str| if name.is_empty() { "-" } else { name }.to_string();
        let title = &self.collection.levels[self.level - 1].names.title;
        scene.derived("levels", last);
        scene.derived("collection", or_dash(&self.collection.names.title));
        scene.derived("title", or_dash(title));
        scene.derived("author", or_dash(self.collection.author_of(self.level)));
    }

    fn recording_start(&self) -> Option<String> {
        matches!(self.screen, Screen::Play).then(|| format!("open {}", self.level))
    }
}

fn rows_of(board: &Board) -> Vec<Vec<char>> {
    let letter = |cell: Cell| match cell {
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
    for one in &board.crates {
        put(one.square.x, one.square.y, '$', '*');
    }
    put(board.player.x, board.player.y, '@', '+');
    rows
}
