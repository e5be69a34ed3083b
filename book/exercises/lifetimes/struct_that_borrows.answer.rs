//! A `Camera` looks at a row that belongs to the game, and shows `width` squares of it. The
//! struct does not compile.
//!
//! Fix it, so that it still borrows the row and does not own it.

struct Camera<'a> {
    row: &'a [char],
    width: usize,
}

impl Camera<'_> {
    fn visible(&self, left: usize) -> &[char] {
        &self.row[left..left + self.width]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_cameras_can_borrow_one_row() {
        let squares = ['#', '.', '$', '@'];
        let row = &squares;
        let narrow = Camera { row, width: 1 };
        let wide = Camera { row, width: 3 };
        assert_eq!(narrow.visible(2), ['$']);
        assert_eq!(wide.visible(1), ['.', '$', '@']);
    }
}
