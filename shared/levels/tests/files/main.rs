//! What the library makes of each kind of file.

mod damage;
mod formats;
mod limits;
mod names;
mod text;

use grid_games_levels::tiles::{CRATES, Cell, FLOOR, GOAL, NOTHING, PLAYER};
use grid_games_levels::{Collection, Error, Level, Map};

const ROOM: &str = "#####\n#@$.#\n#####\n";

struct Levels(Result<Collection, Error>);

fn levels(text: impl AsRef<str>) -> Levels {
    Levels(Collection::parse(text.as_ref()))
}

impl Levels {
    fn collection(&self) -> &Collection {
        self.0.as_ref().unwrap()
    }

    /// One name for each level, with `-` where there is none.
    fn each(&self, which: &str) -> Vec<String> {
        let name = |level: &Level| {
            let name = match which {
                "title" => &level.title,
                "author" => &level.author,
                "collection" => &self.collection().title,
                _ => panic!("no name is called {which}"),
            };
            if name.is_empty() { "-" } else { name }.to_string()
        };
        self.collection().levels.iter().map(name).collect()
    }

    /// Each level's rows, with `|` between them, or else why it cannot be played.
    fn boards(&self) -> Vec<String> {
        let board = |(level, number): (&Level, usize)| match level.map() {
            Ok(map) => rows_of(&map),
            Err(fault) => format!("Level {number} (line {}) {fault}", level.line),
        };
        self.collection()
            .levels
            .iter()
            .zip(1..)
            .map(board)
            .collect()
    }

    #[track_caller]
    fn is_refused(&self, cause: &str) {
        let message = self.0.as_ref().unwrap_err().to_string();
        assert!(
            message.contains(cause) && !message.contains('\n'),
            "{message}"
        );
    }
}

fn rows_of(map: &Map) -> String {
    let row = |y: usize| map.iter().map(|column| letter(column[y])).collect();
    let rows: Vec<String> = (0..map[0].len()).map(row).collect();
    rows.join("|")
}

fn letter(cell: Cell) -> char {
    let has_crate = cell.iter().any(|tile| CRATES.contains(tile));
    match (cell[0], cell.contains(&PLAYER), has_crate) {
        (GOAL, true, _) => '+',
        (GOAL, _, true) => '*',
        (GOAL, ..) => '.',
        (_, true, _) => '@',
        (_, _, true) => '$',
        (NOTHING | FLOOR, ..) => '-',
        _ => '#',
    }
}

/// The number is in players' saved files, so no release may work it out differently.
#[test]
fn the_fingerprint_is_fixed() {
    assert_eq!(
        levels(ROOM).collection().fingerprint(),
        0xb1ae_f2d2_ad9f_0475
    );
    let json = levels("[[[[76,55]],[[76,1]],[[87]]]]");
    assert_eq!(json.collection().fingerprint(), 0x8f25_ba0f_5c28_40ba);
}
