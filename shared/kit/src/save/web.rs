//! Saved data in a browser's localStorage, as the same text that a file would hold.

use super::format::{self, Unreadable};
use super::{Numbers, Offer, Saved, Store};
use crate::platform::{ask, load, store};

/// Reads a game's saved data. Nothing that is wrong with the storage stops play.
pub(crate) fn open(name: &str) -> Saved {
    let key = format!("grid_games/{name}");
    match read(&key) {
        Ok(numbers) => Saved {
            numbers,
            store: Some(Box::new(Entry {
                key,
                offers: Vec::new(),
                warned: false,
            })),
            is_replaying: false,
        },
        Err(why) => {
            ask("cannotSave", &[&format!("nothing will be saved: {why}")]);
            Saved::default()
        }
    }
}

struct Entry {
    key: String,
    /// All of this game's. Tabs have no lock, so each write repeats any that was lost.
    offers: Vec<Offer>,
    warned: bool,
}

impl Store for Entry {
    fn offer(&mut self, offer: Offer) {
        offer.join(&mut self.offers);
        if let Err(why) = update(&self.key, &self.offers)
            && !self.warned
        {
            self.warned = true;
            ask("cannotSave", &[&format!("cannot save: {why}")]);
        }
    }
}

fn update(key: &str, offers: &[Offer]) -> Result<(), String> {
    let mut numbers = read(key)?;
    for offer in offers {
        offer.apply(&mut numbers);
    }
    store(key, &format::write(&numbers))
}

/// An error means that whatever is there must not be overwritten.
fn read(key: &str) -> Result<Numbers, String> {
    let Some(text) = load(key)? else {
        return Ok(Numbers::new());
    };
    match format::read(&text) {
        Ok(numbers) => Ok(numbers),
        Err(Unreadable::Newer) => Err("a later version of the game saved here".to_string()),
        Err(Unreadable::Damaged) => set_aside(key, &text).map(|()| Numbers::new()),
    }
}

fn set_aside(key: &str, text: &str) -> Result<(), String> {
    let mut names = (1..).map(|n| format!("{key}.damaged-{n}"));
    let aside = names
        .find(|name| !matches!(load(name), Ok(Some(_))))
        .expect("the names never run out");
    store(&aside, text)?;
    store(key, &format::write(&Numbers::new()))?;
    let details = format!("cannot read {key}, so it was renamed to {aside}");
    ask("saveWasDamaged", &[&details]);
    Ok(())
}
