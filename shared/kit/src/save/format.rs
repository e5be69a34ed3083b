//! Saved data as JSON: `{"version": 1, "numbers": {"best": 120}}`.

use tinyjson::JsonValue;

use super::Numbers;

const VERSION: u32 = 1;

/// The parser recurses on each bracket, and a file of nothing else would overflow the stack.
const MAX_DEPTH: i32 = 32;

#[derive(Debug, PartialEq)]
pub(crate) enum Unreadable {
    Damaged,
    /// A later release wrote it, and will want it back as it is.
    Newer,
}

pub(crate) fn read(text: &str) -> Result<Numbers, Unreadable> {
    if is_too_deep(text) {
        return Err(Unreadable::Damaged);
    }
    let Ok(JsonValue::Object(top)) = text.trim_start_matches('\u{feff}').parse() else {
        return Err(Unreadable::Damaged);
    };
    match (top.get("version").and_then(whole), top.get("numbers")) {
        (Some(VERSION), Some(JsonValue::Object(numbers))) => numbers
            .iter()
            .map(|(name, value)| Ok((name.clone(), whole(value).ok_or(Unreadable::Damaged)?)))
            .collect(),
        (Some(version), _) if version > VERSION => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

pub(crate) fn write(numbers: &Numbers) -> String {
    let line = |(name, number): (&String, &u32)| {
        let name = JsonValue::String(name.clone())
            .stringify()
            .expect("any string is valid JSON");
        format!("    {name}: {number}")
    };
    let lines = numbers.iter().map(line).collect::<Vec<_>>().join(",\n");
    format!("{{\n  \"version\": {VERSION},\n  \"numbers\": {{\n{lines}\n  }}\n}}\n")
}

fn whole(value: &JsonValue) -> Option<u32> {
    let number = *value.get::<f64>()?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

fn is_too_deep(text: &str) -> bool {
    let mut depth = 0;
    let mut quoted = false;
    let mut escaped = false;
    text.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => depth += 1,
            b']' | b'}' if !quoted => depth -= 1,
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back() {
        let numbers = Numbers::from([
            ("\"é\\\n".to_string() + &"[".repeat(99), u32::MAX),
            ("b".into(), 0),
        ]);
        assert_eq!(read(&write(&numbers)), Ok(numbers));
    }

    #[test]
    fn damage_is_told_from_a_later_version() {
        let negative = r#"{"version": 1, "numbers": {"best": -3}}"#;
        for text in ["", "{", "[]", "{}", negative, &"[".repeat(1_000_000)] {
            assert_eq!(read(text), Err(Unreadable::Damaged));
        }
        assert_eq!(read(r#"{"version": 2}"#), Err(Unreadable::Newer));
    }
}
