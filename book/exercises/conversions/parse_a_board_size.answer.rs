//! Finish `from_str`, so that `parse` can read a size such as `10x20`. The width comes first.
//! Any other text gives `BadSize`.
//!
//! `text.split_once('x')` gives an `Option` of a pair: the text before the first `x`, and the rest.

use std::str::FromStr;

#[derive(Debug, PartialEq)]
struct Size {
    width: u32,
    height: u32,
}

#[derive(Debug, PartialEq)]
struct BadSize;

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once('x').ok_or(BadSize)?;
        let width = width.parse().map_err(|_| BadSize)?;
        let height = height.parse().map_err(|_| BadSize)?;
        Ok(Size { width, height })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_a_size() {
        for (text, width, height) in [("10x20", 10, 20), ("8x5", 8, 5)] {
            assert_eq!(text.parse(), Ok(Size { width, height }));
        }
    }

    #[test]
    fn it_refuses_other_text() {
        for text in ["", "10", "x20", "10xtall", "1x2x3"] {
            assert_eq!(text.parse::<Size>(), Err(BadSize));
        }
    }
}
