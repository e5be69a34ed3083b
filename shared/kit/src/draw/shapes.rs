//! Discs and rounded rectangles, drawn as triangle fans.

use std::cell::RefCell;

use macroquad::prelude::*;

const EMPTY_MESH: Mesh = Mesh {
    vertices: Vec::new(),
    indices: Vec::new(),
    texture: None,
};

/// A circle that stays round when the window is large. macroquad's own has 20 sides.
pub fn draw_disc(x: f32, y: f32, radius: f32, colour: Color) {
    let across = radius * 2.0;
    draw_rounded_rectangle(x - radius, y - radius, across, across, radius, colour);
}

/// Like macroquad's `draw_rectangle`, with corners of this radius.
pub fn draw_rounded_rectangle(x: f32, y: f32, width: f32, height: f32, radius: f32, colour: Color) {
    thread_local! {
        /// Kept between calls: a board is hundreds of these a frame.
        static MESH: RefCell<Mesh> =
            const { RefCell::new(EMPTY_MESH) };
    }
    if width <= 0.0 || height <= 0.0 {
        return;
    }
    let radius = radius.min(width / 2.0).min(height / 2.0).max(0.0);
    // Enough sides to keep each within a fifth of a pixel of the true curve.
    let sides = ((radius * super::SCALE.get()).sqrt() * 1.3)
        .clamp(1.0, 24.0)
        .ceil() as usize;
    let left = x + radius;
    let right = x + width - radius;
    let top = y + radius;
    let bottom = y + height - radius;

    MESH.with_borrow_mut(|mesh| {
        let (texture, white) = super::atlas::white();
        mesh.texture = Some(texture);
        let corner = sides + 1;
        let points = &mut mesh.vertices;
        points.clear();
        points.resize(corner * 4, Vertex::new(0.0, 0.0, 0.0, white, white, colour));
        let points = &mut points[..];
        for step in 0..corner {
            let (sin, cos) = (std::f32::consts::FRAC_PI_2 * step as f32 / sides as f32).sin_cos();
            let near = sin * radius;
            let far = cos * radius;
            points[step].position = vec3(right + far, bottom + near, 0.0);
            points[step + corner].position = vec3(left - near, bottom + far, 0.0);
            points[step + corner * 2].position = vec3(left - far, top - near, 0.0);
            points[step + corner * 3].position = vec3(right + near, top - far, 0.0);
        }
        // One fan of triangles, so that a see-through colour is laid down only once.
        if mesh.indices.len() != (corner * 4 - 2) * 3 {
            mesh.indices = (2..corner as u16 * 4).flat_map(|n| [0, n - 1, n]).collect();
        }
        draw_mesh(mesh);
    });
}
