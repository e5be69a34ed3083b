//! The map as one list, with its squares numbered in reading order. A look-up needs no hash.

use crate::board::Board;
use crate::square::{Direction, Square};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Wall,
    Floor,
    Crate,
    /// Floor that the player can walk to.
    Reached,
}

/// The grid adds a border of wall, so every square of the map has four neighbours.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    pub spots: Vec<Spot>,
}

impl Grid {
    pub fn new(board: &Board) -> Self {
        let width = board.map.len() + 2;
        let spots = vec![Spot::Wall; width * (board.map[0].len() + 2)];
        let mut grid = Self { width, spots };
        for number in 0..grid.spots.len() {
            if board.can_enter(grid.square_of(number)) {
                grid.spots[number] = Spot::Floor;
            }
        }
        grid
    }

    pub fn square_of(&self, number: usize) -> Square {
        let square = Square::new(number % self.width, number / self.width);
        square.next(Direction::Left).next(Direction::Up)
    }

    pub fn number_of(&self, square: Square) -> usize {
        (square.y + 1) as usize * self.width + (square.x + 1) as usize
    }

    /// The neighbours of a square, in the order of `Direction::ALL`.
    pub fn around(&self, number: usize) -> [usize; 4] {
        let row = self.width;
        [number - 1, number + 1, number - row, number + row]
    }

    /// What is on each square, and the smallest number that the player can walk to.
    pub fn survey(&self, player: usize, crates: &[u16]) -> (Vec<Spot>, usize) {
        let mut spots = self.spots.clone();
        for &number in crates {
            spots[number as usize] = Spot::Crate;
        }
        spots[player] = Spot::Reached;
        let mut smallest = player;
        let mut to_visit = Vec::with_capacity(spots.len());
        to_visit.push(player);
        while let Some(number) = to_visit.pop() {
            smallest = smallest.min(number);
            for next in self.around(number) {
                if spots[next] == Spot::Floor {
                    spots[next] = Spot::Reached;
                    to_visit.push(next);
                }
            }
        }
        (spots, smallest)
    }

    /// The four blocks of two squares by two that this square is a part of.
    pub fn blocks(&self, number: usize) -> [[usize; 4]; 4] {
        let row = self.width;
        let block = |first| [first, first + 1, first + row, first + row + 1];
        block(number - row - 1).map(block)
    }
}
