//! The solver's flood fill over numbered squares.

use crate::board::Board;
use crate::grid::{Grid, Spot};
use crate::square::Square;

#[test]
fn a_survey_stops_at_a_crate() {
    let grid = Grid::new(&Board::from_text("#-@$.#"));
    let number = |x| grid.number_of(Square::new(x, 0));
    let (spots, smallest) = grid.survey(number(2), &[number(3) as u16]);
    assert_eq!(grid.square_of(smallest), Square::new(1, 0));
    assert_eq!(spots[number(4)], Spot::Floor);
}
