//! Taking a step's picture at the end of a scene.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::picture::Picture;
use checker::process::{self, Limits};
use course::repo;
use course::scene::Scene;

/// The scenes that the book's pictures are made from.
pub const SCENES: &str = "book/shots";
/// The pictures.
pub const PICTURES: &str = "book/src/shots";

/// How large a window to open, and which part of it to keep.
#[derive(Default)]
pub struct Framing {
    size: Option<String>,
    crop: Option<[usize; 4]>,
}

impl Framing {
    pub fn parse(size: Option<&str>, crop: Option<&str>) -> Result<Framing> {
        let crop = crop.map(|crop| {
            let numbers: Option<Vec<usize>> =
                crop.split_whitespace().map(|n| n.parse().ok()).collect();
            let four = numbers.and_then(|numbers| numbers.try_into().ok());
            four.ok_or_else(|| {
                anyhow!("`crop: {crop}` should be four numbers: left top width height")
            })
        });
        Ok(Framing {
            size: size.map(|size| size.replace(' ', "")),
            crop: crop.transpose()?,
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
        let (scene_file, picture_file) = (dir.join("shot.scene"), dir.join("shot.png"));
        repo::write(&scene_file, scene)?;
        if picture_file.exists() {
            std::fs::remove_file(&picture_file)?;
        }
        let mut command = Command::new(program);
        command
            .arg("--mute")
            .arg("--scene")
            .arg(&scene_file)
            .arg("--screenshot")
            .arg(&picture_file);
        // No picture may show the best score of whoever makes it.
        command.env("GRID_GAMES_DATA_DIR", dir.join("no_saved_data"));
        // On Linux, everyone's pictures then come from the same renderer.
        command.env("LIBGL_ALWAYS_SOFTWARE", "1");
        if let Some(size) = &self.size {
            command.args(["--size", size]);
        }
        let outcome = process::run(
            &mut command,
            "",
            Limits {
                memory: 2 << 30,
                ..Limits::seconds(60)
            },
        )?;
        ensure!(
            outcome.succeeded(),
            "no picture, as {}",
            outcome.complaint()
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

/// Holds a stored picture to a fresh one. If it is stale, `write` replaces it, and returns true.
pub fn keep_fresh(fresh: &Picture, stored: &Path, write: bool) -> Result<bool> {
    let fault = if stored.is_file() {
        match Picture::load(stored) {
            Ok(stored) => fresh
                .difference(&stored)
                .map(|place| format!("differs {place}")),
            Err(_) => Some("cannot be read".to_owned()),
        }
    } else {
        Some("is missing".to_owned())
    };
    match fault {
        None => Ok(false),
        Some(_) if write => fresh
            .save(stored)
            .map(|()| true)
            .context("cannot save the picture"),
        Some(fault) => bail!("the stored picture {fault}"),
    }
}
