//! Removes names from a file's `use` lines, for a reader who does not have those things yet.

use anyhow::{Result, bail};

use super::select;

/// The longest line that rustfmt allows.
const MAX_WIDTH: usize = 100;

/// `names` are separated by commas or spaces. Each must be in a list such as `use a::{B, c};`.
pub fn without(text: &str, names: &str) -> Result<String> {
    let names = select::names_in(&[names.to_owned()]);
    let mut result = String::new();
    let mut removed = Vec::new();
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let mut statement = line.to_owned();
        while statement.starts_with("use ")
            && !statement.contains(';')
            && let Some(more) = lines.next()
        {
            statement += more;
        }
        if let Some((prefix, imported)) = parse_use_list(&statement) {
            let (gone, kept): (Vec<&str>, Vec<&str>) = imported
                .into_iter()
                .partition(|import| names.iter().any(|name| name == import));
            if !gone.is_empty() {
                removed.extend(gone.into_iter().map(str::to_owned));
                statement = format_use_list(prefix, &kept);
            }
        }
        result += &statement;
    }
    if let Some(name) = names.iter().find(|name| !removed.contains(name)) {
        bail!("`{name}` is in no `use` line's braces");
    }
    Ok(result)
}

/// Splits `use a::{B, c};` into `use a::` and the names.
fn parse_use_list(statement: &str) -> Option<(&str, Vec<&str>)> {
    let (prefix, list) = statement.strip_suffix("};\n")?.split_once('{')?;
    let names = list.split(',').map(str::trim);
    let names = names.filter(|name| !name.is_empty()).collect();
    prefix.starts_with("use ").then_some((prefix, names))
}

/// A `use` statement as rustfmt would lay it out, or nothing if there are no names.
fn format_use_list(prefix: &str, names: &[&str]) -> String {
    let list = names.join(", ");
    match names.len() {
        0 => String::new(),
        1 => format!("{prefix}{list};\n"),
        _ if prefix.len() + list.len() + "{};".len() <= MAX_WIDTH => {
            format!("{prefix}{{{list}}};\n")
        }
        _ => format!("{prefix}{{\n    {list},\n}};\n"),
    }
}
