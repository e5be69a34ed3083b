//! `lowered` returns a piece that is one row lower: its `row` is larger by 1. `turned` returns a
//! piece whose `turns` is larger by 1, except that 3 goes back to 0. The other fields do not
//! change.
//!
//! Fill in both, without `mut`. `Piece { col: 0, ..self }` makes a new piece whose `col` is 0, and
//! takes the other fields from `self`. `%` gives a remainder, as in Python.

#[derive(Clone, Copy)]
struct Piece {
    row: i32,
    col: i32,
    turns: u32,
}

// `Piece` is `Copy`, so a method that takes `self` with no `&` gets a copy of the piece.
impl Piece {
    fn lowered(self) -> Piece {
        Piece {
            row: self.row + 1,
            ..self
        }
    }

    fn turned(self) -> Piece {
        Piece {
            turns: (self.turns + 1) % 4,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_method_changes_one_field() {
        let start = Piece {
            row: 5,
            col: 7,
            turns: 2,
        };
        let piece = start.lowered().turned();
        assert_eq!((piece.row, piece.col, piece.turns), (6, 7, 3));
        let piece = piece.turned().lowered().lowered();
        assert_eq!((piece.row, piece.col, piece.turns), (8, 7, 0));
    }
}
