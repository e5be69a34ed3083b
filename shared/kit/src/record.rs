//! Writes play down as a scene.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use files::Output;
use scene::{Event, LARGEST_SCENE, MOST_TICKS};

/// Room kept, under the limit on a scene's size, for the last lines.
const ROOM_AT_THE_END: u64 = 1 << 16;

const FIRST_WORDS: &str = "// A recording for ";

/// Did `--record` write this file?
pub(crate) fn is_recording(bytes: &[u8]) -> bool {
    files::decode_text(bytes).is_some_and(|text| text.starts_with(FIRST_WORDS))
}

/// The file is a whole scene after every tick, so even a game that panics leaves its recording.
pub(crate) struct Recorder {
    /// False until the game is in play.
    pub begun: bool,
    /// `None` once the recording has had to stop.
    file: Option<File>,
    name: String,
    /// Where the `ticks` line at the end starts. It is written over as its number grows.
    settled: u64,
    /// The number on that line.
    waiting: u32,
    all_ticks: u32,
}

impl Recorder {
    pub fn create(output: &Output, how_to_replay: &str) -> io::Result<Recorder> {
        let how = how_to_replay.replace(char::is_control, " ");
        let heading = format!("{FIRST_WORDS}{how}\n");
        Ok(Recorder {
            begun: false,
            file: Some(output.begin(heading.as_bytes())?),
            name: output.path().display().to_string(),
            settled: heading.len() as u64,
            waiting: 0,
            all_ticks: 0,
        })
    }

    pub fn event(&mut self, event: Event) {
        self.lines(&format!("{event}\n"));
    }

    pub fn saved(&mut self, name: &str, number: u32) {
        self.lines(&format!(
            "saved {number} {}\n",
            name.replace(char::is_control, " ")
        ));
    }

    /// Notes a tick that is about to be played.
    pub fn tick(&mut self) {
        if self.all_ticks == MOST_TICKS
            || self.settled + ROOM_AT_THE_END > (LARGEST_SCENE as u64) << 20
        {
            return self.stop("it is as long as a scene can be");
        }
        self.all_ticks += 1;
        self.waiting += 1;
        self.write(&self.ticks_line());
    }

    pub fn lines(&mut self, lines: &str) {
        let text = self.ticks_line() + lines;
        self.write(&text);
        self.settled += text.len() as u64;
        self.waiting = 0;
    }

    /// Adds the last state as a comment, for whoever reads the file.
    pub fn finish(&mut self, state: &str) {
        let state: String = state.lines().map(|line| format!("// {line}\n")).collect();
        self.lines(&format!("// It ended like this:\n{state}"));
    }

    fn ticks_line(&self) -> String {
        if self.waiting == 0 {
            String::new()
        } else {
            format!("ticks {}\n", self.waiting)
        }
    }

    fn write(&mut self, text: &str) {
        let write = |file: &mut File| -> io::Result<()> {
            file.seek(SeekFrom::Start(self.settled))?;
            file.write_all(text.as_bytes())
        };
        if let Some(Err(why)) = self.file.as_mut().map(write) {
            self.stop(&why.to_string());
        }
    }

    fn stop(&mut self, why: &str) {
        if self.file.take().is_some() {
            crate::platform::warn(&format!("the recording in {} stops here: {why}", self.name));
        }
    }
}
