//! `make_level` puts a list of block lengths into a `Level`, with the number of blocks. `len()`
//! gives the number of items in a list. The function does not compile.
//!
//! Fix it without using `clone`.

struct Level {
    lengths: Vec<i32>,
    blocks: usize,
}

fn make_level(lengths: Vec<i32>) -> Level {
    let mut level = Level { lengths, blocks: 0 };
    level.blocks = lengths.len();
    level
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_has_the_list() {
        assert_eq!(make_level(vec![3, 1, 4]).lengths, [3, 1, 4]);
    }

    #[test]
    fn the_level_has_the_count() {
        assert_eq!(make_level(vec![3, 1, 4]).blocks, 3);
        assert_eq!(make_level(vec![2]).blocks, 1);
    }
}
