//! Write `is_solved`, which says whether every crate is on a goal, and `is_lost`, which says
//! whether at least one crate is stuck. With no crates, a level is neither solved nor lost.
//!
//! Use `all` and `any`, with no `for`, `while` or `loop`. `any` is called in the same way as
//! `all`, and gives `true` if its closure gives `true` for at least one item.
//!
//! `crate` is a keyword in Rust, so you cannot use it as the name of a variable.

struct Crate {
    on_goal: bool,
    stuck: bool,
}

fn is_solved(crates: &[Crate]) -> bool {
    !crates.is_empty() && crates.iter().all(|item| item.on_goal)
}

fn is_lost(crates: &[Crate]) -> bool {
    crates.iter().any(|item| item.stuck)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_crate_must_be_on_a_goal() {
        let make = |on_goal| Crate {
            on_goal,
            stuck: false,
        };
        assert!(is_solved(&[make(true), make(true)]));
        assert!(!is_solved(&[make(true), make(false)]));
        assert!(!is_solved(&[]));
    }

    #[test]
    fn one_stuck_crate_loses_the_level() {
        let make = |stuck| Crate {
            on_goal: false,
            stuck,
        };
        assert!(is_lost(&[make(false), make(true)]));
        assert!(!is_lost(&[make(false), make(false)]));
        assert!(!is_lost(&[]));
    }
}
