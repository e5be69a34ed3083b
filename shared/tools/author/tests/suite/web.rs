//! Pages with and without the steps built.

use grid_games_author::book;

use crate::fixture::{Fixture, assert_has, faults};

fn with_pictures() -> Fixture {
    let fixture = Fixture::new();
    for number in [2, 3] {
        let mut file = Vec::new();
        let mut png = png::Encoder::new(&mut file, 1, 1).write_header().unwrap();
        png.write_image_data(&[0]).unwrap();
        png.finish().unwrap();
        let path = format!("book/src/shots/pop_drop_step{number}.png");
        engine::folder::write(&fixture.repo.path(&path), file).unwrap();
    }
    fixture
}

#[test]
fn a_page_offers_only_the_steps_that_are_built_and_says_how_to_build_the_rest() {
    let fixture = with_pictures();
    let html = |text: &str| {
        let page = book::render(&fixture.repo, "index.md", text);
        assert_eq!(faults(&page), "");
        page.markdown
    };
    let chapter = "{{#opening step=pop_drop_step2}}\n{{#scene three_pop step=pop_drop_step2}}\n";
    for unbuilt in [html(chapter), html("{{#games}}\n")] {
        assert_has(&unbuilt, "<img");
        assert_eq!(unbuilt.matches("cargo course web").count(), 1);
        assert!(!unbuilt.contains("data-playable") && !unbuilt.contains("player/"));
    }

    fixture.write("book/src/play/pop_drop_step2.json", "");
    let built = html(chapter);
    assert_eq!(built.matches("data-playable").count(), 2);
    assert!(!built.contains("cargo course web") && !built.contains("data-previous"));

    fixture.write("book/src/play/pop_drop_step1.json", "");
    fixture.write("book/src/play/pop_drop_step3.json", "");
    assert_has(&html(chapter), "data-previous=\"pop_drop_step1\"");
    let link = "href=\"player/index.html?step=pop_drop_step3&amp;player\"";
    assert_has(&html("{{#games}}\n"), link);
}
