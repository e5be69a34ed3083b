//! Errors for mistyped names.

use anyhow::{Error, anyhow};

/// The known name that is most like `wanted`.
pub fn nearest<S: AsRef<str>>(wanted: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let wanted = wanted.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        // Someone who types `pop4` means a name that has all of those letters, in that order.
        let mut letters = name.chars();
        let abbreviates = wanted.chars().all(|c| letters.any(|letter| letter == c));
        strsim::normalized_damerau_levenshtein(&wanted, &name) + f64::from(abbreviates) / 4.0
    };
    known
        .into_iter()
        .map(|name| (likeness(name.as_ref()), name.as_ref().to_owned()))
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// "there is no step `x`; did you mean `y`?"
pub fn unknown<S: AsRef<str>>(
    what: &str,
    wanted: &str,
    known: impl IntoIterator<Item = S>,
) -> Error {
    match nearest(wanted, known) {
        Some(name) => anyhow!("there is no {what} `{wanted}`; did you mean `{name}`?"),
        None => anyhow!("there is no {what} `{wanted}`"),
    }
}

/// The things whose names contain `filter`. It is an error for a filter to match nothing.
pub fn filter<T>(
    what: &str,
    filter: Option<&str>,
    mut things: Vec<T>,
    name: impl Fn(&T) -> String,
) -> Result<Vec<T>, Error> {
    if let Some(filter) = filter {
        let filter = filter.replace('\\', "/");
        let known: Vec<String> = things.iter().map(&name).collect();
        // `step1` does not mean `step10`.
        let ends_in_digit = filter.ends_with(|c: char| c.is_ascii_digit());
        things.retain(|thing| {
            let name = name(thing);
            let mut rests = name.split(&filter).skip(1);
            rests.any(|rest| !(ends_in_digit && rest.starts_with(|c: char| c.is_ascii_digit())))
        });
        if things.is_empty() {
            return Err(unknown(what, &filter, known));
        }
    }
    Ok(things)
}

/// "1 page", "2 pages".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
