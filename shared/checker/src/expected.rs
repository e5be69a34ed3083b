//! A `.expected` file: what each `show` of a scene should print.

use anyhow::{Result, bail, ensure};
use scene::{MESSAGE, Shown};

/// Reads one, given the names after each `show` of its scene.
pub fn parse(text: &str, shows: &[Vec<String>]) -> Result<Vec<Shown>> {
    let mut blocks = Shown::parse_all(text.trim_end());
    // Only `show message` can print nothing. Elsewhere a spare empty line means nothing.
    let may_be_empty = |show: usize| shows.get(show).is_some_and(|names| names == &[MESSAGE]);
    let mut kept = 0;
    blocks.retain(|block| {
        let keep = !block.fields.is_empty() || may_be_empty(kept);
        if keep {
            kept += 1;
        }
        keep
    });
    while may_be_empty(blocks.len()) {
        blocks.push(Shown::default());
    }
    ensure!(
        blocks.len() == shows.len(),
        "it needs one part for each `show`, with an empty line between parts, but it has {} and \
         the scene has {}",
        blocks.len(),
        shows.len()
    );
    for (block, names) in blocks.iter_mut().zip(shows) {
        let stray = |name: &String| !names.is_empty() && !names.contains(name);
        if let Some(name) = block.names().into_iter().find(stray) {
            bail!(
                "it has `{name}` where the scene says `show {}`",
                names.join(" ")
            );
        }
        if names.iter().any(|name| name == MESSAGE) && block.get(MESSAGE).is_empty() {
            block.fields.push((MESSAGE.into(), String::new()));
        }
    }
    Ok(blocks)
}

#[test]
fn a_show_may_print_nothing() {
    let asked = vec![vec![MESSAGE.to_owned()]; 3];
    let shows = parse("\nmessage Over\n", &asked).unwrap();
    let messages: Vec<&str> = shows.iter().map(|show| show.get(MESSAGE)).collect();
    assert_eq!(messages, ["", "Over", ""]);
}

#[test]
fn an_expected_file_must_fit_its_scene() {
    let asked = vec![vec!["score".to_owned()]; 2];
    assert!(parse("\nscore 1\n\n\n// why\nscore 2", &asked).is_ok());
    assert!(parse("score 1", &asked).is_err());
    assert!(parse("score 1\n\nlines 2", &asked).is_err());
}
