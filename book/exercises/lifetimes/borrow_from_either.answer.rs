//! `winner` returns the player with the higher score, or the first player if the scores are
//! equal. It does not compile.
//!
//! Fix its first line. It must still return a reference.

struct Player {
    score: u32,
}

fn winner<'a>(first: &'a Player, second: &'a Player) -> &'a Player {
    if second.score > first.score {
        second
    } else {
        first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_higher_score_wins() {
        let ana = Player { score: 120 };
        let ben = Player { score: 90 };
        assert_eq!(winner(&ana, &ben).score, 120);
        assert_eq!(winner(&ben, &ana).score, 120);
    }

    #[test]
    fn the_first_player_wins_if_the_scores_are_equal() {
        let ana = Player { score: 90 };
        let ben = Player { score: 90 };
        // `ptr::eq` says whether two references point to the same player.
        assert!(std::ptr::eq(winner(&ana, &ben), &ana));
    }
}
