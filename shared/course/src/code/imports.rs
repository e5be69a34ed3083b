//! Takes names out of a file's `use` lines, for a reader who does not have those things yet.

use anyhow::{Result, bail};

use super::select;

/// rustfmt's.
const WIDTH: usize = 100;

/// `names` are separated by commas or spaces. Each must be in a list such as `use a::{B, c};`.
pub fn without(text: &str, names: &str) -> Result<String> {
    let names = select::names_in(&[names.to_owned()]);
    let (mut result, mut found) = (String::new(), Vec::new());
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let mut statement = line.to_owned();
        while statement.starts_with("use ")
            && !statement.contains(';')
            && let Some(more) = lines.next()
        {
            statement += more;
        }
        let parts = statement
            .strip_suffix("};\n")
            .and_then(|it| it.split_once('{'));
        let Some((start, list)) = parts.filter(|(start, _)| start.starts_with("use ")) else {
            result += &statement;
            continue;
        };
        let list = list
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let (gone, kept): (Vec<&str>, Vec<&str>) =
            list.partition(|it| names.iter().any(|name| name == it));
        found.extend(gone.iter().map(|name| name.to_string()));
        let list = kept.join(", ");
        result += &match kept.len() {
            _ if gone.is_empty() => statement.clone(),
            0 => String::new(),
            1 => format!("{start}{list};\n"),
            _ if start.len() + list.len() + 3 <= WIDTH => format!("{start}{{{list}}};\n"),
            _ => format!("{start}{{\n    {list},\n}};\n"),
        };
    }
    if let Some(name) = names.iter().find(|name| !found.contains(name)) {
        bail!("`{name}` is in no `use` line's braces");
    }
    Ok(result)
}
