//! Cuts a Rust file into named pieces, so that each line belongs to exactly one.

use std::ops::Range;

use anyhow::{Result, anyhow};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Item,
    /// The lines that open an `impl`, trait or module. Its items follow as pieces of their own.
    Open,
    Close,
    /// All of a file that has no items.
    File,
}

/// The name of the comment and the `mod` and `use` lines that open a file.
pub const TOP: &str = "top";

#[derive(Clone, Debug)]
pub struct Piece {
    /// As a page asks for it: `top`, `Spot`, `Board::flood`, `impl Play for Game`.
    pub name: String,
    /// The name of the block that holds it.
    pub inside: Option<String>,
    pub role: Role,
    /// How many empty lines come before it.
    pub gap: usize,
    /// From its first comment to its last line, counting from 0.
    pub lines: Range<usize>,
    /// The line that has its name.
    pub head: usize,
    /// For a function, the line on which its body opens.
    pub body: Option<usize>,
}

impl Piece {
    pub fn file(lines: usize) -> Piece {
        let name = String::new();
        Piece {
            name,
            inside: None,
            role: Role::File,
            gap: 0,
            lines: 0..lines,
            head: 0,
            body: None,
        }
    }
}

pub fn pieces(path: &str, text: &str) -> Result<Vec<Piece>> {
    let file = syn::parse_file(text)
        .map_err(|error| anyhow!("{path}:{}: {error}", error.span().start().line))?;
    let mut cutter = Cutter {
        lines: text.lines().collect(),
        next: 0,
        pieces: Vec::new(),
    };
    let imports = file.items.iter().take_while(|item| is_import(item)).count();
    let last_import = file.items[..imports].last().map(Spanned::span);
    if let Some(last) = last_import.or(file.attrs.last().map(Spanned::span)) {
        cutter.cut(TOP.into(), None, Role::Item, None, last.end().line);
    }
    cutter.items(&file.items[imports..], None, "");
    cutter.cut("end".into(), None, Role::Item, None, cutter.lines.len());
    Ok(cutter.pieces)
}

fn is_import(item: &Item) -> bool {
    matches!(
        item,
        Item::Use(_) | Item::ExternCrate(_) | Item::Mod(syn::ItemMod { content: None, .. })
    )
}

fn line_of(span: Span) -> usize {
    span.start().line - 1
}

struct Cutter<'a> {
    lines: Vec<&'a str>,
    /// The first line that is in no piece yet.
    next: usize,
    pieces: Vec<Piece>,
}

