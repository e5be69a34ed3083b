//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{Fields, Scene};

use crate::board::Kind;
use crate::game::{Game, State};
use crate::settings::*;

#[rustfmt::skip]
const LETTERS: &[(char, Kind)] = &[
    ('A', Kind::Apple), ('B', Kind::Bean), ('C', Kind::Coin), ('E', Kind::Egg),
    ('G', Kind::Ghost), ('L', Kind::Lemon), ('M', Kind::Mushroom), ('S', Kind::Steel),
];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        let is_new_board = scene.honeycomb(&mut self.board.rows, LETTERS);
        if is_new_board {
            self.shot = None;
            self.state = State::Playing;
        }
        scene.decimal("aim", &mut self.aim, FURTHEST_LEFT..=FURTHEST_RIGHT);
        let all_but_steel = &LETTERS[..LETTERS.len() - 1];
        scene.letter("loaded", &mut self.loaded, all_but_steel);

        let mut position = None;
        if let Some(shot) = self.shot {
            position = Some(shot.position);
        }
        scene.derived_point("shot", position);
        scene.count("score", &mut self.score);
        scene.whole("misses", &mut self.misses, 0..=METER_BOXES - 1);
        scene.whole("drops", &mut self.board.drops, 0..=ROWS);

        let mut over = self.state == State::Over;
        let is_given = scene.yes_no("over", &mut over);
        if is_given {
            self.state = if over { State::Over } else { State::Playing };
        }
        scene.whole("level", &mut self.level.number, 1..=1_000_000);
        scene.letter("next", &mut self.next, all_but_steel);
        scene.count("best", &mut self.best);
    }
}
