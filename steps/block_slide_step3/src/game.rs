//! What is remembered, and what one tick does to it.

use kit::{Kit, Play};

use crate::board::Board;
use crate::drag::Drag;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub drag: Option<Drag>,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        let board = Board::new(&mut kit.dice);
        Game { board, drag: None }
    }

    fn use_pointer(&mut self, kit: &mut Kit) {
        if kit.pointer_pressed() {
            self.drag = Drag::grab(&self.board, kit.pointer());
        }
        if let Some(drag) = &mut self.drag {
            drag.follow(kit.pointer().x);
        }
        if !kit.pointer_held() {
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        if let Some(drag) = self.drag.take() {
            let block = &mut self.board.blocks[drag.index];
            block.col = drag.nearest_col();
        }
    }

    fn glide(&mut self) {
        for block in &mut self.board.blocks {
            block.glide();
        }
        // The held block does not glide, because it must keep up with the pointer.
        if let Some(drag) = &self.drag {
            self.board.blocks[drag.index].drawn.x = drag.x;
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.use_pointer(kit);
        self.glide();
    }
}
