//! `--screenshot`: reads the window's pixels, and saves them as a PNG that is marked as ours.

use std::io;

use files::Output;
use macroquad::math::{UVec2, Vec2};
use macroquad::miniquad::{gl, window};
use macroquad::texture::get_screen_data;

/// The text chunk that marks a picture as ours: its keyword and its text.
const MARK: (&str, &str) = ("Software", "Grid Games in Rust, --screenshot");

/// Did `--screenshot` write this file?
pub(crate) fn is_screenshot(bytes: &[u8]) -> bool {
    png::Decoder::new(bytes).read_info().is_ok_and(|picture| {
        let mut texts = picture.info().uncompressed_latin1_text.iter();
        texts.any(|chunk| (chunk.keyword.as_str(), chunk.text.as_str()) == MARK)
    })
}

/// What has been drawn so far, as RGBA from the bottom row up. `get_screen_data` keeps the smooth
/// edges, but goes by way of a texture. OpenGL ES refuses that, and X11 with no GLX has only ES.
#[allow(unsafe_code)]
fn read_screen(size: UVec2) -> io::Result<Vec<u8>> {
    // SAFETY: the window is open on this thread. This clears any earlier error.
    unsafe { gl::glGetError() };
    let screen = get_screen_data();
    // SAFETY: as above.
    if unsafe { gl::glGetError() } == 0 {
        return Ok(screen.bytes);
    }
    let mut bytes = vec![0; size.element_product() as usize * 4];
    let width = size.x as i32;
    let height = size.y as i32;
    let into = bytes.as_mut_ptr().cast();
    // SAFETY: as above, and `bytes` has four for each pixel.
    let error = unsafe {
        gl::glReadPixels(0, 0, width, height, gl::GL_RGBA, gl::GL_UNSIGNED_BYTE, into);
        gl::glGetError()
    };
    match error {
        0 => Ok(bytes),
        _ => Err(io::Error::other(format!(
            "cannot take a screenshot: OpenGL would not read the window (error {error:#x})"
        ))),
    }
}

pub(crate) fn save_screenshot(output: &Output) -> io::Result<()> {
    let size = Vec2::from(window::screen_size()).as_uvec2();
    let mut pixels = Vec::new();
    for row in read_screen(size)?.chunks_exact(size.x as usize * 4).rev() {
        for pixel in row.chunks_exact(4) {
            pixels.extend_from_slice(&pixel[..3]);
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
    encoder.write_header()?.write_image_data(&pixels)?;
    output.write(&file)
}
