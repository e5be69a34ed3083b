//! A search for the next push, spread over many ticks so that play never stalls.

use crate::board::Board;
use crate::search::{Answer, Search};
use crate::settings::*;
use crate::warehouse::{Push, Warehouse};

pub struct Hint {
    pub answer: Answer<Push>,
    search: Option<Search<Warehouse>>,
    tries_a_tick: usize,
}

impl Hint {
    pub fn new(warehouse: &Warehouse, board: &Board, is_stuck: bool) -> Self {
        let mut hint = Self {
            answer: Answer::GaveUp,
            search: None,
            tries_a_tick: HINT_EFFORT / warehouse.effort(board),
        };
        if is_stuck || board.crates.is_empty() {
            hint.answer = Answer::Impossible;
        } else if hint.tries_a_tick > 0 {
            let mut search = warehouse.search(board, hint.tries_a_tick * HINT_TICKS);
            search.reserve();
            (hint.answer, hint.search) = (Answer::NotYet, Some(search));
        }
        hint
    }

    pub fn think(&mut self) {
        if let Some(search) = &mut self.search
            && let Some(answer) = search.take(self.tries_a_tick).last()
        {
            self.answer = answer;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_finds_the_fewest_pushes() {
        let board = Board::from_text("#-----#|#-.-$-#|#@----#");
        let mut hint = Hint::new(&Warehouse::new(&board), &board, false);
        hint.think();
        assert!(matches!(hint.answer, Answer::Found(pushes) if pushes.len() == 2));
    }
}
