//! The best score, kept in a file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs, process};

pub fn load() -> u32 {
    let file = file();
    match read(&file) {
        Ok(best) => best,
        Err(error) => {
            eprintln!("Cannot read the best score in {}: {error}", file.display());
            0
        }
    }
}

pub fn save(score: u32) {
    let file = file();
    if let Err(error) = write(&file, score) {
        eprintln!("Cannot save the best score in {}: {error}", file.display());
    }
}

/// Each system has its own place for a program's data.
fn file() -> PathBuf {
    let home = env::home_dir().unwrap_or_default();
    let data = if cfg!(windows) {
        env::var_os("APPDATA").map_or(home, PathBuf::from)
    } else if cfg!(target_os = "macos") {
        home.join("Library/Application Support")
    } else {
        let chosen = env::var_os("XDG_DATA_HOME").filter(|folder| !folder.is_empty());
        chosen.map_or(home.join(".local/share"), PathBuf::from)
    };
    data.join("ducklings").join("best.txt")
}

fn read(file: &Path) -> io::Result<u32> {
    match fs::read_to_string(file) {
        Ok(text) => text.trim().parse().map_err(io::Error::other),
        // A missing file is not an error: nobody has played yet.
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
        Err(error) => Err(error),
    }
}

fn write(file: &Path, score: u32) -> io::Result<()> {
    // Another window may have done better since this one opened.
    if score <= read(file)? {
        return Ok(());
    }
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    // Renaming happens all at once, so nobody ever reads half a file.
    let draft = file.with_extension(format!("{}.tmp", process::id()));
    fs::write(&draft, format!("{score}\n"))?;
    fs::rename(&draft, file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_best_only_goes_up() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("new folder").join("best.txt");
        assert_eq!(read(&file)?, 0);
        write(&file, 12)?;
        write(&file, 5)?;
        assert_eq!(read(&file)?, 12);
        write(&file, 13)?;
        assert_eq!(read(&file)?, 13);
        Ok(())
    }

    #[test]
    fn a_file_that_makes_no_sense_is_left_alone() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("best.txt");
        fs::write(&file, "ninety")?;
        assert!(write(&file, 5).is_err());
        assert_eq!(fs::read_to_string(&file)?, "ninety");
        Ok(())
    }
}
