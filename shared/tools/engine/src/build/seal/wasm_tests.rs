//! Makes a file's `#[test]` functions into exports of a WebAssembly module, for the runner to call
//! one at a time. Rust's own harness prints nothing there, and ends at the first panic.

use std::fmt::Write;
use std::fs;

use anyhow::Result;
use syn::spanned::Spanned;
use syn::{Attribute, Item, Visibility};

use super::{SEALED, Seal};
use crate::build::invoke::{self, Crate, Kind};
use crate::diagnostic::Diagnostic;
use crate::folder;

const HARNESS: &str = include_str!("../../../../../templates/wasm_tests.rs");

#[derive(Default)]
struct Rewrite {
    /// Ranges of the file's bytes, in order, and what replaces each.
    edits: Vec<(std::ops::Range<usize>, String)>,
    /// A function of the harness for each test.
    exports: String,
}

/// Replaces the program of a one-file crate that has compiled with `--test`. If that cannot be
/// done, it returns the errors.
pub fn rebuild(seal: &Seal, tests: &Crate) -> Result<Option<Vec<Diagnostic>>> {
    let root = tests.dir.join(tests.root);
    let mut code = folder::clean(&fs::read_to_string(&root)?);
    let file = match syn::parse_file(&code) {
        Ok(file) => file,
        Err(why) => return Ok(Some(vec![Diagnostic::error(why.to_string())])),
    };
    let mut rewrite = Rewrite::default();
    rewrite.visit(&file.items, "");
    for (range, text) in rewrite.edits.into_iter().rev() {
        code.replace_range(range, &text);
    }
    folder::write(&root, code)?;
    let harness = format!("{HARNESS}{}", rewrite.exports);
    folder::write(&tests.dir.join("harness.rs"), harness)?;

    let library = seal.compile(&Crate {
        flags: &[tests.flags, &["--cfg=test".to_owned()]].concat(),
        ..Crate::new(tests.dir, tests.root, "work", Kind::Library)
    })?;
    if library.file.is_none() {
        return Ok(Some(library.diagnostics));
    }
    let mut rustc = seal.rustc(tests);
    rustc.args(invoke::FLAGS).arg("harness.rs");
    rustc.args(["--crate-type=cdylib", "--extern=work=libwork.rlib"]);
    rustc.arg("-o").arg(tests.file().with_extension(SEALED));
    let (has_compiled, diagnostics) = invoke::run(&mut rustc)?;
    Ok((!has_compiled).then_some(diagnostics))
}

impl Rewrite {
    /// Makes each test, and each module on the way to one, public. No line moves.
    fn visit(&mut self, items: &[Item], module: &str) {
        for item in items {
            match item {
                Item::Mod(inner) if is_enabled(&inner.attrs) => {
                    if let Some((_, items)) = &inner.content {
                        self.make_public(&inner.vis, inner.mod_token.span());
                        self.visit(items, &format!("{module}{}::", inner.ident));
                    }
                }
                Item::Fn(test) if is_enabled(&test.attrs) => {
                    let Some(marker) = find(&test.attrs, "test") else {
                        continue;
                    };
                    let marker = marker.path().span().byte_range();
                    self.edits.push((marker, "inline".into()));
                    self.make_public(&test.vis, test.sig.span());
                    let name = format!("{module}{}", test.sig.ident);
                    let panic = find(&test.attrs, "should_panic").map(expected_text);
                    let _ = writeln!(
                        self.exports,
                        "export!(\"{name}\", work::{name}, {panic:?});"
                    );
                }
                _ => {}
            }
        }
    }

    fn make_public(&mut self, visibility: &Visibility, next: proc_macro2::Span) {
        let range = match visibility {
            Visibility::Inherited => next.byte_range().start..next.byte_range().start,
            written => written.span().byte_range(),
        };
        self.edits.push((range, "pub ".into()));
    }
}

fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes.iter().find(|it| it.path().is_ident(name))
}

/// Whether it is neither ignored, nor under any `cfg` but `test`.
fn is_enabled(attributes: &[Attribute]) -> bool {
    let is_test = |cfg: &Attribute| cfg.parse_args::<syn::Ident>().is_ok_and(|it| it == "test");
    let mut conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.all(is_test) && find(attributes, "ignore").is_none()
}

/// What the message must contain, for a `#[should_panic]`.
fn expected_text(attribute: &Attribute) -> String {
    let pair = match &attribute.meta {
        syn::Meta::NameValue(pair) => Some(pair.clone()),
        _ => attribute.parse_args::<syn::MetaNameValue>().ok(),
    };
    let text = pair.map(|pair| quote::ToTokens::into_token_stream(pair.value));
    let text = text.and_then(|tokens| syn::parse2::<syn::LitStr>(tokens).ok());
    text.map(|text| text.value()).unwrap_or_default()
}
