//! Pictures that are part of the program, loaded when first drawn.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

use macroquad::prelude::*;

/// A picture, and then copies of it, each half the size of the last.
type Sizes = Vec<(Image, Texture2D)>;

/// macroquad draws at most 5,000 indices at once.
const QUADS_IN_A_MESH: usize = 800;

thread_local! {
    // Never dropped, since a texture cannot be dropped once its window has gone.
    static LOADED: ManuallyDrop<RefCell<Vec<(*const u8, Sizes)>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// A PNG file that is part of the program. Its methods need a window, so call them while drawing.
#[derive(Clone, Copy)]
pub struct Picture {
    png: &'static [u8],
}

impl Picture {
    /// A picture from the bytes of a PNG file, as `include_bytes!` gives them.
    pub const fn new(png: &'static [u8]) -> Picture {
        Picture { png }
    }

    /// The width and height of the file, in pixels.
    pub fn size(self) -> Vec2 {
        self.with_sizes(|sizes| vec2(sizes[0].0.width as f32, sizes[0].0.height as f32))
    }

    /// The picture as macroquad holds it, for `draw_texture_ex`.
    pub fn texture(self) -> Texture2D {
        self.with_sizes(|sizes| sizes[0].1.clone())
    }

    /// Draws the picture stretched to `size`, with its middle at `centre`. A tint of `WHITE`
    /// leaves its colours as they are.
    pub fn draw(self, centre: Vec2, size: Vec2, tint: Color) {
        let corner = centre - size / 2.0;
        self.draw_from(None, Rect::new(corner.x, corner.y, size.x, size.y), tint);
    }

    /// Draws one `part` of the picture, measured in the file's pixels, stretched over `place`.
    pub fn draw_part(self, part: Rect, place: Rect, tint: Color) {
        self.draw_from(Some(part), place, tint);
    }

    /// Draws many `(part, place)` pairs, in order, far more quickly than `draw_part` would one by
    /// one. All the parts should be one size, and all the places another.
    pub fn draw_parts(self, pairs: &[(Rect, Rect)]) {
        let Some((part, place)) = pairs.first() else {
            return;
        };
        self.with_sizes(|sizes| {
            let (halvings, margin) = choose_size(sizes, part.w, place.w);
            let (image, texture) = &sizes[halvings];
            let by = (1 << halvings) as f32;
            let (width, height) = (image.width as f32 * by, image.height as f32 * by);
            let margin = margin * by;
            let blank = Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, WHITE);
            let mut mesh = Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: Some(texture.clone()),
            };
            // Plain arithmetic on slices, which is quick even in a build that is not optimised.
            for pairs in pairs.chunks(QUADS_IN_A_MESH) {
                mesh.vertices.resize(pairs.len() * 4, blank);
                mesh.indices.resize(pairs.len() * 6, 0);
                let (vertices, indices) = (&mut mesh.vertices[..], &mut mesh.indices[..]);
                for (quad, (part, place)) in pairs.iter().enumerate() {
                    let mut corner = |index: usize, right: f32, down: f32| {
                        let vertex = &mut vertices[quad * 4 + index];
                        vertex.position.x = place.x + place.w * right;
                        vertex.position.y = place.y + place.h * down;
                        vertex.uv.x = (part.x + margin + (part.w - margin * 2.0) * right) / width;
                        vertex.uv.y = (part.y + margin + (part.h - margin * 2.0) * down) / height;
                    };
                    corner(0, 0.0, 0.0);
                    corner(1, 1.0, 0.0);
                    corner(2, 1.0, 1.0);
                    corner(3, 0.0, 1.0);
                    let (at, first) = (quad * 6, quad as u16 * 4);
                    (indices[at], indices[at + 1], indices[at + 2]) = (first, first + 1, first + 2);
                    (indices[at + 3], indices[at + 4], indices[at + 5]) =
                        (first, first + 2, first + 3);
                }
                draw_mesh(&mesh);
            }
        });
    }

    fn draw_from(self, part: Option<Rect>, place: Rect, tint: Color) {
        self.with_sizes(|sizes| {
            let width = part.map_or(sizes[0].0.width as f32, |part| part.w);
            let (halvings, margin) = choose_size(sizes, width, place.w);
            let by = (1 << halvings) as f32;
            let source = part.map(|Rect { x, y, w, h }| {
                Rect::new(
                    x / by + margin,
                    y / by + margin,
                    w / by - margin * 2.0,
                    h / by - margin * 2.0,
                )
            });
            let dest_size = Some(vec2(place.w, place.h));
            let params = DrawTextureParams {
                dest_size,
                source,
                ..Default::default()
            };
            draw_texture_ex(&sizes[halvings].1, place.x, place.y, tint, params);
        });
    }

    fn with_sizes<T>(self, work: impl FnOnce(&mut Sizes) -> T) -> T {
        LOADED.with(|loaded| {
            let mut loaded = loaded.borrow_mut();
            let known = loaded.iter().position(|entry| entry.0 == self.png.as_ptr());
            let index = known.unwrap_or_else(|| {
                let image = Image::from_file_with_format(self.png, None).unwrap_or_else(|why| {
                    crate::fail(format!("a picture is not a PNG file: {why}"))
                });
                loaded.push((self.png.as_ptr(), vec![with_texture(image)]));
                loaded.len() - 1
            });
            work(&mut loaded[index].1)
        })
    }
}

/// Which copy to draw `width` of the file's pixels from, when they are to cover `drawn_width`, and
/// how many of that copy's pixels to leave out at the edges of a part.
fn choose_size(sizes: &mut Sizes, width: f32, drawn_width: f32) -> (usize, f32) {
    // A picture shrunk to much less than half turns ragged, so start from a smaller copy.
    let mut shrink = width / (drawn_width.abs() * super::SCALE.get());
    let mut halvings = 0;
    while shrink > 1.7 && halvings < 5 {
        shrink /= 2.0;
        halvings += 1;
        if sizes.len() == halvings {
            sizes.push(with_texture(halve(&sizes[halvings - 1].0)));
        }
    }
    // Smoothing reads the pixels nearby, which must not be those of the next tile.
    (halvings, 0.5 + shrink.min(2.0) / 2.0)
}

fn with_texture(image: Image) -> (Image, Texture2D) {
    let texture = Texture2D::from_image(&image);
    (image, texture)
}

/// Each new pixel is the average of four, in which a see-through pixel's colour counts for less.
fn halve(image: &Image) -> Image {
    let (width, height) = (image.width as usize, image.height as usize);
    let from = &image.bytes[..];
    let mut bytes = Vec::with_capacity(from.len() / 3);
    for y in (0..height).step_by(2) {
        let below = if y + 1 < height { width * 4 } else { 0 };
        for x in (0..width).step_by(2) {
            let beside = if x + 1 < width { 4 } else { 0 };
            let first = (y * width + x) * 4;
            let (mut red, mut green, mut blue, mut alpha) = (0, 0, 0, 0);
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
