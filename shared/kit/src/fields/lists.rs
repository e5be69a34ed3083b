//! Reads and prints a game's own list type as [`Run`]s.

use scene::board::Run;

use super::{Fields, store};

/// Something that a scene can write as a [`Run`], and make from one.
pub trait AsRun {
    /// The squares that it covers.
    fn to_run(&self) -> Run;

    /// A new one, which covers these squares.
    fn from_run(run: Run) -> Self;
}

impl Fields<'_> {
    /// Like [`runs`](Self::runs), for a list of the game's own type. A scene's board replaces it.
    pub fn list<T: AsRun>(
        &mut self,
        list: &mut Vec<T>,
        cols: i32,
        rows: i32,
        longest: i32,
    ) -> bool {
        let given = self.runs(&to_runs(list), cols, rows, longest);
        store(list, given.map(from_runs))
    }

    /// Like [`row_of_runs`](Self::row_of_runs), for a list of the game's own type.
    pub fn row_list<T: AsRun>(
        &mut self,
        name: &'static str,
        list: &mut Vec<T>,
        cols: i32,
        row: i32,
        longest: i32,
    ) -> bool {
        let given = self.row_of_runs(name, &to_runs(list), cols, row, longest);
        store(list, given.map(from_runs))
    }
}

fn to_runs<T: AsRun>(list: &[T]) -> Vec<Run> {
    list.iter().map(T::to_run).collect()
}

fn from_runs<T: AsRun>(runs: Vec<Run>) -> Vec<T> {
    runs.into_iter().map(T::from_run).collect()
}
