//! Fill in `points_for`. A miss scores 0. A pop scores 10 for each piece. A drop scores the number
//! of pieces times the number of rows that they fell.
//!
//! A pattern has the same shape as its variant. If a variant has named fields, its pattern lists
//! the names between braces, as in `Shape::Rectangle { width, height }`. Each name becomes a
//! variable.

enum Event {
    Miss,
    /// The number of pieces that popped.
    Pop(u32),
    Drop {
        pieces: u32,
        rows: u32,
    },
}

fn points_for(event: Event) -> u32 {
    match event {
        Event::Miss => 0,
        Event::Pop(pieces) => pieces * 10,
        Event::Drop { pieces, rows } => pieces * rows,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_event_has_its_own_score() {
        assert_eq!(points_for(Event::Miss), 0);
        assert_eq!(points_for(Event::Pop(3)), 30);
        assert_eq!(points_for(Event::Pop(5)), 50);
        assert_eq!(points_for(Event::Drop { pieces: 2, rows: 7 }), 14);
        assert_eq!(points_for(Event::Drop { pieces: 4, rows: 1 }), 4);
    }
}
