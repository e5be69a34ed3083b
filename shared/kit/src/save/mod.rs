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
        let better = numbers.get(&self.name).is_none_or(|&old| match self.keep {
            Keep::Highest => self.number > old,
            Keep::Lowest => self.number < old,
        });
        if better {
            numbers.insert(self.name.clone(), self.number);
        }
        better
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
            && let Some(store) = &mut self.store
        {
            store.offer(offer);
        }
    }
}

/// "My Game" saves as `my_game`.
pub(crate) fn name_for(title: &str) -> String {
    title
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "_")
}
