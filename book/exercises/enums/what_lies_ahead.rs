//! Fill in `can_enter`. The player can enter a floor, but not a wall. To enter a door, the player
//! needs at least as many keys as its number. `None` is outside the map, and cannot be entered.
//!
//! Use one `match`, and no `if`. A pattern can hold other patterns, as in `Some(Tile::Wall)`.

enum Tile {
    Floor,
    Wall,
    /// The number of keys that the door needs.
    Door(u32),
}

fn can_enter(ahead: Option<Tile>, keys: u32) -> bool {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_make_no_difference_without_a_door() {
        assert!(can_enter(Some(Tile::Floor), 0));
        assert!(!can_enter(Some(Tile::Wall), 5));
        assert!(!can_enter(None, 5));
    }

    #[test]
    fn a_door_needs_enough_keys() {
        assert!(!can_enter(Some(Tile::Door(2)), 1));
        assert!(can_enter(Some(Tile::Door(2)), 2));
        assert!(can_enter(Some(Tile::Door(1)), 4));
        assert!(can_enter(Some(Tile::Door(0)), 0));
    }
}
