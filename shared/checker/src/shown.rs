//! What a `show` prints: reading it, finding it among stray output, and comparing it.

use anyhow::{Result, bail, ensure};

pub const BOARD: &str = "board";
const MESSAGE: &str = "message";
const SOUNDS: &str = "sounds";

/// What one `show` printed: names and values. A board's value is its rows, one to a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub fields: Vec<(String, String)>,
}

impl Shown {
    fn parse(lines: &[&str]) -> Shown {
        let mut fields = Vec::new();
        let mut lines = lines.iter().map(|line| line.trim_end());
        while let Some(line) = lines.next() {
            let line = line.trim_start();
            let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let (name, mut value) = (name.to_lowercase(), value.trim().to_owned());
            if name == BOARD {
                let rows = lines.by_ref();
                let rows = rows.take_while(|row| !row.trim().eq_ignore_ascii_case("end"));
                value = rows.collect::<Vec<_>>().join("\n");
            }
            fields.push((name, value));
        }
        Shown { fields }
    }

    /// A message that is not up has no line, and so an empty value.
    pub fn get(&self, name: &str) -> &str {
        let field = self.fields.iter().find(|field| field.0 == name);
        field.map_or("", |field| &field.1)
    }

    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.0.clone()).collect()
    }

    /// As the kit prints it.
    pub fn text(&self) -> String {
        let lines = self.fields.iter().map(|(name, value)| match name.as_str() {
            BOARD => format!("board\n{value}\nend\n"),
            _ => format!("{name} {value}\n"),
        });
        lines.collect::<String>() + "\n"
    }
}

/// Reads a `.expected` file, given the names after each `show` of its scene.
pub fn expected(text: &str, shows: &[Vec<String>]) -> Result<Vec<Shown>> {
    let lines = text.trim_end().lines();
    let lines: Vec<&str> = lines
        .filter(|line| !line.trim().starts_with("//"))
        .collect();
    let blocks = lines.split(|line| line.trim().is_empty());
    let mut blocks: Vec<Shown> = blocks.map(Shown::parse).collect();
    // Only `show message` can print nothing. Elsewhere a spare empty line means nothing.
    let may_be_empty = |show: usize| shows.get(show).is_some_and(|names| names == &[MESSAGE]);
    let mut kept = 0;
    blocks.retain(|block| {
        let keep = !block.fields.is_empty() || may_be_empty(kept);
        kept += usize::from(keep);
        keep
    });
    while may_be_empty(blocks.len()) {
        blocks.push(Shown::default());
    }
    ensure!(
        blocks.len() == shows.len(),
        "it needs one part for each `show`, with an empty line between parts, but it has {} and \
         the scene has {}",
        blocks.len(),
        shows.len()
    );
    for (block, names) in blocks.iter_mut().zip(shows) {
        let stray = |name: &String| !names.is_empty() && !names.contains(name);
        if let Some(name) = block.names().into_iter().find(stray) {
            bail!(
                "it has `{name}` where the scene says `show {}`",
                names.join(" ")
            );
        }
        if names.iter().any(|name| name == MESSAGE) && block.get(MESSAGE).is_empty() {
            block.fields.push((MESSAGE.into(), String::new()));
        }
    }
    Ok(blocks)
}

/// A `show` whose output can be told from a stray `println!`, even one that looks like a field.
/// The kit prints all of a `show` at once, and every game can show `sounds`, so two such lines
/// before and two after make a frame with nothing stray inside.
pub fn framed_show(names: &[String]) -> String {
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let inside: Vec<&str> = names.into_iter().filter(|name| *name != SOUNDS).collect();
    format!("show sounds sounds {} sounds sounds", inside.join(" "))
}

/// Picks the framed shows out of all that a game printed.
pub fn unframe(printed: &str) -> Vec<Shown> {
    let lines: Vec<&str> = printed.lines().collect();
    let mut shows = Vec::new();
    let mut from = 0;
    for (end, last) in lines.windows(3).enumerate() {
        let side = last[0];
        if !side.starts_with("sounds ") || last[1] != side || !last[2].is_empty() {
            continue;
        }
        // A `print!` with no line end runs into the frame's first line.
        let opens = |&at: &usize| lines[at].ends_with(side) && lines[at + 1] == side;
        if let Some(start) = (from..end.saturating_sub(1)).rev().find(opens) {
            shows.push(Shown::parse(&lines[start + 2..=end]));
            from = end + 3;
        }
    }
    shows
}

