//! The test passes one `Square` to two functions, and so it does not compile.
//!
//! Make `Square` behave like a number, which is copied and not moved. A line such as
//! `#[derive(Debug, PartialEq)]` above a struct gives the struct the traits that it names.
//! Derive the trait `Copy`, and any other trait that the compiler then asks for.

struct Square {
    row: i32,
    col: i32,
}

fn x_of(square: Square) -> i32 {
    square.col * 50
}

fn y_of(square: Square) -> i32 {
    square.row * 50
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_can_be_used_twice() {
        let square = Square { row: 2, col: 3 };
        assert_eq!(x_of(square), 150);
        assert_eq!(y_of(square), 100);
    }
}
