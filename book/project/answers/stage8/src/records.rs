//! The best solution of each level, kept in a JSON file.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;

use serde_json::{Value, json};

use crate::error::Error;
use crate::moves::Score;

pub const PATH: &str = "records.json";
const NEW_PATH: &str = "records.json.new";

#[derive(Debug, PartialEq)]
pub struct Record {
    pub name: String,
    pub score: Score,
}

#[derive(Debug, Default, PartialEq)]
pub struct Records {
    pub by_title: BTreeMap<String, Record>,
}

impl Records {
    pub fn load() -> Result<Records, Error> {
        match fs::read_to_string(PATH) {
            Ok(text) => Records::from_json(&text).ok_or(Error::DamagedRecords),
            Err(why) if why.kind() == ErrorKind::NotFound => Ok(Records::default()),
            Err(why) => Err(Error::File(PATH.to_string(), why)),
        }
    }

    /// Writes another file first, so that a failure part of the way through loses no records.
    pub fn save(&self) -> Result<(), Error> {
        fs::write(NEW_PATH, self.to_json())
            .and_then(|()| fs::rename(NEW_PATH, PATH))
            .map_err(|why| Error::File(PATH.to_string(), why))
    }

    pub fn get(&self, title: &str) -> Option<&Record> {
        self.by_title.get(title)
    }

    pub fn insert(&mut self, title: &str, record: Record) {
        self.by_title.insert(title.to_string(), record);
    }

    pub fn from_json(text: &str) -> Option<Records> {
        let value: Value = serde_json::from_str(text).ok()?;
        let mut records = Records::default();
        for (title, entry) in value.as_object()? {
            let name = entry["name"].as_str()?.to_string();
            let score = Score {
                moves: entry["moves"].as_u64()?,
                pushes: entry["pushes"].as_u64()?,
            };
            records.insert(title, Record { name, score });
        }
        Some(records)
    }

    pub fn to_json(&self) -> String {
        let mut value = json!({});
        for (title, Record { name, score }) in &self.by_title {
            value[title] = json!({ "name": name, "moves": score.moves, "pushes": score.pushes });
        }
        format!("{value:#}\n")
    }
}
