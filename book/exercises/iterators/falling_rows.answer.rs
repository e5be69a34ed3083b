//! Implement `Iterator` for `Fall`, so that it gives the rows that a falling piece passes, as
//! `i32`s. It gives `row` first, then each following row, and `floor` last. If `row` is already
//! greater than `floor`, it gives nothing.

struct Fall {
    row: i32,
    floor: i32,
}

impl Iterator for Fall {
    type Item = i32;

    fn next(&mut self) -> Option<i32> {
        if self.row > self.floor {
            return None;
        }
        let row = self.row;
        self.row += 1;
        Some(row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_each_row_and_then_none() {
        let mut fall = Fall { row: 8, floor: 9 };
        assert_eq!(fall.next(), Some(8));
        assert_eq!(fall.next(), Some(9));
        assert_eq!(fall.next(), None);
    }

    #[test]
    fn it_has_the_other_methods_of_an_iterator() {
        let rows: Vec<i32> = Fall { row: 2, floor: 5 }.take(10).collect();
        assert_eq!(rows, [2, 3, 4, 5]);
        assert_eq!(Fall { row: 7, floor: 5 }.take(10).count(), 0);
    }
}
