//! `title_length` gives the number of letters in a level's title. Level 0 is called "Practice",
//! and the others are called "Level 1", "Level 2" and so on.
//!
//! It does not compile. Fix it, and still count the letters of `title`.

fn title_length(level: u32) -> usize {
    let numbered = format!("Level {level}");
    let mut title = "Practice";
    if level > 0 {
        title = &numbered;
    }
    title.chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_the_letters_of_the_title() {
        assert_eq!(title_length(0), 8);
        assert_eq!(title_length(3), 7);
        assert_eq!(title_length(120), 9);
    }
}
