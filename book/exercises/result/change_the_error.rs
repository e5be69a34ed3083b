//! `total` adds up the scores in a saved file, which has one score on each line. It does not
//! compile, because the error of `parse` is not a `String`.
//!
//! Fix it with `map_err`. For the line `ten`, the error must be `bad score: ten`.

fn total(file: &str) -> Result<u32, String> {
    let mut sum = 0;
    for line in file.lines() {
        sum += line.parse::<u32>()?;
    }
    Ok(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_adds_the_scores() {
        assert_eq!(total("10\n25"), Ok(35));
        assert_eq!(total(""), Ok(0));
    }

    #[test]
    fn it_names_the_first_bad_line() {
        assert_eq!(total("5\nten"), Err(String::from("bad score: ten")));
        assert_eq!(total("-1\nx"), Err(String::from("bad score: -1")));
    }
}
