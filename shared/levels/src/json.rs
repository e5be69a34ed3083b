//! Reading levels from JSON, where a tile is `levels[level][x][y][layer]`.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::collection::Collection;
use crate::error::Error;
use crate::level::{Level, Squares};
use crate::limits::LARGEST_LEVEL;
use crate::tiles::{Cell, LAST_TILE, LAYERS, Map, NOTHING, Tile};

/// A `Value` takes about 40 times the memory of its text, so we make one a level at a time.
const MAX_LEVEL_BYTES: usize = 2_000_000;

pub(crate) fn read_levels(text: &str) -> Result<Collection, Error> {
    let levels: Vec<&RawValue> =
        serde_json::from_str(text).map_err(|error| Error::Json(error.to_string()))?;
    let mut collection = Collection::default();
    let mut rest = text;
    let mut line = 1;
    for (index, level) in levels.iter().enumerate() {
        let (before, after) = rest.split_once(level.get()).unwrap_or_default();
        line += before.matches('\n').count();
        match read_level(level.get()) {
            Ok(map) if map.len() > LARGEST_LEVEL || map[0].len() > LARGEST_LEVEL => {
                collection.add(Level::new(line, Squares::TooBig))?
            }
            Ok(map) => collection.add(Level::new(line, Squares::Tiles(map)))?,
            Err(cause) => return Err(Error::Json(format!("level {}: {cause}", index + 1))),
        }
        line += level.get().matches('\n').count();
        rest = after;
    }
    Ok(collection)
}

fn read_level(text: &str) -> Result<Map, String> {
    if text.len() > MAX_LEVEL_BYTES {
        return Err(format!("it is over the limit of {MAX_LEVEL_BYTES} bytes"));
    }
    let level: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    read_map(&level)
}

fn read_map(level: &Value) -> Result<Map, String> {
    let mut map: Map = Vec::new();
    for (x, column) in list(level)?.iter().enumerate() {
        let cells = list(column).map_err(|cause| format!("column {x}: {cause}"))?;
        if x > 0 && cells.len() != map[0].len() {
            return Err(format!("column {x} is not the same length as column 0"));
        }
        map.push(Vec::new());
        for (y, cell) in cells.iter().enumerate() {
            let cell = read_cell(cell).map_err(|cause| format!("cell x {x}, y {y}: {cause}"))?;
            map[x].push(cell);
        }
    }
    Ok(map)
}

fn read_cell(value: &Value) -> Result<Cell, String> {
    let tiles = list(value)?;
    if tiles.len() > LAYERS {
        return Err(format!(
            "it has {} layers, and the maximum is {LAYERS}",
            tiles.len()
        ));
    }
    let mut cell = [NOTHING; LAYERS];
    for (layer, tile) in tiles.iter().enumerate() {
        cell[layer] = read_tile(tile)?;
    }
    Ok(cell)
}

fn read_tile(value: &Value) -> Result<Tile, String> {
    match value.as_f64() {
        Some(number) if (0.0..=LAST_TILE.into()).contains(&number) && number.fract() == 0.0 => {
            Ok(number as Tile)
        }
        _ => Err(format!(
            "{:.20} is not a tile from 0 to {LAST_TILE}",
            value.to_string()
        )),
    }
}

fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(items) if !items.is_empty() => Ok(items),
        _ => Err("expected a list with something in it".to_string()),
    }
}