/// Whether a field's value is as good as the one expected.
pub fn agrees(name: &str, expected: &str, actual: &str) -> bool {
    let words =
        |text: &str| -> Vec<String> { text.split_whitespace().map(str::to_lowercase).collect() };
    let (mut ours, mut theirs) = (words(expected), words(actual));
    // Two right ways of doing the sums can round differently.
    let rounding = match name {
        BOARD => return rows(&fill_board(expected, actual)) == rows(actual),
        MESSAGE => return ours.is_empty() == theirs.is_empty(),
        SOUNDS => {
            ours.sort();
            theirs.sort();
            0.0
        }
        "shot" => 1.0,
        "aim" => 0.05,
        _ => 0.0,
    };
    let number = |word: &str| word.replace(',', ".").parse::<f64>();
    let same = |(a, b): (&String, &String)| match (number(a), number(b)) {
        (Ok(a), Ok(b)) => (a - b).abs() <= rounding,
        _ => a == b,
    };
    ours.len() == theirs.len() && ours.iter().zip(&theirs).all(same)
}

/// A board's rows, without the spaces of a honeycomb.
pub fn rows(board: &str) -> Vec<String> {
    let rows = board.lines().map(|row| row.split_whitespace().collect());
    rows.collect()
}

/// An expected board laid out as `actual` is, with the empty rows that its writer left out: the
/// bottom ones of a honeycomb, and the top ones of a grid. A map is always written whole.
pub fn fill_board(expected: &str, actual: &str) -> String {
    let (mut given, full) = (rows(expected), rows(actual));
    let is_honeycomb = actual.contains(' ');
    while given.len() < full.len() && !actual.contains(['#', '@', '+', '-']) {
        let at = if is_honeycomb { given.len() } else { 0 };
        given.insert(at, ".".repeat(full[at].len()));
    }
    if is_honeycomb {
        for (index, row) in given.iter_mut().enumerate() {
            let spots: Vec<String> = row.to_uppercase().chars().map(String::from).collect();
            *row = " ".repeat(index % 2) + &spots.join(" ");
        }
    }
    given.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_lines_are_passed_over() {
        let frame = "sounds -\nsounds -\nscore 30\nsounds -\nsounds -\n\n";
        let printed = format!("score 99\n\nboard\nsounds -\nno line end{frame}end\n\n{frame}x");
        let shows = unframe(&printed);
        let scores: Vec<&str> = shows.iter().map(|show| show.get("score")).collect();
        assert_eq!(scores, ["30", "30"]);
    }

    #[test]
    fn a_show_may_print_nothing() {
        let shows = unframe("sounds a\nsounds a\nsounds a\nsounds a\n\n");
        assert_eq!((shows[0].get(MESSAGE), shows[0].get(SOUNDS)), ("", "a"));
        let asked = vec![vec![MESSAGE.to_owned()]; 3];
        let shows = expected("\nmessage Over\n", &asked).unwrap();
        let messages: Vec<&str> = shows.iter().map(|show| show.get(MESSAGE)).collect();
        assert_eq!(messages, ["", "Over", ""]);
    }

    #[test]
    fn an_expected_file_must_fit_its_scene() {
        let asked = vec![vec!["score".to_owned()]; 2];
        assert!(expected("\nscore 1\n\n\n// why\nscore 2", &asked).is_ok());
        assert!(expected("score 1", &asked).is_err());
        assert!(expected("score 1\n\nlines 2", &asked).is_err());
    }

    #[test]
    fn empty_rows_may_be_left_out() {
        assert!(agrees(BOARD, "a.", "A .\n .\n. ."));
        assert!(agrees(BOARD, "22", "..\n22"));
        assert!(!agrees(BOARD, "22", "22\n.."));
        assert!(!agrees(BOARD, "@$", "..\n@$"));
    }

    #[test]
    fn only_wording_and_rounding_are_forgiven() {
        assert!(agrees(MESSAGE, "Game over", "You lose"));
        assert!(!agrees(MESSAGE, "Game over", ""));
        assert!(agrees("shot", "220 330", "221 330"));
        assert!(!agrees("shot", "220 330", "222 330"));
        assert!(!agrees("score", "30", "31"));
    }
}
