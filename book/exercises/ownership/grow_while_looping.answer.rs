//! For each apple that is ripe, `spread` adds one new apple with an age of 0 to the end of the
//! list. The list holds the apples' ages. The function does not compile.
//!
//! Fix it without using `clone`.

const RIPE_AGE: u32 = 10;

struct Orchard {
    ages: Vec<u32>,
}

fn spread(orchard: &mut Orchard) {
    for index in 0..orchard.ages.len() {
        if orchard.ages[index] >= RIPE_AGE {
            orchard.ages.push(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ripe_apple_adds_a_new_apple() {
        let ages = vec![12, 3, 10];
        let mut orchard = Orchard { ages };
        spread(&mut orchard);
        assert_eq!(orchard.ages, [12, 3, 10, 0, 0]);
    }

    #[test]
    fn a_young_apple_adds_nothing() {
        let mut orchard = Orchard { ages: vec![9] };
        spread(&mut orchard);
        assert_eq!(orchard.ages, [9]);
    }
}
