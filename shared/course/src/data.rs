//! Reading our TOML files, with errors that name the file and the key.
//!
//! serde would derive this, but its macros take longer to build than the rest of this crate's
//! TOML support, and a learner waits for both.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table};

use crate::names;

/// A TOML file, or one of its tables.
pub struct Data {
    place: String,
    table: Table,
}

impl Data {
    pub fn parse(path: &str, text: &str) -> Result<Data> {
        let document: DocumentMut = text.parse().with_context(|| path.to_owned())?;
        Ok(Data {
            place: path.to_owned(),
            table: document.into_table(),
        })
    }

    /// Refuses any other key.
    pub fn allow(&self, keys: &[&str]) -> Result<()> {
        match self.table.iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, _)) => Err(names::unknown("key", key, keys).context(self.place.clone())),
            None => Ok(()),
        }
    }

    pub fn text(&self, key: &str) -> Result<String> {
        self.get(key, "text", |item| item.as_str().map(str::to_owned))
    }

    pub fn number(&self, key: &str) -> Result<f64> {
        self.get(key, "a number", |item| {
            item.as_float().or(item.as_integer().map(|n| n as f64))
        })
    }

    pub fn count(&self, key: &str) -> Result<usize> {
        self.get(key, "a whole number", |item| {
            item.as_integer()?.try_into().ok()
        })
    }

    /// False if it is missing.
    pub fn flag(&self, key: &str) -> Result<bool> {
        self.or_empty(key, "true or false", Item::as_bool)
    }

    /// Empty if it is missing, as are the two below.
    pub fn texts(&self, key: &str) -> Result<Vec<String>> {
        self.or_empty(key, "a list of texts", |item| {
            let values = item.as_array()?.iter();
            values
                .map(|value| value.as_str().map(str::to_owned))
                .collect()
        })
    }

    pub fn table(&self, key: &str) -> Result<Data> {
        let table = self.or_empty(key, "a table", |item| item.clone().into_table().ok())?;
        Ok(self.within(key, table))
    }

    pub fn tables(&self, key: &str) -> Result<Vec<Data>> {
        let tables = self.or_empty(key, "a list of tables", |item| {
            item.clone().into_array_of_tables().ok()
        })?;
        Ok(tables
            .into_iter()
            .map(|table| self.within(key, table))
            .collect())
    }

    /// `read` is a method such as [`Data::text`].
    pub fn optional<T>(&self, key: &str, read: fn(&Data, &str) -> Result<T>) -> Result<Option<T>> {
        self.table
            .contains_key(key)
            .then(|| read(self, key))
            .transpose()
    }

    /// Every key, with its value.
    pub fn each<T>(&self, read: fn(&Data, &str) -> Result<T>) -> Result<Vec<(String, T)>> {
        let keys = self.table.iter().map(|(key, _)| key);
        keys.map(|key| Ok((key.to_owned(), read(self, key)?)))
            .collect()
    }

    /// The file, and the table within it.
    pub fn place(&self) -> &str {
        &self.place
    }

    fn within(&self, key: &str, table: Table) -> Data {
        Data {
            place: format!("{}, in [{key}]", self.place),
            table,
        }
    }

    fn get<T>(&self, key: &str, wanted: &str, read: impl Fn(&Item) -> Option<T>) -> Result<T> {
        let value = self.table.get(key).and_then(read);
        value.with_context(|| format!("{}: `{key}` should be {wanted}", self.place))
    }

    fn or_empty<T: Default>(
        &self,
        key: &str,
        wanted: &str,
        read: impl Fn(&Item) -> Option<T>,
    ) -> Result<T> {
        match self.table.contains_key(key) {
            true => self.get(key, wanted, read),
            false => Ok(T::default()),
        }
    }
}

#[test]
fn a_fault_names_its_file_table_and_key() {
    let data = Data::parse("a.toml", "hnts = 1\n[board]\nrows = 'ten'").unwrap();
    let rows = data.table("board").unwrap().count("rows").unwrap_err();
    assert_eq!(
        rows.to_string(),
        "a.toml, in [board]: `rows` should be a whole number"
    );
    let key = data.allow(&["hints", "board"]).unwrap_err();
    assert_eq!(
        format!("{key:#}"),
        "a.toml: there is no key `hnts`; did you mean `hints`?"
    );
}
