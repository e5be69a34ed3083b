//! `pdf FILE` replaces only a file that it wrote. Scripts stand in for mdBook and the browser.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;

use crate::fixture::{Fixture, assert_has};

const PRINT: &str = r#"for word; do case $word in --print-to-pdf=*)
[ "$TEXT" = nothing ] || printf '%%PDF-1.4\n%s\nstartxref\n9\n%%%%EOF\n' "$TEXT" >"${word#*=}"
esac; done"#;

#[test]
fn only_its_own_pdf_is_replaced_and_a_failure_leaves_it_whole() {
    let course = Fixture::new();
    course.write("bin/browser", &format!("#!/bin/sh\n{PRINT}"));
    let bin = course.repo.path("bin");
    std::os::unix::fs::symlink("/usr/bin/true", bin.join("mdbook")).unwrap();
    std::fs::set_permissions(bin.join("browser"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    let print = |text: &str| {
        let mut pdf = course.command("pdf book.pdf");
        pdf.env("PATH", &path).env("CHROMIUM", bin.join("browser"));
        String::from_utf8(pdf.env("TEXT", text).output().unwrap().stderr).unwrap()
    };

    for text in ["first", "second"] {
        assert_eq!(print(text), "");
        assert_has(&course.read("book.pdf"), text);
    }
    let ours = course.read("book.pdf");
    assert!(ours.ends_with("\nstartxref\n9\n%%EOF\n"));
    assert_has(&print("nothing"), "printed nothing");
    assert_eq!(course.read("book.pdf"), ours);

    let annotated = ours + "1 0 obj (A teacher's note) endobj\nstartxref\n99\n%%EOF\n";
    for precious in ["My notes.", "%PDF-1.4\nstartxref\n9\n%%EOF\n", &annotated] {
        course.write("book.pdf", precious);
        assert_has(&print("third"), "is left as it is");
        assert_eq!(course.read("book.pdf"), precious);
    }
}
