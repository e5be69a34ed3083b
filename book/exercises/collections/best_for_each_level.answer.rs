//! `records` maps the number of a level to the fewest moves in which it has been solved.
//!
//! Write `submit`. If the level has no record, or `moves` is lower than its record, store
//! `moves` and return `true`. Otherwise, change nothing and return `false`.

use std::collections::HashMap;

fn submit(records: &mut HashMap<u32, u32>, level: u32, moves: u32) -> bool {
    let is_record = match records.get(&level) {
        Some(best) => moves < *best,
        None => true,
    };
    if is_record {
        records.insert(level, moves);
    }
    is_record
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_has_its_own_record() {
        let mut records = HashMap::new();
        assert!(submit(&mut records, 1, 30));
        assert!(submit(&mut records, 2, 45));
        assert_eq!(records, HashMap::from([(1, 30), (2, 45)]));
    }

    #[test]
    fn only_fewer_moves_beat_a_record() {
        let mut records = HashMap::from([(1, 30)]);
        assert!(submit(&mut records, 1, 28));
        assert!(!submit(&mut records, 1, 28));
        assert!(!submit(&mut records, 1, 29));
        assert_eq!(records[&1], 28);
    }
}
