//! `read_save` reads a line such as `Ada=120`. It does not compile, because `?` cannot turn a
//! `ParseIntError` into a `SaveError`.
//!
//! Leave `read_save` as it is, with no `map_err`. Implement `From`, so that `?` can convert.

use std::num::ParseIntError;

#[derive(Debug, PartialEq)]
enum SaveError {
    NoEqualsSign,
    BadScore(ParseIntError),
}

fn read_save(line: &str) -> Result<u32, SaveError> {
    let (_name, score) = line.split_once('=').ok_or(SaveError::NoEqualsSign)?;
    let score = score.parse::<u32>()?;
    Ok(score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_the_score_after_the_sign() {
        assert_eq!(read_save("Ada=120"), Ok(120));
        assert_eq!(read_save("Ada"), Err(SaveError::NoEqualsSign));
    }

    #[test]
    fn it_keeps_the_error_of_parse() {
        let error = "lots".parse::<u32>().unwrap_err();
        assert_eq!(read_save("Ada=lots"), Err(SaveError::BadScore(error)));
    }
}
