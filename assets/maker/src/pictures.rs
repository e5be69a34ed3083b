//! SVG in, small PNG out.

use crate::Result;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The longer side of a piece, in pixels.
const PIECE_SIZE: f32 = 128.0;

/// Red, green, blue and alpha.
type Colour = [u8; 4];

/// A piece: cropped to what is drawn, in its own proportions.
pub fn piece(svg: &str) -> Result<Vec<u8>> {
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default())?;
    let area = tree.root().abs_stroke_bounding_box();
    let area = area.ok_or("nothing is drawn")?;
    let scale = PIECE_SIZE / area.width().max(area.height());
    let crop = Transform::from_translate(-area.x(), -area.y()).post_scale(scale, scale);
    let pixmap = render(&tree, area.width() * scale, area.height() * scale, crop)?;
    encode(&pixmap, 48)
}

/// A tile sheet: the whole page, at the size that the SVG states.
pub fn sheet(svg: &str) -> Result<Vec<u8>> {
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default())?;
    let size = tree.size();
    let pixmap = render(&tree, size.width(), size.height(), Transform::identity())?;
    encode(&pixmap, 256)
}

fn render(tree: &Tree, width: f32, height: f32, transform: Transform) -> Result<Pixmap> {
    let pixmap = Pixmap::new(width.round() as u32, height.round() as u32);
    let mut pixmap = pixmap.ok_or("the picture has no area")?;
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Ok(pixmap)
}

/// A PNG with a palette, which is smaller than full colour and quicker to decode.
fn encode(pixmap: &Pixmap, most_colours: usize) -> Result<Vec<u8>> {
    let pixels: Vec<Colour> = pixmap
        .pixels()
        .iter()
        .map(|pixel| pixel.demultiply())
        .map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
        .collect();
    let mut counts = BTreeMap::new();
    for &pixel in &pixels {
        *counts.entry(pixel).or_insert(0) += 1;
    }
    let palette = choose_palette(&counts, most_colours);
    let nearest = |colour| (0..palette.len()).min_by_key(|&i| distance(palette[i], colour));
    let index: BTreeMap<Colour, u8> = counts
        .keys()
        .map(|&colour| (colour, nearest(colour).unwrap_or(0) as u8))
        .collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    let rgb: Vec<u8> = palette.iter().flat_map(|c| [c[0], c[1], c[2]]).collect();
    encoder.set_palette(rgb);
    encoder.set_trns(palette.iter().map(|c| c[3]).collect::<Vec<u8>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.iter().map(|c| index[c]).collect::<Vec<u8>>())?;
    writer.finish()?;
    Ok(file)
}

/// Adds, again and again, the colour that is worst served so far, counting every pixel that has it.
/// The art is flat, so its areas keep their exact colours and only the soft edges are rounded.
fn choose_palette(counts: &BTreeMap<Colour, u64>, most_colours: usize) -> Vec<Colour> {
    let mut palette = Vec::new();
    let mut errors: Vec<(u64, Colour)> = counts.keys().map(|&c| (u64::MAX, c)).collect();
    let mut next = [0, 0, 0, 0];
    while palette.len() < most_colours {
        palette.push(next);
        for (error, colour) in &mut errors {
            *error = (*error).min(distance(*colour, next) * counts[colour]);
        }
        match errors.iter().max() {
            Some(&(error, colour)) if error > 0 => next = colour,
            _ => break,
        }
    }
    palette.sort_by_key(|colour| Reverse(colour[3]));
    palette
}

/// How unlike two colours look. The fainter they are, the less their hue matters.
fn distance(a: Colour, b: Colour) -> u64 {
    let seen = |c: Colour, i: usize| u64::from(c[i]) * u64::from(c[3]) / 255;
    let hue: u64 = (0..3).map(|i| seen(a, i).abs_diff(seen(b, i)).pow(2)).sum();
    hue + 2 * u64::from(a[3].abs_diff(b[3])).pow(2)
}
