//! `replay` plays a list of moves in any `Game`. Each game chooses its own type of move.
//!
//! Implement `Game` for `Paddle`. Its moves are of type `char`. `'L'` takes 1 from `col`, `'R'`
//! adds 1, and any other character does nothing.

trait Game {
    type Move;

    fn play(&mut self, next: Self::Move);
}

fn replay<G: Game>(game: &mut G, moves: Vec<G::Move>) {
    for next in moves {
        game.play(next);
    }
}

struct Paddle {
    col: i32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_paddle_follows_its_moves() {
        for (moves, col) in [(vec!['R', 'R', 'L'], 6), (vec!['L', 'x', 'L'], 3)] {
            let mut paddle = Paddle { col: 5 };
            replay(&mut paddle, moves);
            assert_eq!(paddle.col, col);
        }
    }
}
