//! PNG images: loading, cropping, comparing with a tolerance, and saving with a palette.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use engine::folder;

type Colour = [u8; 3];

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

/// Pictures are compared in overlapping squares of this size.
const TILE: usize = 8;
/// Graphics drivers disagree by a shade anywhere, and by much more on how to smooth an edge. A
/// changed digit or piece has several very different pixels together.
const VERY_DIFFERENT: Threshold = Threshold {
    distance: 48,
    pixels: 5,
};
/// A changed colour fills a tile.
const DIFFERENT: Threshold = Threshold {
    distance: 10,
    pixels: 48,
};

/// A tile has changed if this many of its pixels differ by more than this distance.
struct Threshold {
    distance: u8,
    pixels: usize,
}

impl Picture {
    pub fn load(path: &Path) -> Result<Picture> {
        let read = || -> Result<Picture> {
            let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
            decoder.set_transformations(png::Transformations::normalize_to_color8());
            let mut reader = decoder.read_info()?;
            let mut bytes = vec![0; reader.output_buffer_size()];
            let info = reader.next_frame(&mut bytes)?;
            let samples = bytes[..info.buffer_size()].chunks(info.color_type.samples());
            let colour = |sample: &[u8]| match *sample {
                [red, green, blue, ..] => [red, green, blue],
                _ => [sample[0]; 3],
            };
            Ok(Picture {
                width: info.width as usize,
                height: info.height as usize,
                pixels: samples.map(colour).collect(),
            })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// A PNG file's width and height, without reading its pixels.
    pub fn size(path: &Path) -> Result<(u32, u32)> {
        Ok(png::Decoder::new(File::open(path)?)
            .read_header_info()?
            .size())
    }

    pub fn crop(&self, [left, top, width, height]: [usize; 4]) -> Result<Picture> {
        let fits = |start: usize, length, room| length > 0 && start.saturating_add(length) <= room;
        ensure!(
            fits(left, width, self.width) && fits(top, height, self.height),
            "the crop does not lie within the picture, which is {} x {}",
            self.width,
            self.height
        );
        let rows = self.pixels.chunks(self.width).skip(top).take(height);
        let pixels = rows
            .flat_map(|row| &row[left..left + width])
            .copied()
            .collect();
        Ok(Picture {
            width,
            height,
            pixels,
        })
    }

    /// Where a reader could tell the two apart, if anywhere.
    pub fn difference(&self, other: &Picture) -> Option<String> {
        if (self.width, self.height) != (other.width, other.height) {
            return Some(format!(
                "in size: {} x {}, not {} x {}",
                self.width, self.height, other.width, other.height
            ));
        }
        let mut tiles: HashMap<(usize, usize), (usize, usize)> = HashMap::new();
        for (index, (&a, &b)) in self.pixels.iter().zip(&other.pixels).enumerate() {
            if a == b || distance(a, b) <= DIFFERENT.distance {
                continue;
            }
            let x = index % self.width;
            let y = index / self.width;
            let across = x / (TILE / 2);
            let down = y / (TILE / 2);
            let is_very =
                distance(a, b) > VERY_DIFFERENT.distance && !self.is_smoothing(other, x, y);
            for (right, below) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let (different, very) = tiles.entry((across + right, down + below)).or_default();
                *different += 1;
                if is_very {
                    *very += 1;
                }
                if *different >= DIFFERENT.pixels || *very >= VERY_DIFFERENT.pixels {
                    return Some(format!("near x = {x}, y = {y}"));
                }
            }
        }
        None
    }

    /// Whether one picture has the edge of a flat area here, and the other takes the pixel only
    /// part of the way to the colour beyond. Small print has no flat areas, so it is never excused.
    fn is_smoothing(&self, other: &Picture, x: usize, y: usize) -> bool {
        let a = self.pixels[y * self.width + x];
        let b = other.pixels[y * self.width + x];
        [(self, a), (other, b)].into_iter().any(|(picture, here)| {
            let rows = y.saturating_sub(1)..self.height.min(y + 2);
            let columns = x.saturating_sub(1)..self.width.min(x + 2);
            let around = rows.flat_map(|row| &picture.pixels[row * self.width..][columns.clone()]);
            let steps: Vec<u8> = around.map(|&near| distance(here, near)).collect();
            let is_flat = steps
                .iter()
                .filter(|&&step| step <= DIFFERENT.distance)
                .count()
                >= 3;
            is_flat && steps.iter().any(|&step| distance(a, b) <= step - step / 4)
        })
    }

    /// Saves with 256 colours if that looks the same, which makes the file a third of the size.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_compression(png::Compression::Default);
        let data = if let Some((palette, indices)) = self.with_palette() {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_filter(png::FilterType::NoFilter);
            encoder.set_palette(palette.concat());
            indices
        } else {
            encoder.set_color(png::ColorType::Rgb);
            self.pixels.concat()
        };
        encoder.write_header()?.write_image_data(&data)?;
        folder::save(path, bytes)
    }

    /// Keeps the commonest colours exactly, so flat areas are true, and lets rare ones share.
    fn with_palette(&self) -> Option<(Vec<Colour>, Vec<u8>)> {
        let mut counts: HashMap<Colour, usize> = HashMap::new();
        for run in self.pixels.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut colours: Vec<Colour> = counts.keys().copied().collect();
        colours.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
        let mut tolerances = (0..=24).step_by(4);
        let palette = tolerances.find_map(|tolerance| palette(&colours, tolerance))?;
        let mut nearest = HashMap::new();
        let mut indices = Vec::with_capacity(self.pixels.len());
        for run in self.pixels.chunk_by(|a, b| a == b) {
            let index = *nearest.entry(run[0]).or_insert_with(|| {
                (0..palette.len())
                    .min_by_key(|&i| distance(palette[i], run[0]))
                    .unwrap_or(0) as u8
            });
            indices.resize(indices.len() + run.len(), index);
        }
        let pixels = indices
            .iter()
            .map(|&index| palette[usize::from(index)])
            .collect();
        let looks_the_same = self.difference(&Picture { pixels, ..*self }).is_none();
        looks_the_same.then_some((palette, indices))
    }
}

/// A palette for `colours`, which are commonest first, unless 256 entries are too few.
fn palette(colours: &[Colour], tolerance: u8) -> Option<Vec<Colour>> {
    const EXACT: usize = 48;
    let mut palette: Vec<Colour> = Vec::new();
    for &colour in colours {
        if palette.len() < EXACT || palette.iter().all(|&it| distance(it, colour) > tolerance) {
            if palette.len() == 256 {
                return None;
            }
            palette.push(colour);
        }
    }
    Some(palette)
}

fn distance(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0])
        .max(a[1].abs_diff(b[1]))
        .max(a[2].abs_diff(b[2]))
}
