//! Finish `message`, with a `match` on what `landing_row` returns.
//!
//! If the block lands in row 4, the message is `Row 4`. If it cannot land, the message is `No: `
//! and then the reason. `format!("Row {row}")` makes a `String`, like an f-string in Python.

/// `height` is the number of blocks that are in the column already.
fn landing_row(height: u32) -> Result<u32, String> {
    match height {
        0..8 => Ok(height + 1),
        8 => Err(String::from("the column is full")),
        _ => Err(String::from("the column is too tall")),
    }
}

fn message(height: u32) -> String {
    match landing_row(height) {
        Ok(row) => format!("Row {row}"),
        Err(why) => format!("No: {why}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_names_the_row() {
        assert_eq!(message(0), "Row 1");
        assert_eq!(message(7), "Row 8");
    }

    #[test]
    fn it_gives_the_reason() {
        assert_eq!(message(8), "No: the column is full");
        assert_eq!(message(9), "No: the column is too tall");
    }
}
