//! A scene's lines, one at a time, from memory or straight from a file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use files::decode_text;

use crate::MAX_SCENE_MIB;

/// A web page has no files, so its download can do without the code that reads one.
const HAS_FILES: bool = !cfg!(target_arch = "wasm32");

#[derive(Default)]
pub(super) struct Lines {
    /// The whole scene, or the piece of the file that was read last.
    text: String,
    offset: usize,
    file: Option<BufReader<File>>,
    /// Why the lines ended early.
    pub failure: Option<io::Error>,
}

impl Lines {
    pub fn of_text(text: String) -> Lines {
        Lines {
            text,
            ..Lines::default()
        }
    }

    /// `None` for anything but an ordinary text file within the limit. The rest (a pipe, UTF-16,
    /// a file that is at fault) must be read whole.
    pub fn of_file(path: &Path) -> Option<Lines> {
        if !HAS_FILES || path == Path::new("-") {
            return None;
        }
        let about = path.metadata().ok()?;
        if !about.is_file() || about.len() > (MAX_SCENE_MIB as u64) << 20 {
            return None;
        }
        let mut file = BufReader::new(File::open(path).ok()?);
        while let piece @ [_, ..] = file.fill_buf().ok()? {
            if piece.contains(&0) {
                return None;
            }
            let length = piece.len();
            file.consume(length);
        }
        file.rewind().ok()?;
        Some(Lines {
            file: Some(file),
            ..Lines::default()
        })
    }

    pub fn rewind(&mut self) {
        self.offset = 0;
        if let Some(file) = &mut self.file {
            self.text.clear();
            self.failure = file.rewind().err();
        }
    }

    pub fn next(&mut self) -> Option<&str> {
        if HAS_FILES && self.offset >= self.text.len() {
            let mut bytes = Vec::new();
            let read = self.file.as_mut()?.read_until(b'\n', &mut bytes);
            let text =
                read.and_then(|_| decode_text(&bytes).ok_or(io::ErrorKind::InvalidData.into()));
            match text {
                Ok(text) => self.text = text,
                Err(why) => {
                    self.failure = Some(why);
                    return None;
                }
            }
            self.offset = 0;
        }
        let rest = self
            .text
            .get(self.offset..)
            .filter(|rest| !rest.is_empty())?;
        let line = &rest[..rest.find('\n').unwrap_or(rest.len())];
        self.offset += line.len() + 1;
        Some(line)
    }
}
