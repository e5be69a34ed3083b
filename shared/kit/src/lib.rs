//! Everything that a step needs and that is not its lesson.

/// A PNG file that is part of the program.
#[derive(Clone, Copy)]
pub struct Picture {
    /// The file's bytes.
    pub png: &'static [u8],
}

impl Picture {
    /// A picture from the bytes of a PNG file, as `include_bytes!` gives them.
    pub const fn new(png: &'static [u8]) -> Picture {
        Picture { png }
    }
}

/// A WAV file that is part of the program.
#[derive(Clone, Copy)]
pub struct Sound {
    /// What `show sounds` calls it.
    pub name: &'static str,
    /// The file's bytes.
    pub wav: &'static [u8],
}

impl Sound {
    /// A sound from the bytes of a WAV file, as `include_bytes!` gives them.
    pub const fn new(name: &'static str, wav: &'static [u8]) -> Sound {
        Sound { name, wav }
    }
}
