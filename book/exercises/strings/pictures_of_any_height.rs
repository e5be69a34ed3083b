//! A piece's picture is a list with one `&str` for each line. `height_of` takes a reference to an
//! array of exactly two lines, so the test with three lines does not compile.
//!
//! Change the type of the parameter, so that the function takes a picture with any number of lines.

const SQUARE: usize = 30;

fn height_of(picture: &[&str; 2]) -> usize {
    picture.len() * SQUARE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_can_have_two_lines() {
        assert_eq!(height_of(&["##", "##"]), 60);
    }

    #[test]
    fn a_picture_can_have_three_lines() {
        assert_eq!(height_of(&["#.", "#.", "##"]), 90);
    }
}
