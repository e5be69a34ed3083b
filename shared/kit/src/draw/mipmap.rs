//! Smaller copies of a picture, so that it stays smooth when it is drawn small.

use std::cell::OnceCell;

use macroquad::prelude::*;

use super::atlas::{self, Patch};

/// A mipmap chain: a picture, and then copies of it, each half the size of the last.
pub type Sizes = Vec<Size>;

/// One mipmap level. It is uploaded, as a texture or as a patch of the atlas, when first drawn.
pub struct Size {
    pub image: Image,
    texture: OnceCell<Texture2D>,
    patch: OnceCell<Patch>,
}

impl Size {
    pub fn new(image: Image) -> Size {
        Size {
            image,
            texture: OnceCell::new(),
            patch: OnceCell::new(),
        }
    }

    pub fn texture(&self) -> &Texture2D {
        self.texture
            .get_or_init(|| Texture2D::from_image(&self.image))
    }

    /// `None` if it is too big to share a texture.
    pub fn patch(&self) -> Option<&Patch> {
        let fits = self.image.width.max(self.image.height) <= atlas::MAX_SIZE - 2;
        fits.then(|| {
            self.patch
                .get_or_init(|| atlas::keep(&with_border(&self.image)))
        })
    }
}

/// Which copy to draw `width` of the file's pixels from, when they are to cover `drawn_width`, and
/// how many of that copy's pixels to leave out at the edges of a part.
pub fn choose_size(sizes: &mut Sizes, width: f32, drawn_width: f32) -> (usize, f32) {
    // A picture shrunk to much less than half turns ragged, so start from a smaller copy.
    let mut shrink = width / (drawn_width.abs() * super::SCALE.get());
    let mut halvings = 0;
    while shrink > 1.7 && halvings < 5 {
        shrink /= 2.0;
        halvings += 1;
        if sizes.len() == halvings {
            sizes.push(Size::new(halve(&sizes[halvings - 1].image)));
        }
    }
    // Smoothing reads the pixels nearby, which must not be those of the next tile.
    (halvings, 0.5 + shrink.min(2.0) / 2.0)
}

/// The image, with its outermost pixels repeated once more all round.
fn with_border(image: &Image) -> Image {
    let rows: Vec<&[u8]> = image.bytes.chunks_exact(image.width() * 4).collect();
    let mut bytes = Vec::new();
    for row in [&rows[..1], &rows[..], &rows[rows.len() - 1..]].concat() {
        for piece in [&row[..4], row, &row[row.len() - 4..]] {
            bytes.extend_from_slice(piece);
        }
    }
    Image {
        bytes,
        width: image.width + 2,
        height: image.height + 2,
    }
}

/// Each new pixel is the average of four, in which a see-through pixel's colour counts for less.
fn halve(image: &Image) -> Image {
    let width = image.width as usize;
    let height = image.height as usize;
    let from = &image.bytes[..];
    let mut bytes = Vec::with_capacity(from.len() / 3);
    for y in (0..height).step_by(2) {
        let below = if y + 1 < height { width * 4 } else { 0 };
        for x in (0..width).step_by(2) {
            let beside = if x + 1 < width { 4 } else { 0 };
            let first = (y * width + x) * 4;
            let mut red = 0;
            let mut green = 0;
            let mut blue = 0;
            let mut alpha = 0;
            for at in [first, first + beside, first + below, first + below + beside] {
                let weight = from[at + 3] as u32;
                red += from[at] as u32 * weight;
                green += from[at + 1] as u32 * weight;
                blue += from[at + 2] as u32 * weight;
                alpha += weight;
            }
            let total = if alpha == 0 { 1 } else { alpha };
            let pixel = [
                (red / total) as u8,
                (green / total) as u8,
                (blue / total) as u8,
                (alpha / 4) as u8,
            ];
            bytes.extend_from_slice(&pixel);
        }
    }
    Image {
        bytes,
        width: image.width.div_ceil(2),
        height: image.height.div_ceil(2),
    }
}

#[test]
fn halving_does_not_darken_an_edge() {
    let bytes = vec![200, 100, 0, 255, 0, 0, 0, 0, 10, 20, 30, 255];
    let half = halve(&Image {
        bytes,
        width: 3,
        height: 1,
    });
    assert_eq!(half.bytes, [200, 100, 0, 127, 10, 20, 30, 255]);
}
