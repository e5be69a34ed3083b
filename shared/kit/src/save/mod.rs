//! Saved data: named numbers, such as a best score, that are kept between runs.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod file;
pub(crate) mod format;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

use std::collections::BTreeMap;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use file::open;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::open;

pub(crate) const BEST: &str = "best";

pub(crate) type Numbers = BTreeMap<String, u32>;

/// Which of two numbers with one name is the better.
#[derive(Clone, Copy)]
pub(crate) enum Keep {
    Highest,
    Lowest,
}

/// A number to be saved, unless a better one is.
pub(crate) struct Offer {
    name: String,
    number: u32,
    keep: Keep,
}

impl Offer {
    /// Returns whether it changed anything.
    pub fn apply(&self, numbers: &mut Numbers) -> bool {
        let better = numbers.get(&self.name).is_none_or(|&old| self.beats(old));
        if better {
            numbers.insert(self.name.clone(), self.number);
        }
        better
    }

    /// Joins a list that has one offer for each name. After a rewind a game may offer a worse
    /// number than it did before, and that must not replace the better one.
    pub fn join(self, offers: &mut Vec<Offer>) {
        match offers.iter_mut().find(|old| old.name == self.name) {
            Some(old) if self.beats(old.number) => *old = self,
            Some(_) => {}
            None => offers.push(self),
        }
    }

    fn beats(&self, old: u32) -> bool {
        match self.keep {
            Keep::Highest => self.number > old,
            Keep::Lowest => self.number < old,
        }
    }
}

/// Where the numbers are kept. Another window may share it, so it applies each offer to what it
/// holds at that moment. Dropping it finishes its writing.
pub(crate) trait Store {
    fn offer(&mut self, offer: Offer);
}

/// The numbers as this game sees them. They are read once, so that another window cannot change a
/// game in the middle of its recording.
#[derive(Default)]
pub(crate) struct Saved {
    pub numbers: Numbers,
    /// `None` in a game that saves nothing.
    pub store: Option<Box<dyn Store>>,
    /// Ticks that are played again save nothing, since under changed code they may score what the
    /// player never did.
    pub is_replaying: bool,
}

impl Saved {
    pub fn get(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub fn offer(&mut self, name: &str, number: u32, keep: Keep) {
        let offer = Offer {
            name: name.to_string(),
            number,
            keep,
        };
        if offer.apply(&mut self.numbers)
            && !self.is_replaying
            && let Some(store) = &mut self.store
        {
            store.offer(offer);
        }
    }
}

/// A project's ID names its saved data. A game that has none goes by its title, so that "My Game"
/// saves as `my_game`.
pub(crate) fn name_for(title: &str) -> String {
    let id = crate::platform::game_id().filter(|id| !id.is_empty());
    let name = id.as_deref().unwrap_or(title).to_lowercase();
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}

#[test]
fn of_two_offers_with_one_name_the_better_waits_to_be_written() {
    let mut offers = Vec::new();
    for (name, number, keep) in [
        ("best", 100, Keep::Highest),
        ("moves", 9, Keep::Lowest),
        ("best", 10, Keep::Highest),
        ("moves", 7, Keep::Lowest),
        ("moves", 8, Keep::Lowest),
    ] {
        let name = name.to_string();
        Offer { name, number, keep }.join(&mut offers);
    }
    let numbers: Vec<u32> = offers.iter().map(|offer| offer.number).collect();
    assert_eq!(numbers, [100, 7]);
}
