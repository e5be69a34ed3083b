//! Takes a screenshot of a step at the end of a scene.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::picture::Picture;
use checker::process::{self, Limits};
use engine::folder;
use engine::scene::Scene;

/// The scenes that the book's pictures are made from.
pub const SCENES: &str = "book/shots";
/// The pictures.
pub const PICTURES: &str = "book/src/shots";

/// The picture of a challenge's answer.
pub fn of_challenge(name: &str) -> String {
    format!("{PICTURES}/challenges/{name}.png")
}

/// How large a window to open, and which part of it to keep.
#[derive(Default)]
pub struct Framing {
    size: Option<String>,
    crop: Option<[usize; 4]>,
}

impl Framing {
    pub fn parse(size: Option<&str>, crop: Option<&str>) -> Result<Framing> {
        let parse_crop = |crop: &str| {
            let words = crop.split_whitespace();
            let numbers: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
            let four = numbers.and_then(|numbers| numbers.try_into().ok());
            four.with_context(|| {
                format!("`crop: {crop}` should be four numbers: left top width height")
            })
        };
        Ok(Framing {
            size: size.map(|size| size.replace(' ', "")),
            crop: crop.map(parse_crop).transpose()?,
        })
    }

    /// That of a scene in [`SCENES`], from its opening comments.
    pub fn of(scene: &Scene) -> Result<Framing> {
        Framing::parse(scene.values("size").next(), scene.values("crop").next())
    }

    pub fn is_cropped(&self) -> bool {
        self.crop.is_some()
    }

    /// Plays a scene in a window. `dir` is for the files that this takes.
    pub fn shoot(&self, program: &Path, scene: &str, dir: &Path) -> Result<Picture> {
        let scene_file = dir.join("shot.scene");
        let picture_file = dir.join("shot.png");
        folder::write(&scene_file, scene)?;
        if picture_file.exists() {
            std::fs::remove_file(&picture_file)?;
        }
        let mut command = Command::new(program);
        command.args(["--mute", "--scene"]).arg(&scene_file);
        command.arg("--screenshot").arg(&picture_file);
        // No picture may show the best score of whoever makes it.
        command.env("GRID_GAMES_DATA_DIR", dir.join("no_saved_data"));
        // On Linux, everyone's pictures then come from the same renderer.
        command.env("LIBGL_ALWAYS_SOFTWARE", "1");
        if let Some(size) = &self.size {
            command.args(["--size", size]);
        }
        let limits = Limits {
            memory: 2 << 30,
            ..Limits::seconds(60)
        };
        let output = process::run(&mut command, "", limits)?;
        ensure!(
            output.succeeded(),
            "no picture, as {}",
            output.describe_failure()
        );
        self.cut(Picture::load(&picture_file)?)
    }

    /// The part of a window's picture that is kept.
    pub fn cut(&self, picture: Picture) -> Result<Picture> {
        match self.crop {
            Some(crop) => picture.crop(crop),
            None => Ok(picture),
        }
    }
}

/// Fails if a stored picture is stale, unless `write` is set. Returns whether it was replaced.
pub fn check_or_update(fresh: &Picture, stored: &Path, write: bool) -> Result<bool> {
    let fault = match Picture::load(stored) {
        Ok(stored) => match fresh.difference(&stored) {
            Some(place) => format!("differs {place}"),
            None => return Ok(false),
        },
        Err(_) if stored.is_file() => "cannot be read".to_owned(),
        Err(_) => "is missing".to_owned(),
    };
    ensure!(write, "the stored picture {fault}");
    fresh.save(stored).context("cannot save the picture")?;
    Ok(true)
}
