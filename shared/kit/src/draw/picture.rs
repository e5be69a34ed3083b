//! Pictures that are part of the program, loaded when first drawn.

use std::cell::RefCell;
use std::fmt;
use std::mem::ManuallyDrop;
use std::panic::Location;
use std::sync::LazyLock;

use macroquad::prelude::*;

use super::mipmap::{Size, Sizes, choose_size};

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

#[test]
fn debug_shows_the_file_and_not_its_bytes() {
    let picture = Picture::named("tiles.png", &[1, 2, 3]);
    assert_eq!(format!("{picture:?}"), r#"Picture("tiles.png")"#);
}