impl Cutter<'_> {
    /// Makes a piece of the lines before `end`. Items that share a line go to the first of them.
    fn cut(
        &mut self,
        name: String,
        inside: Option<&str>,
        role: Role,
        head: Option<Span>,
        end: usize,
    ) {
        if end <= self.next {
            return;
        }
        let gap = self.lines[self.next..end - 1]
            .iter()
            .take_while(|line| line.is_empty())
            .count();
        let lines = self.next + gap..end;
        let head = head.map_or(0, line_of).clamp(lines.start, end - 1);
        let inside = inside.map(str::to_owned);
        self.pieces.push(Piece {
            name,
            inside,
            role,
            gap,
            lines,
            head,
            body: None,
        });
        self.next = end;
    }

    fn item(&mut self, prefix: &str, inside: Option<&str>, ident: &syn::Ident, end: Span) {
        self.cut(
            format!("{prefix}{ident}"),
            inside,
            Role::Item,
            Some(ident.span()),
            end.end().line,
        );
    }

    fn function(
        &mut self,
        prefix: &str,
        inside: Option<&str>,
        ident: &syn::Ident,
        body: &syn::Block,
    ) {
        let count = self.pieces.len();
        self.item(prefix, inside, ident, body.brace_token.span.close());
        if let Some(piece) = self.pieces.get_mut(count) {
            piece.body = Some(line_of(body.brace_token.span.open()));
        }
    }

    fn block(
        &mut self,
        name: &str,
        inside: Option<&str>,
        head: Span,
        brace: &syn::token::Brace,
        contents: impl FnOnce(&mut Self),
    ) {
        let (open, close) = (line_of(brace.span.open()), brace.span.close());
        if open == line_of(close) {
            return self.cut(name.into(), inside, Role::Item, Some(head), open + 1);
        }
        self.cut(name.into(), inside, Role::Open, Some(head), open + 1);
        contents(self);
        self.cut(
            name.into(),
            inside,
            Role::Close,
            Some(close),
            close.end().line,
        );
    }

    fn items(&mut self, items: &[Item], inside: Option<&str>, prefix: &str) {
        for item in items {
            let ident = match item {
                Item::Fn(item) => {
                    self.function(prefix, inside, &item.sig.ident, &item.block);
                    continue;
                }
                Item::Impl(item) => {
                    self.implementation(item, inside);
                    continue;
                }
                Item::Trait(item) => {
                    self.definition(item, inside, prefix);
                    continue;
                }
                Item::Mod(syn::ItemMod {
                    ident,
                    content: Some((brace, items)),
                    ..
                }) => {
                    let name = format!("{prefix}{ident}");
                    self.block(&name, inside, ident.span(), brace, |cutter| {
                        cutter.items(items, Some(&name), &format!("{name}::"));
                    });
                    continue;
                }
                Item::Const(item) => Some(&item.ident),
                Item::Enum(item) => Some(&item.ident),
                Item::Mod(item) => Some(&item.ident),
                Item::Static(item) => Some(&item.ident),
                Item::Struct(item) => Some(&item.ident),
                Item::Type(item) => Some(&item.ident),
                Item::Union(item) => Some(&item.ident),
                Item::Macro(item) => item.ident.as_ref().or(last_ident(&item.mac.path)),
                _ => None,
            };
            match ident {
                Some(ident) => self.item(prefix, inside, ident, item.span()),
                None => {
                    let name =
                        format!("{prefix}{}", if is_import(item) { "use" } else { "extern" });
                    self.cut(name, inside, Role::Item, None, item.span().end().line);
                }
            }
        }
    }

    fn implementation(&mut self, block: &syn::ItemImpl, inside: Option<&str>) {
        let owner = type_name(&block.self_ty);
        let name = match block.trait_.as_ref().and_then(|(path, _)| last_ident(path)) {
            Some(name) => format!("impl {name} for {owner}"),
            None => format!("impl {owner}"),
        };
        let (prefix, within) = (format!("{owner}::"), Some(name.as_str()));
        self.block(
            &name,
            inside,
            block.impl_token.span,
            &block.brace_token,
            |cutter| {
                for item in &block.items {
                    match item {
                        ImplItem::Fn(item) => {
                            cutter.function(&prefix, within, &item.sig.ident, &item.block)
                        }
                        ImplItem::Const(it) => {
                            cutter.item(&prefix, within, &it.ident, it.semi_token.span)
                        }
                        ImplItem::Type(it) => {
                            cutter.item(&prefix, within, &it.ident, it.semi_token.span)
                        }
                        _ => {}
                    }
                }
            },
        );
    }

    fn definition(&mut self, block: &syn::ItemTrait, inside: Option<&str>, prefix: &str) {
        let name = format!("{prefix}{}", block.ident);
        let (prefix, within) = (format!("{name}::"), Some(name.as_str()));
        self.block(
            &name,
            inside,
            block.ident.span(),
            &block.brace_token,
            |cutter| {
                for item in &block.items {
                    match item {
                        TraitItem::Fn(syn::TraitItemFn {
                            sig,
                            default: Some(body),
                            ..
                        }) => {
                            cutter.function(&prefix, within, &sig.ident, body);
                        }
                        TraitItem::Fn(it) => cutter.item(&prefix, within, &it.sig.ident, it.span()),
                        TraitItem::Const(it) => cutter.item(&prefix, within, &it.ident, it.span()),
                        TraitItem::Type(it) => cutter.item(&prefix, within, &it.ident, it.span()),
                        _ => {}
                    }
                }
            },
        );
    }
}

fn last_ident(path: &syn::Path) -> Option<&syn::Ident> {
    path.segments.last().map(|segment| &segment.ident)
}

fn type_name(of: &syn::Type) -> String {
    match of {
        syn::Type::Path(of) => last_ident(&of.path).map_or("_".into(), ToString::to_string),
        syn::Type::Reference(of) => type_name(&of.elem),
        _ => "_".into(),
    }
}
