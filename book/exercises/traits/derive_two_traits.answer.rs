//! The tests compare two players with `==`, which needs the trait `PartialEq`. They also show a
//! player with `{:?}`, which needs the trait `Debug`. They do not compile.
//!
//! Use `derive` to add the traits, to every type that needs them.

#[derive(Debug, PartialEq)]
struct Square {
    x: i32,
    y: i32,
}

#[derive(Debug, PartialEq)]
struct Player {
    at: Square,
}

fn player_at(x: i32, y: i32) -> Player {
    let at = Square { x, y };
    Player { at }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_can_be_compared() {
        let answers = [player_at(1, 2), player_at(1, 3)].map(|it| it == player_at(1, 2));
        assert_eq!(answers, [true, false]);
    }

    #[test]
    fn a_player_can_be_shown() {
        let text = format!("{:?}", player_at(1, 2));
        assert_eq!(text, "Player { at: Square { x: 1, y: 2 } }");
    }
}
