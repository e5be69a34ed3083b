//! Write `dealer`, which returns a closure. Each call of that closure gives the next kind of
//! piece from `kinds`. After the last kind, it starts again from the first. `kinds` is never
//! empty.

fn dealer(kinds: Vec<char>) -> impl FnMut() -> char {
    let mut index = 0;
    move || {
        let kind = kinds[index];
        index = (index + 1) % kinds.len();
        kind
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_deals_in_order_and_starts_again() {
        let mut deal = dealer(vec!['T', 'L', 'O']);
        assert_eq!([deal(), deal(), deal(), deal()], ['T', 'L', 'O', 'T']);
    }

    #[test]
    fn each_dealer_has_its_own_place() {
        let mut first = dealer(vec!['S', 'Z']);
        let mut second = dealer(vec!['I', 'J']);
        assert_eq!([first(), second(), first()], ['S', 'I', 'Z']);
    }
}
