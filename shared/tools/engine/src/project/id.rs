//! A project's ID, which names its saved data whatever the game's title is.
//!
//! It is an environment variable in the project's Cargo settings, so the kit reads it as it is
//! compiled. A project that has none saves under its title.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;
use checker::check::read_text;
use toml_edit::{DocumentMut, value};

use crate::folder::Files;

pub const VARIABLE: &str = "GRID_GAMES_ID";
pub(super) const CONFIG: &str = ".cargo/config.toml";
const COMMENT: &str = "\n# This names the game's saved data. If you change it, players lose their \
    best scores.\n";

pub fn of(dir: &Path) -> Option<String> {
    let config: DocumentMut = read_text(&dir.join(CONFIG)).ok()?.parse().ok()?;
    let id = config.get("env")?.get(VARIABLE)?;
    id.get("value").unwrap_or(id).as_str().map(String::from)
}

/// Gives a new project an ID that no other has.
pub(super) fn add_to(files: &mut Files, package: &str) -> Result<()> {
    let id = format!("{package}_{:016x}", RandomState::new().hash_one(package));
    edit_config(files, |config| {
        let mut env = toml_edit::Table::new();
        env.decor_mut().set_prefix(COMMENT);
        env[VARIABLE] = value(id);
        config["env"] = env.into();
    })
}

/// For a copy that is built with the checkout's kit, which would be compiled again for each ID.
pub(crate) fn remove_from(files: &mut Files) -> Result<()> {
    edit_config(files, |config| {
        if let Some(env) = config.get_mut("env").and_then(|it| it.as_table_like_mut()) {
            env.remove(VARIABLE);
        }
    })
}

fn edit_config(files: &mut Files, edit: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    if let Some(bytes) = files.get_mut(CONFIG) {
        let mut config = String::from_utf8_lossy(bytes).parse()?;
        edit(&mut config);
        *bytes = config.to_string().into();
    }
    Ok(())
}
