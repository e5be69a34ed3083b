use std::fs;

#[test]
fn sounds_are_small_and_neither_click_nor_clip() {
    for (game, count) in [
        ("block_slide", 3),
        ("pop_drop", 6),
        ("tetris", 9),
        ("sokoban", 7),
    ] {
        let mut sizes = Vec::new();
        for entry in fs::read_dir(crate::path(game)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|kind| kind == "wav") {
                let wav = fs::read(&path).unwrap();
                check(&wav, &path.display().to_string());
                sizes.push(wav.len());
            }
        }
        assert_eq!(sizes.len(), count, "{game}");
        assert!(sizes.iter().sum::<usize>() < 60 * 1024, "{game}: {sizes:?}");
    }
}

fn check(wav: &[u8], name: &str) {
    assert_eq!(wav[20..24], [1, 0, 1, 0], "{name} is not mono PCM");
    assert_eq!(&wav[34..40], b"\x10\0data", "{name} is not plain 16-bit");
    let samples = wav[44..].as_chunks().0.iter();
    let levels: Vec<u16> = samples
        .map(|&s| i16::from_le_bytes(s).unsigned_abs())
        .collect();
    let peak = *levels.iter().max().unwrap();
    // Under half of the range, so that two sounds can play at once.
    assert!((2_000..16_384).contains(&peak), "{name} peaks at {peak}");
    for end in [&levels[..8], &levels[levels.len() - 8..]] {
        assert!(end.iter().all(|&level| level < peak / 20), "{name} clicks");
    }
}
