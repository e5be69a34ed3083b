//! `golden_apple` makes an `Apple`, but that type does not exist yet.
//!
//! Write the struct. It has three fields: `row` and `col` are `i32` values, and `size` is an `f32`.

struct Apple {
    row: i32,
    col: i32,
    size: f32,
}

fn golden_apple(row: i32, col: i32) -> Apple {
    // `row` alone is short for `row: row`.
    Apple {
        row,
        col,
        size: 1.5,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apple_has_a_place_and_a_size() {
        let apple = golden_apple(2, 7);
        assert_eq!(apple.row, 2);
        assert_eq!(apple.col, 7);
        assert_eq!(apple.size, 1.5);
        assert_eq!(golden_apple(-1, 0).row, -1);
    }
}
