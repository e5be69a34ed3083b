//! `report` counts the gaps in a row, and then wants the row's length. It does not compile.
//!
//! Fix it without cloning the row. You may change `count_gaps` too.

/// `true` is a square that holds a block.
fn count_gaps(row: Vec<bool>) -> usize {
    let mut gaps = 0;
    for is_taken in row {
        if !is_taken {
            gaps += 1;
        }
    }
    gaps
}

fn report(row: Vec<bool>) -> String {
    let gaps = count_gaps(row);
    // `format!` is like `println!`, but it returns the text and prints nothing.
    format!("{gaps} of {} squares are empty", row.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_the_gaps_and_the_squares() {
        assert_eq!(report(vec![true, false, false]), "2 of 3 squares are empty");
        assert_eq!(report(vec![true]), "0 of 1 squares are empty");
    }
}
