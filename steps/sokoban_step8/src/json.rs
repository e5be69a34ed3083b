//! Reading levels from JSON, where a tile is `levels[level][x][y][layer]`.

use serde_json::Value;

use crate::board::{Cell, LAYERS, Map};
use crate::tiles::*;

pub fn read_levels(text: &str) -> Result<Vec<Map>, String> {
    let file: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let mut maps = Vec::new();
    for (index, level) in list(&file)?.iter().enumerate() {
        match read_map(level) {
            Ok(map) => maps.push(map),
            Err(cause) => return Err(format!("level {}: {cause}", index + 1)),
        }
    }
    Ok(maps)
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
        let count = tiles.len();
        return Err(format!("it has {count} layers; the maximum is {LAYERS}"));
    }
    let mut cell = [NOTHING; LAYERS];
    for (layer, tile) in tiles.iter().enumerate() {
        cell[layer] = read_tile(tile)?;
    }
    Ok(cell)
}

fn read_tile(value: &Value) -> Result<Tile, String> {
    let last = TILE_COUNT - 1;
    match value.as_f64() {
        Some(number) if number >= 0.0 && number <= last as f64 && number.fract() == 0.0 => {
            Ok(number as Tile)
        }
        _ => Err(format!(
            "{:.20} is not a tile from 0 to {last}",
            value.to_string()
        )),
    }
}

fn list(value: &Value) -> Result<&Vec<Value>, String> {
    match value {
        Value::Array(items) if !items.is_empty() => Ok(items),
        _ => Err("expected a list with something in it".to_string()),
    }
}
