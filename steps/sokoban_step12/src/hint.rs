//! A search for the next push, spread over many ticks so that play never stalls.

use crate::board::Board;
use crate::search::{Answer, Search};
use crate::settings::*;
use crate::warehouse::{Push, Warehouse};

#[derive(Debug)]
pub enum Hint {
    /// A search, and how many tries it makes in each tick.
    Thinking(Box<Search<Warehouse>>, usize),
    Ready(Answer<Push>),
}

impl Hint {
    pub fn new(warehouse: &Warehouse, board: &Board, is_stuck: bool) -> Self {
        if is_stuck || board.crates.is_empty() {
            return Self::Ready(Answer::Impossible);
        }
        let tries_per_tick = HINT_EFFORT / warehouse.effort(board);
        if tries_per_tick == 0 {
            return Self::Ready(Answer::GaveUp);
        }
        let mut search = warehouse.search(board, tries_per_tick * HINT_TICKS);
        search.reserve();
        Self::Thinking(Box::new(search), tries_per_tick)
    }

    pub fn think(&mut self) {
        if let Self::Thinking(search, tries_per_tick) = self
            && let Some(answer) = search.run(*tries_per_tick)
        {
            *self = Self::Ready(answer);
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
        assert!(matches!(hint, Hint::Ready(Answer::Found(pushes)) if pushes.len() == 2));
    }
}
