//! `tick` should move the game's piece down one row. It compiles, but the piece never moves.
//!
//! Find the bug and fix it. Keep `lowered` as it is.

#[derive(Clone, Copy)]
struct Piece {
    row: i32,
}

struct Game {
    piece: Piece,
}

fn lowered(mut piece: Piece) -> Piece {
    piece.row += 1;
    piece
}

fn tick(game: &mut Game) {
    game.piece = lowered(game.piece);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tick_lowers_the_piece() {
        let piece = Piece { row: 4 };
        let mut game = Game { piece };
        tick(&mut game);
        assert_eq!(game.piece.row, 5);
        tick(&mut game);
        assert_eq!(game.piece.row, 6);
    }
}
