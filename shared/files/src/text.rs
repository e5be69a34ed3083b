//! Decodes text files (UTF-8, UTF-16 or Windows-1252), and quotes paths for a shell.

/// The text of a file, with `\n` at the end of each line, whether it was saved as UTF-8, as UTF-16
/// with a byte-order mark, or as Windows-1252, and with any system's line ends.
/// `None` if it is not text.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        if !odd.is_empty() {
            return None;
        }
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.to_string(),
            Err(_) => rest.iter().copied().map(windows_1252).collect(),
        },
    };
    if text.contains('\0') {
        None
    } else if text.contains('\r') {
        Some(text.replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        Some(text)
    }
}

/// A path as it is typed in a terminal.
pub fn quoted(path: &str) -> String {
    let plain =
        |c: char| c.is_alphanumeric() || "_-./:".contains(c) || (cfg!(windows) && c == '\\');
    if path.chars().all(plain) {
        path.to_owned()
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// It is Latin-1, with letters and marks in place of the second set of control codes.
fn windows_1252(byte: u8) -> char {
    let mut others = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ".chars();
    let other = byte
        .checked_sub(0x80)
        .and_then(|place| others.nth(place.into()));
    other.unwrap_or(byte.into())
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let files: [&[u8]; 6] = [
        b"\xc3\xa9\nb",
        b"\xef\xbb\xbf\xc3\xa9\r\nb",
        b"\xe9\rb",
        b"\xff\xfe\xe9\0\r\0\n\0b\0",
        b"\xfe\xff\0\xe9\0\n\0b",
        b"\xe9\nb",
    ];
    for file in files {
        assert_eq!(decode_text(file).as_deref(), Some("é\nb"));
    }
    assert_eq!(decode_text(b"\x80\x92\x9f\xa0").unwrap(), "€’Ÿ\u{a0}");
    assert_eq!(decode_text(b"\x89PNG\0\0"), None);
}
