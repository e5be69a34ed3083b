//! A plain grid of a game's own values, of any size.

use std::fmt::Display;
use std::str::FromStr;

use scene::board::{Layout, Shape, read_table};
use scene::{BOARD, Setting};

use super::Fields;

impl Fields<'_> {
    /// A grid of numbers, or of anything else that prints as one word and can be parsed back. It
    /// may be an array of arrays or a `Vec` of `Vec`s. One named `board` is written as rows, and
    /// any other on one line, with `/` between its rows.
    pub fn numbers<T: Display + FromStr>(
        &mut self,
        name: &'static str,
        rows: &mut [impl AsMut<[T]>],
    ) -> bool {
        let parse = |word: &str| word.parse().ok();
        self.table(
            name,
            rows,
            Shape::Table,
            &T::to_string,
            &parse,
            "values like those that `show` prints",
        )
    }

    /// Like [`numbers`](Self::numbers), with a letter for each value.
    pub fn letters<T: Clone + PartialEq>(
        &mut self,
        name: &'static str,
        rows: &mut [impl AsMut<[T]>],
        letters: &[(char, T)],
    ) -> bool {
        let print = |value: &T| {
            let pair = letters.iter().find(|pair| pair.1 == *value);
            pair.map_or_else(super::no_letter::<T>, |pair| pair.0)
                .to_string()
        };
        let parse = |word: &str| {
            let (_, value) = letters.iter().find(|pair| word.starts_with(pair.0))?;
            Some(value.clone())
        };
        let known: Vec<String> = letters.iter().map(|pair| pair.0.to_string()).collect();
        self.table(name, rows, Shape::Map, &print, &parse, &known.join(" "))
    }

    fn table<T>(
        &mut self,
        name: &'static str,
        rows: &mut [impl AsMut<[T]>],
        shape: Shape,
        print: &dyn Fn(&T) -> String,
        parse: &dyn Fn(&str) -> Option<T>,
        known: &str,
    ) -> bool {
        let mut rows: Vec<&mut [T]> = rows.iter_mut().map(AsMut::as_mut).collect();
        let widths: Vec<usize> = rows.iter().map(|row| row.len()).collect();
        let gap = if shape == Shape::Table { " " } else { "" };
        let line = |row: &[T]| row.iter().map(print).collect::<Vec<_>>().join(gap);
        let lines = || rows.iter().map(|row| line(row)).collect::<Vec<_>>();
        let read = |setting: &Setting| read_table(setting, shape, &widths, parse, known);
        let given = if name == BOARD {
            let layout = Layout {
                shape,
                cols: widths.first().copied().unwrap_or(0),
                rows: widths.len(),
            };
            self.board(layout, lines, read)
        } else {
            let setting = self.claim(name, || Some(lines().join(" / ")));
            setting.and_then(|setting| {
                self.take_all_words();
                self.accept(read(setting))
            })
        };
        let Some(values) = given else {
            return false;
        };
        let places = rows.iter_mut().flat_map(|row| row.iter_mut());
        for (place, value) in places.zip(values) {
            *place = value;
        }
        true
    }
}
