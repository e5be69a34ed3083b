//! Sokoban levels as text in, `levels[level][x][y][layer]` out.

use crate::Result;

const COLUMNS: usize = 20;
const ROWS: usize = 11;

const NOTHING: usize = 0;
const KINDS_OF_CRATE: usize = 10;
const WALL: usize = 22;
const PLAYER: usize = 55;
const FLOOR: usize = 76;
const GOAL: usize = 87;

/// Every board in a `.sok` text, centred on a map of 20 x 11, one column to a line.
pub fn to_json(text: &str) -> Result<String> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let is_row = |line: &str| line.trim_start().starts_with('#');
    let mut levels = Vec::new();
    for rows in lines.split(|line| !is_row(line)) {
        if !rows.is_empty() {
            let number = levels.len() + 1;
            levels.push(level(rows, number).map_err(|error| format!("level {number}: {error}"))?);
        }
    }
    if levels.is_empty() {
        return Err("there is no level".into());
    }
    Ok(format!("[\n{}\n]\n", levels.join(",\n")))
}

fn level(rows: &[&str], number: usize) -> Result<String> {
    let map = centre(rows)?;
    let count = |signs: &str| map.iter().flatten().filter(|&&c| signs.contains(c)).count();
    let (players, crates, goals) = (count("@+"), count("$*"), count(".*+"));
    if players != 1 {
        return Err(format!("it has {players} players, and needs 1").into());
    }
    if crates == 0 || crates != goals {
        return Err(format!("it has {crates} crates and {goals} goals").into());
    }
    let inside = inside(&map)?;
    let a_crate = (number - 1) % KINDS_OF_CRATE + 1;

    let mut columns = Vec::new();
    for x in 0..COLUMNS {
        let mut cells = Vec::new();
        for y in 0..ROWS {
            cells.push(match map[x][y] {
                '#' => wall(x, y, number),
                ' ' if inside[x][y] => vec![FLOOR],
                ' ' => vec![NOTHING],
                '.' => vec![GOAL],
                '$' => vec![FLOOR, a_crate],
                '*' => vec![GOAL, a_crate],
                '@' => vec![FLOOR, PLAYER],
                '+' => vec![GOAL, PLAYER],
                other => return Err(format!("`{other}` is not one of `#.$*@+` or a space").into()),
            });
        }
        columns.push(format!("    {}", format!("{cells:?}").replace(' ', "")));
    }
    Ok(format!("  [\n{}\n  ]", columns.join(",\n")))
}

type Grid<T> = [[T; ROWS]; COLUMNS];

fn centre(rows: &[&str]) -> Result<Grid<char>> {
    let widths = rows.iter().map(|row| row.chars().count());
    let (width, height) = (widths.max().unwrap_or(0), rows.len());
    if width > COLUMNS || height > ROWS {
        return Err(format!("it is {width} x {height}; the most is {COLUMNS} x {ROWS}").into());
    }
    let mut map = [[' '; ROWS]; COLUMNS];
    for (y, row) in rows.iter().enumerate() {
        for (x, sign) in row.chars().enumerate() {
            map[x + (COLUMNS - width) / 2][y + (ROWS - height) / 2] = sign;
        }
    }
    Ok(map)
}

/// The squares that the player could reach if there were no crates.
fn inside(map: &Grid<char>) -> Result<Grid<bool>> {
    let mut inside = [[false; ROWS]; COLUMNS];
    let mut waiting: Vec<(usize, usize)> = (0..COLUMNS)
        .flat_map(|x| (0..ROWS).map(move |y| (x, y)))
        .filter(|&(x, y)| "@+".contains(map[x][y]))
        .collect();
    while let Some((x, y)) = waiting.pop() {
        if map[x][y] == '#' || inside[x][y] {
            continue;
        }
        if x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1 {
            return Err("there is a gap in its outer wall".into());
        }
        inside[x][y] = true;
        waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
    }
    Ok(inside)
}

/// Mostly the standard wall, with variants and decorations scattered the same way every time.
fn wall(x: usize, y: usize, number: usize) -> Vec<usize> {
    match (x * x * 7 + y * y * 13 + x * y * 5 + x + number * 11) % 41 {
        roll @ 0..8 => vec![WALL + 1 + roll % 4],
        roll @ 8..12 => vec![WALL, WALL + 5 + roll % 4],
        _ => vec![WALL],
    }
}

#[cfg(test)]
mod tests {
    use super::to_json;

    #[test]
    fn a_fault_is_named() {
        for (row, message) in [
            ("# $.#", "level 1: it has 0 players, and needs 1"),
            ("#@$$#", "level 1: it has 2 crates and 0 goals"),
            ("#@$.", "level 1: there is a gap in its outer wall"),
            ("#@$.#?", "level 1: `?` is not one of"),
            ("#@$.#################", "level 1: it is 21 x 3"),
        ] {
            let error = to_json(&format!("#####\n{row}\n#####")).unwrap_err();
            assert!(error.to_string().starts_with(message), "{error}");
        }
    }

    #[test]
    fn line_ends_make_no_difference() {
        let text = "One\n#####\n#@$.#\n#####\n\nTwo\n#####\n#.$@#\n#####\n";
        let json = to_json(text).unwrap();
        assert_eq!(json.matches("[76,55]").count(), 2);
        assert_eq!(json, to_json(&text.replace('\n', "\r\n")).unwrap());
    }
}
