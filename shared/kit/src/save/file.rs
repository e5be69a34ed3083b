//! Saved data in a file. A thread does the writing, so that a slow disk never holds up a frame.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::format::{self, Unreadable};
use super::{Numbers, Offer, Saved, Store};
use crate::platform::{data_folder, warn};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads a game's saved data. Nothing that is wrong with the file stops play.
pub(crate) fn open(name: &str) -> Saved {
    let Some(folder) = data_folder() else {
        warn("nothing will be saved: set GRID_GAMES_DATA_DIR to a folder");
        return Saved::default();
    };
    open_at(folder.join(format!("{name}.json")))
}

fn open_at(path: PathBuf) -> Saved {
    let numbers = match read(&path) {
        Ok(numbers) => numbers,
        Err(why) => {
            warn(&format!(
                "nothing will be saved to {}: {why}",
                path.display()
            ));
            return Saved::default();
        }
    };
    let (sender, offers) = channel::<Offer>();
    let writer = thread::spawn(move || {
        let mut unsaved = Vec::new();
        let mut warned = false;
        while let Ok(offer) = offers.recv() {
            for offer in [offer].into_iter().chain(offers.try_iter()) {
                offer.join(&mut unsaved);
            }
            match update(&path, &unsaved) {
                Ok(()) => unsaved.clear(),
                Err(_) if warned => {}
                Err(why) => {
                    warn(&format!("cannot save to {}: {why}", path.display()));
                    warned = true;
                }
            }
        }
    });
    Saved {
        numbers,
        store: Some(Box::new(Writer(Some((sender, writer))))),
        is_replaying: false,
    }
}

struct Writer(Option<(Sender<Offer>, JoinHandle<()>)>);

impl Store for Writer {
    fn offer(&mut self, offer: Offer) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(offer);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// An error means that the file is still there, and must not be overwritten.
fn read(path: &Path) -> io::Result<Numbers> {
    let text = match fs::metadata(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => return Ok(Numbers::new()),
        Err(why) => return Err(why),
        Ok(file) if file.is_file() && file.len() <= MAX_FILE_BYTES => fs::read_to_string(path).ok(),
        Ok(_) => None,
    };
    match text.map_or(Err(Unreadable::Damaged), |text| format::read(&text)) {
        Ok(numbers) => Ok(numbers),
        Err(Unreadable::Newer) => Err(io::Error::other("a later version of the game wrote it")),
        Err(Unreadable::Damaged) => set_aside(path).map(|()| Numbers::new()),
    }
}

fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}.json")));
    let aside = names
        .find(|name| !name.exists())
        .expect("the names never run out");
    fs::rename(path, &aside)?;
    warn(&format!(
        "cannot read {}, so it was renamed to {}",
        path.display(),
        aside.display()
    ));
    Ok(())
}

fn update(path: &Path, offers: &[Offer]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let _lock = lock(&path.with_extension("lock"))?;
    let mut numbers = read(path)?;
    let mut changed = false;
    for offer in offers {
        changed |= offer.apply(&mut numbers);
    }
    if !changed {
        return Ok(());
    }
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // A rename happens whole or not at all, so being killed leaves the old file or the new.
    let draft = path.with_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(format::write(&numbers).as_bytes())?;
    file.sync_all()?;
    drop(file);
    fs::rename(draft, path)
}

/// Keeps other windows out between our reading and our writing, until the file is dropped.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    for _ in 0..1000 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            // Some network drives have no locks. Saving without one beats not saving.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another window has it locked"))
}

#[cfg(test)]
#[path = "file_tests.rs"]
mod tests;
