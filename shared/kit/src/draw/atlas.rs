//! A texture atlas for glyphs, small pictures and plain colour.
//!
//! The graphics card is given a new batch of work whenever the texture changes. A board of discs,
//! each under its picture, would be two batches a piece. From one texture it is one batch in all.

use std::cell::Cell;

use macroquad::prelude::*;

const SIDE: u16 = 1024;
/// Nothing wider or taller than this is taken.
pub(super) const MAX_SIZE: u16 = 258;

/// Where something is kept.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Leaked, since a texture cannot be dropped once its window has gone.
    pub texture: &'static Texture2D,
    /// In the texture's pixels.
    pub area: Rect,
}

/// The texture being filled, a shelf at a time, and where on it the next thing goes.
#[derive(Clone, Copy)]
struct Page {
    texture: &'static Texture2D,
    x: u16,
    y: u16,
    shelf_height: u16,
}

thread_local! {
    static PAGE: Cell<Page> = Cell::new(new_page());
}

/// Each page begins with a white corner.
fn new_page() -> Page {
    let blank = vec![0; usize::from(SIDE).pow(2) * 4];
    let texture = Box::leak(Box::new(Texture2D::from_rgba8(SIDE, SIDE, &blank)));
    texture.update_part(&Image::gen_image_color(4, 4, WHITE), 0, 0, 4, 4);
    Page {
        texture,
        x: 4,
        y: 0,
        shelf_height: 4,
    }
}

/// A texture, and a place on it that is plain white, from 0 to 1 each way.
pub(super) fn white() -> (Texture2D, f32) {
    (PAGE.get().texture.weak_clone(), 2.0 / SIDE as f32)
}

/// Keeps an image. Its outermost pixels are a border, which is there for smoothing to read, and is
/// no part of the patch.
pub(super) fn keep(image: &Image) -> Patch {
    let mut page = PAGE.get();
    if page.x + image.width > SIDE {
        page = Page {
            x: 0,
            y: page.y + page.shelf_height,
            shelf_height: 0,
            ..page
        };
    }
    if page.y + image.height > SIDE {
        page = new_page();
    }
    let Page { x, y, .. } = page;
    let Image { width, height, .. } = *image;
    page.texture
        .update_part(image, x.into(), y.into(), width.into(), height.into());
    PAGE.set(Page {
        x: x + width,
        shelf_height: page.shelf_height.max(height),
        ..page
    });
    let area = Rect::new(
        x as f32 + 1.0,
        y as f32 + 1.0,
        width as f32 - 2.0,
        height as f32 - 2.0,
    );
    Patch {
        texture: page.texture,
        area,
    }
}

impl Patch {
    /// Draws it stretched over `place`.
    pub fn draw(&self, place: Rect, tint: Color) {
        // Converting the colour is slow in an unoptimised build, so it is done once.
        let blank = Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, tint);
        let corner = |right: f32, down: f32| {
            let mut vertex = blank;
            vertex.position.x = place.x + place.w * right;
            vertex.position.y = place.y + place.h * down;
            vertex.uv.x = (self.area.x + self.area.w * right) / SIDE as f32;
            vertex.uv.y = (self.area.y + self.area.h * down) / SIDE as f32;
            vertex
        };
        draw_mesh(&Mesh {
            vertices: vec![
                corner(0.0, 0.0),
                corner(1.0, 0.0),
                corner(1.0, 1.0),
                corner(0.0, 1.0),
            ],
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: Some(self.texture.weak_clone()),
        });
    }
}
