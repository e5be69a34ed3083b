//! The mark. `reference/assignments.md` states the formula for teachers.

/// What work loses if anything at all is wrong with it, on a board that it has seen or not.
const FOR_BEING_RIGHT: f64 = 0.2;

/// The share of the full mark that work earns, from 0 to 1.
///
/// Each rule is given as whether the handout passes it untouched, and whether the work does.
/// There is no mark if the handout passes them all.
pub fn share(rules: &[(bool, bool)], passes_unseen: bool) -> Option<f64> {
    let held = |given: bool| {
        let rules: Vec<_> = rules.iter().filter(|rule| rule.0 == given).collect();
        let held = rules.iter().filter(|rule| rule.1).count();
        (!rules.is_empty()).then(|| held as f64 / rules.len() as f64)
    };
    let (earned, kept) = (held(false)?, held(true).unwrap_or(1.0));
    Some(match passes_unseen && rules.iter().all(|rule| rule.1) {
        true => 1.0,
        false => (1.0 - FOR_BEING_RIGHT) * earned * (1.0 + kept) / 2.0,
    })
}

/// To two decimal places at most, as gradebooks keep marks.
pub fn figure(mark: f64) -> String {
    ((mark * 100.0).round() / 100.0).to_string()
}

#[test]
fn a_mark_runs_from_untouched_to_right() {
    let mark = |earned: usize, kept: usize, unseen| {
        let new = (0..10).map(|rule| (false, rule < earned));
        let rules: Vec<_> = new.chain((0..20).map(|rule| (true, rule < kept))).collect();
        figure(10.0 * share(&rules, unseen).unwrap())
    };
    assert_eq!([mark(0, 20, false), mark(0, 0, false)], ["0", "0"]);
    assert_eq!([mark(5, 20, false), mark(5, 3, false)], ["4", "2.3"]);
    assert_eq!([mark(10, 20, false), mark(10, 20, true)], ["8", "10"]);
    assert_eq!(share(&[(true, true)], true), None);
}
