//! Where a piece may go when it turns: the Super Rotation System.

use crate::piece::{Kind, Piece, Turn};

/// Shifts as (right, down). Row r of a table is for the clockwise turn from rotation r.
const KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
];

const I_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];

/// The turned piece in each place that it may go, in the order in which to try them.
pub fn tries(piece: Piece, turn: Turn) -> Vec<Piece> {
    let turned = piece.turned(turn);
    let table = match piece.kind {
        Kind::O => return vec![turned],
        Kind::I => I_KICKS,
        _ => KICKS,
    };

    // Turning anticlockwise undoes a clockwise turn, so it negates that turn's shifts.
    let (shifts, sign) = match turn {
        Turn::Clockwise => (table[piece.rotation], 1),
        Turn::Anticlockwise => (table[turned.rotation], -1),
    };
    let mut tries = Vec::new();
    for (right, down) in shifts {
        tries.push(turned.moved(right * sign, down * sign));
    }
    tries
}
