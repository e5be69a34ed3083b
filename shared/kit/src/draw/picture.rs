//! Pictures that are part of the program, loaded when first drawn.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::mem::ManuallyDrop;
use std::panic::Location;
use std::sync::LazyLock;

use macroquad::prelude::*;

use super::atlas::{self, Patch};

/// A mipmap chain: a picture, and then copies of it, each half the size of the last.
type Sizes = Vec<Size>;

/// One mipmap level. It is uploaded, as a texture or as a patch of the atlas, when first drawn.
struct Size {
    image: Image,
    texture: OnceCell<Texture2D>,
    patch: OnceCell<Patch>,
}

impl Size {
    fn new(image: Image) -> Size {
        Size {
            image,
            texture: OnceCell::new(),
            patch: OnceCell::new(),
        }
    }

    fn texture(&self) -> &Texture2D {
        self.texture
            .get_or_init(|| Texture2D::from_image(&self.image))
    }

    /// `None` if it is too big to share a texture.
    fn patch(&self) -> Option<&Patch> {
        let fits = self.image.width.max(self.image.height) <= atlas::MAX_SIZE - 2;
        fits.then(|| {
            self.patch
                .get_or_init(|| atlas::keep(&with_border(&self.image)))
        })
    }
}

/// macroquad draws at most 5,000 indices at once.
const MAX_QUADS_PER_MESH: usize = 800;

/// Two triangles for each four corners.
static QUAD_INDICES: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let quad = |n| [0, 1, 2, 0, 2, 3].map(|corner| n * 4 + corner);
    (0..MAX_QUADS_PER_MESH as u16).flat_map(quad).collect()
});

thread_local! {
    // Never dropped, since a texture cannot be dropped once its window has gone.
    static LOADED: ManuallyDrop<RefCell<Vec<(*const u8, Sizes)>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// A PNG file that is part of the program. Its methods need a window, so call them while drawing.
#[derive(Clone, Copy)]
pub struct Picture {
    png: &'static [u8],
    /// What a warning calls it: its file, or else the place where it was made.
    name: Result<&'static str, &'static Location<'static>>,
}

/// Shows where the picture comes from, and not its bytes.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name {
            Ok(file) => write!(f, "Picture({file:?})"),
            Err(place) => write!(f, "Picture(included at {place})"),
        }
    }
}

impl Picture {
    /// A picture from the bytes of a PNG file, as `include_bytes!` gives them.
    #[track_caller]
    pub const fn new(png: &'static [u8]) -> Picture {
        Picture {
            png,
            name: Err(Location::caller()),
        }
    }

    /// Like [`new`](Self::new), with the name of the file for any warning.
    /// [`picture!`](crate::picture) gives both at once.
    pub const fn named(file: &'static str, png: &'static [u8]) -> Picture {
        Picture {
            png,
            name: Ok(file),
        }
    }

    /// A picture that cannot be read is a pink square, so that play goes on.
    fn read(self) -> Image {
        Image::from_file_with_format(self.png, None).unwrap_or_else(|_| {
            let name = match self.name {
                Ok(file) => file.to_string(),
                Err(place) => format!("included at {}:{}", place.file(), place.line()),
            };
            crate::platform::warn(&format!(
                "cannot read the picture {name}, so it is drawn as a pink square. Save it as a \
                 PNG or a TGA file; changing only its name is not enough"
            ));
            Image::gen_image_color(64, 64, MAGENTA)
        })
    }

    /// The width and height of the file, in pixels.
    pub fn size(self) -> Vec2 {
        self.with_sizes(|sizes| vec2(sizes[0].image.width as f32, sizes[0].image.height as f32))
    }

    /// The picture as macroquad holds it, for `draw_texture_ex`.
    pub fn texture(self) -> Texture2D {
        self.with_sizes(|sizes| sizes[0].texture().clone())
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
            let image = &sizes[halvings].image;
            let texture = sizes[halvings].texture();
            let by = (1 << halvings) as f32;
            let width = image.width as f32 * by;
            let height = image.height as f32 * by;
            let margin = margin * by;
            let blank = Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, WHITE);
            let quads = pairs.len().min(MAX_QUADS_PER_MESH);
            // `repeat` copies in bulk, where `vec!` would clone one vertex at a time.
            let mut mesh = Mesh {
                vertices: [blank].repeat(quads * 4),
                indices: QUAD_INDICES[..quads * 6].to_vec(),
                texture: Some(texture.clone()),
            };
            for pairs in pairs.chunks(MAX_QUADS_PER_MESH) {
                mesh.vertices.truncate(pairs.len() * 4);
                mesh.indices.truncate(pairs.len() * 6);
                place_quads(&mut mesh.vertices, pairs, vec2(width, height), margin);
                draw_mesh(&mesh);
            }
        });
    }

    fn draw_from(self, part: Option<Rect>, place: Rect, tint: Color) {
        self.with_sizes(|sizes| {
            let width = part.map_or(sizes[0].image.width as f32, |part| part.w);
            let (halvings, margin) = choose_size(sizes, width, place.w);
            if part.is_none()
                && let Some(patch) = sizes[halvings].patch()
            {
                patch.draw(place, tint);
                return;
            }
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
            draw_texture_ex(sizes[halvings].texture(), place.x, place.y, tint, params);
        });
    }

    fn with_sizes<T>(self, work: impl FnOnce(&mut Sizes) -> T) -> T {
        LOADED.with(|loaded| {
            let mut loaded = loaded.borrow_mut();
            let known = loaded.iter().position(|entry| entry.0 == self.png.as_ptr());
            let index = known.unwrap_or_else(|| {
                loaded.push((self.png.as_ptr(), vec![Size::new(self.read())]));
                loaded.len() - 1
            });
            work(&mut loaded[index].1)
        })
    }
}

/// Sets four vertices for each `(part, place)` pair, clockwise from the top left. It runs for every
/// tile of every frame in an unoptimised build, so it calls no function, not even an iterator's.
fn place_quads(mut vertices: &mut [Vertex], mut pairs: &[(Rect, Rect)], sheet: Vec2, margin: f32) {
    while let [(part, place), other_pairs @ ..] = pairs
        && let [a, b, c, d, other_vertices @ ..] = vertices
    {
        a.position.x = place.x;
        a.position.y = place.y;
        a.uv.x = (part.x + margin) / sheet.x;
        a.uv.y = (part.y + margin) / sheet.y;

        c.position.x = place.x + place.w;
        c.position.y = place.y + place.h;
        c.uv.x = (part.x + part.w - margin) / sheet.x;
        c.uv.y = (part.y + part.h - margin) / sheet.y;

        b.position.x = c.position.x;
        b.position.y = a.position.y;
        b.uv.x = c.uv.x;
        b.uv.y = a.uv.y;

        d.position.x = a.position.x;
        d.position.y = c.position.y;
        d.uv.x = a.uv.x;
        d.uv.y = c.uv.y;

        pairs = other_pairs;
        vertices = other_vertices;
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
fn debug_shows_the_file_and_not_its_bytes() {
    let picture = Picture::named("tiles.png", &[1, 2, 3]);
    assert_eq!(format!("{picture:?}"), r#"Picture("tiles.png")"#);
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
