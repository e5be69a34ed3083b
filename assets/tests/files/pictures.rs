use std::fs::File;

type Rgb = [u8; 3];

const WELL: Rgb = [34, 32, 56];
/// The discs that Pop Drop draws behind its pieces.
const DISCS: [(&str, Rgb); 7] = [
    ("apple", [205, 55, 75]),
    ("bean", [30, 135, 95]),
    ("coin", [210, 115, 25]),
    ("egg", [140, 118, 102]),
    ("ghost", [70, 110, 215]),
    ("lemon", [140, 155, 30]),
    ("mushroom", [170, 75, 175]),
];

struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    fn open(name: &str) -> Image {
        let mut decoder = png::Decoder::new(File::open(crate::path(name)).unwrap());
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Image {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    fn tile(&self, number: usize) -> Vec<[u8; 4]> {
        let corner = number / 11 * 64 * self.width + number % 11 * 64;
        (0..64 * 64)
            .map(|i| self.pixels[corner + i / 64 * self.width + i % 64])
            .collect()
    }
}

fn piece(name: &str) -> Image {
    Image::open(&format!("pop_drop/{name}.png"))
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
fn contrast(a: &[u8], b: &[u8]) -> f64 {
    let linear = |value: u8| match f64::from(value) / 255.0 {
        v if v <= 0.04045 => v / 12.92,
        v => ((v + 0.055) / 1.055).powf(2.4),
    };
    let light = |c: &[u8]| 0.2126 * linear(c[0]) + 0.7152 * linear(c[1]) + 0.0722 * linear(c[2]);
    let ratio = (light(a) + 0.05) / (light(b) + 0.05);
    ratio.max(1.0 / ratio)
}

/// The share of the pixels that are solid and have a contrast of 3:1 with the background.
fn standing_out(pixels: &[[u8; 4]], background: &[u8]) -> f64 {
    let stands_out = |pixel: &&[u8; 4]| pixel[3] > 240 && contrast(*pixel, background) >= 3.0;
    pixels.iter().filter(stands_out).count() as f64 / pixels.len() as f64
}

#[test]
fn pieces_are_cropped_tight_with_a_longer_side_of_128() {
    for name in DISCS.map(|(name, _)| name).into_iter().chain(["steel"]) {
        let Image {
            width,
            height,
            pixels,
        } = piece(name);
        assert_eq!(width.max(height), 128, "{name}");
        let drawn = |x: usize, y: usize| pixels[y * width + x][3] > 0;
        for y in [0, height - 1] {
            assert!((0..width).any(|x| drawn(x, y)), "{name}, row {y}");
        }
        for x in [0, width - 1] {
            assert!((0..height).any(|y| drawn(x, y)), "{name}, column {x}");
        }
    }
}

#[test]
fn some_pieces_would_distort_if_drawn_square() {
    assert!(piece("egg").width < 100);
    assert!(piece("bean").height < 100);
    assert!(piece("lemon").height < 100);
    assert_eq!((piece("steel").width, piece("steel").height), (128, 128));
}

#[test]
fn pieces_stand_out() {
    for (name, disc) in DISCS {
        assert!(contrast(&disc, &WELL) >= 3.0, "{name}'s disc");
        // Its outline: the first and last solid pixel of each row, one pixel in.
        let image = piece(name);
        let mut outline = Vec::new();
        for row in image.pixels.chunks(image.width) {
            let solid: Vec<_> = row.iter().filter(|pixel| pixel[3] > 240).collect();
            if solid.len() > 2 {
                outline.extend([*solid[1], *solid[solid.len() - 2]]);
            }
        }
        assert!(standing_out(&outline, &disc) > 0.95, "{name}");
    }
    assert!(standing_out(&piece("steel").pixels, &WELL) > 0.6);
}

#[test]
fn the_sheet_has_the_tiles_that_its_docs_list() {
    let sheet = Image::open("sokoban/sheet.png");
    assert_eq!((sheet.width, sheet.height), (704, 512));
    let mut drawn = Vec::new();
    for number in 0..88 {
        let tile = sheet.tile(number);
        let empty = tile.iter().all(|pixel| pixel[3] == 0);
        let solid = tile.iter().all(|pixel| pixel[3] == 255);
        let listed = matches!(number, 1..=10 | 12..=30 | 55..=60 | 76..=82 | 87);
        assert_eq!(empty, !listed, "tile {number}");
        assert_eq!(solid, matches!(number, 22..=26 | 76 | 87), "tile {number}");
        if listed {
            assert!(!drawn.contains(&tile), "tile {number} repeats another");
            drawn.push(tile);
        }
    }
}

#[test]
fn tiles_stand_out_from_the_floor() {
    let sheet = Image::open("sokoban/sheet.png");
    let floor = sheet.tile(76)[32 * 64 + 32];
    for (numbers, least) in [
        (1..=10, 0.45),
        (12..=21, 0.45),
        (22..=26, 0.65),
        (55..=60, 0.2),
        (77..=82, 0.2),
        (87..=87, 0.15),
    ] {
        for number in numbers {
            let share = standing_out(&sheet.tile(number), &floor);
            assert!(share > least, "only {share} of tile {number} stands out");
        }
    }
}
