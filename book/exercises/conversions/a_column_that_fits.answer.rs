//! Implement `TryFrom<i32>` for `Column`. The columns are numbered from 0 to `WIDTH - 1`.
//! Any other number gives the error `OffBoard`, which holds that number.
//!
//! Do not use `as`. The standard number types have `try_from` too.

const WIDTH: usize = 10;

#[derive(Debug, PartialEq)]
struct Column(usize);

#[derive(Debug, PartialEq)]
struct OffBoard(i32);

impl TryFrom<i32> for Column {
    type Error = OffBoard;

    fn try_from(number: i32) -> Result<Self, OffBoard> {
        match usize::try_from(number) {
            Ok(index) if index < WIDTH => Ok(Column(index)),
            _ => Err(OffBoard(number)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_column_of_the_board_converts() {
        let columns = [-1, 0, 9, 10].map(Column::try_from);
        assert_eq!(columns[0], Err(OffBoard(-1)));
        assert_eq!(columns[1], Ok(Column(0)));
        assert_eq!(columns[2], Ok(Column(9)));
        assert_eq!(columns[3], Err(OffBoard(10)));
    }
}
