//! The recorder behind `--record` and `--resume`. Its file is a complete scene after every tick and
//! every rewind.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use files::Output;
use scene::{MAX_SCENE_MIB, MAX_TICKS, RECORDING};

use crate::history::{self, Entry};

/// The limit on a scene's size, less some room for the last lines.
const MAX_BYTES: usize = (MAX_SCENE_MIB << 20) - (1 << 16);

/// A web page has no files, so its download can do without the code that writes one.
const HAS_FILES: bool = !cfg!(target_arch = "wasm32");

/// Did we write this file?
pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    files::decode_text(bytes).is_some_and(|text| text.starts_with(RECORDING))
}

pub(crate) struct Recorder {
    /// Does it leave out the opening message or menu?
    pub begins_with_play: bool,
    /// `None` once the recording has had to stop.
    output: Option<Output>,
    /// Whatever was there is left alone until there is something to write.
    file: Option<File>,
    heading: String,
    /// What the file holds.
    text: String,
    /// Where in it the first lines end, and then each entry.
    ends: Vec<usize>,
}

impl Recorder {
    pub fn new(output: Output, how_to_replay: &str, begins_with_play: bool) -> Recorder {
        let how = how_to_replay.replace(char::is_control, " ");
        Recorder {
            begins_with_play,
            output: Some(output),
            file: None,
            heading: format!("{RECORDING}{how}\n"),
            text: String::new(),
            ends: Vec::new(),
        }
    }

    /// Makes the scene these first lines, and then these entries from one tick to another. The
    /// entries may be more or fewer than last time, but are otherwise the same.
    pub fn follow(&mut self, first_lines: &str, entries: &[Entry], from: u32, to: u32) {
        if !HAS_FILES || self.output.is_none() {
            return;
        }
        let old_length = self.text.len();
        let start = self.heading.len() + first_lines.len();
        self.ends.truncate(entries.len() + 1);
        let mut kept = self.ends.last().copied().unwrap_or(0);
        self.text.truncate(kept);
        if self.ends.first() != Some(&start) {
            self.text = self.heading.clone() + first_lines;
            self.ends = vec![start];
            kept = 0;
        }
        let tick_before = |index: usize| index.checked_sub(1).map_or(from, |last| entries[last].0);
        for index in self.ends.len() - 1..entries.len() {
            let entry = &entries[index..=index];
            self.text += &history::lines(entry, tick_before(index), entry[0].0);
            self.ends.push(self.text.len());
            if self.text.len() > MAX_BYTES {
                break;
            }
        }
        self.text += &history::lines(&[], tick_before(entries.len()), to);

        if to - from > MAX_TICKS || self.text.len() > MAX_BYTES {
            self.stop("it has reached a scene's maximum length");
        } else if let Err(why) = self.write(kept, old_length) {
            self.stop(&why.to_string());
        }
    }

    /// Adds the last state as a comment, for whoever reads the file.
    pub fn finish(mut self, state: Option<&str>) {
        if !HAS_FILES {
            return;
        }
        let kept = self.text.len();
        if let Some(state) = state
            && kept > self.heading.len()
        {
            self.text += "// It ended like this:\n";
            self.text
                .extend(state.lines().map(|line| format!("// {line}\n")));
        }
        let written = match &self.output {
            Some(output) if output.is_device() => output.write(self.text.as_bytes()),
            Some(_) if self.file.is_some() => self.write(kept, kept),
            _ => Ok(()),
        };
        if let Err(why) = written {
            self.stop(&why.to_string());
        }
    }

    /// Writes all but the first `kept` bytes. A device cannot take anything back, so it waits.
    fn write(&mut self, kept: usize, old_length: usize) -> io::Result<()> {
        match (&mut self.file, &self.output) {
            (Some(file), _) => {
                if self.text.len() < old_length {
                    file.set_len(kept as u64)?;
                }
                file.seek(SeekFrom::Start(kept as u64))?;
                file.write_all(&self.text.as_bytes()[kept..])?;
            }
            (None, Some(output)) if !output.is_device() => {
                self.file = Some(output.begin(self.text.as_bytes())?);
            }
            _ => {}
        }
        Ok(())
    }

    fn stop(&mut self, why: &str) {
        if let Some(output) = self.output.take() {
            let name = output.path().display();
            crate::platform::warn(&format!("the recording in {name} stops here: {why}"));
        }
    }
}
