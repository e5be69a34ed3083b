//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{Fields, Scene};

use crate::board::Board;
use crate::game::{Game, State};
use crate::piece::{Kind, Piece};

#[rustfmt::skip]
const LETTERS: &[(char, Kind)] = &[
    ('I', Kind::I), ('J', Kind::J), ('L', Kind::L), ('O', Kind::O),
    ('S', Kind::S), ('T', Kind::T), ('Z', Kind::Z),
];
/// No scene may put a piece further away than this.
const FAR: i32 = 100;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        let is_new_board = scene.grid(&mut self.board.rows, LETTERS);
        if is_new_board {
            self.state = State::Playing;
        }

        // The falling piece is not in the grid, so it is printed on top.
        let col = self.piece.col;
        let row = self.piece.row;
        let letter = Fields::letter_of(self.piece.kind, LETTERS);
        for (x, y) in self.piece.shape() {
            scene.mark(col + x, row + y, letter);
        }

        let rotation = self.piece.rotation;
        let text = format!("{letter} {rotation} {col} {row}");
        let is_new_piece = scene.several("piece", text);
        if is_new_piece {
            self.start(Piece {
                kind: scene.next_letter(LETTERS),
                rotation: scene.next_whole(0..=3),
                col: scene.next_whole(-FAR..=FAR),
                row: scene.next_whole(-FAR..=FAR),
            });
            if !Board::new().fits(self.piece) {
                scene.refuse("all of the piece must be between the walls and above the floor");
            }
        }

        let was_over = self.state == State::Over;
        let mut over = was_over;
        scene.yes_no("over", &mut over);
        if over != was_over {
            self.state = if over { State::Over } else { State::Playing };
        }
        scene.letter("next", &mut self.next, LETTERS);
        scene.count("lines", &mut self.lines);
        scene.count("score", &mut self.score);
        scene.derived("level", self.level());
        scene.count("best", &mut self.best);
        scene.letter_or_none("held", &mut self.held, LETTERS);
    }
}
