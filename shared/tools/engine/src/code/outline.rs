//! Parses a Rust file with `syn`, and splits it into named pieces. Each line is in exactly one.

use std::mem;
use std::ops::Range;

use anyhow::{Result, anyhow};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::token::Brace;
use syn::{Ident, ImplItem, Item, TraitItem};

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
        Piece {
            name: String::new(),
            inside: None,
            role: Role::File,
            gap: 0,
            lines: 0..lines,
            head: 0,
            body: None,
        }
    }

    /// Whether the block with this name holds it.
    pub(super) fn is_inside(&self, block: &str) -> bool {
        self.inside.as_deref() == Some(block)
    }
}

pub fn pieces(path: &str, text: &str) -> Result<Vec<Piece>> {
    let file = syn::parse_file(text)
        .map_err(|error| anyhow!("{path}:{}: {error}", error.span().start().line))?;
    let mut splitter = Splitter {
        lines: text.lines().collect(),
        ..Splitter::default()
    };
    let imports = file.items.iter().take_while(|item| is_import(item)).count();
    let last_import = file.items[..imports].last().map(Spanned::span);
    if let Some(last) = last_import.or(file.attrs.last().map(Spanned::span)) {
        splitter.push_piece(TOP, Role::Item, None, last.end().line);
    }
    for item in &file.items[imports..] {
        splitter.visit_item(item);
    }
    splitter.push_piece("end", Role::Item, None, splitter.lines.len());
    Ok(splitter.pieces)
}

fn is_import(item: &Item) -> bool {
    matches!(
        item,
        Item::Use(_) | Item::ExternCrate(_) | Item::Mod(syn::ItemMod { content: None, .. })
    )
}

/// Where a span starts, counting from 0.
fn line_of(span: Span) -> usize {
    span.start().line - 1
}

/// Walks the syntax tree from the top of the file, and makes the pieces.
#[derive(Default)]
struct Splitter<'a> {
    lines: Vec<&'a str>,
    /// The first line that is in no piece yet.
    next_line: usize,
    /// The name of the block that the walk is in.
    inside: Option<String>,
    /// What the names in that block begin with, such as `Board::`.
    prefix: String,
    pieces: Vec<Piece>,
}

impl Splitter<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Fn(item) => self.push_function(&item.sig.ident, &item.block),
            Item::Impl(item) => self.visit_impl(item),
            Item::Trait(item) => self.visit_trait(item),
            Item::Mod(item) => self.visit_mod(item),
            _ => match ident_of(item) {
                Some(ident) => self.push_item(ident, item.span()),
                None => {
                    let keyword = if is_import(item) { "use" } else { "extern" };
                    let name = format!("{}{keyword}", self.prefix);
                    self.push_piece(&name, Role::Item, None, item.span().end().line);
                }
            },
        }
    }

    fn visit_impl(&mut self, block: &syn::ItemImpl) {
        let owner = type_name(&block.self_ty);
        let name = match block.trait_.as_ref().and_then(|(path, _)| last_ident(path)) {
            Some(trait_name) => format!("impl {trait_name} for {owner}"),
            None => format!("impl {owner}"),
        };
        let head = block.impl_token.span;
        self.push_block(&name, &owner, head, &block.brace_token, |splitter| {
            for item in &block.items {
                match item {
                    ImplItem::Fn(item) => splitter.push_function(&item.sig.ident, &item.block),
                    ImplItem::Const(item) => splitter.push_item(&item.ident, item.semi_token.span),
                    ImplItem::Type(item) => splitter.push_item(&item.ident, item.semi_token.span),
                    _ => {}
                }
            }
        });
    }

    fn visit_trait(&mut self, block: &syn::ItemTrait) {
        let name = format!("{}{}", self.prefix, block.ident);
        let head = block.ident.span();
        self.push_block(&name, &name, head, &block.brace_token, |splitter| {
            for item in &block.items {
                match item {
                    TraitItem::Fn(item) => match &item.default {
                        Some(body) => splitter.push_function(&item.sig.ident, body),
                        None => splitter.push_item(&item.sig.ident, item.span()),
                    },
                    TraitItem::Const(item) => splitter.push_item(&item.ident, item.span()),
                    TraitItem::Type(item) => splitter.push_item(&item.ident, item.span()),
                    _ => {}
                }
            }
        });
    }

    fn visit_mod(&mut self, module: &syn::ItemMod) {
        let Some((brace, items)) = &module.content else {
            self.push_item(&module.ident, module.span());
            return;
        };
        let name = format!("{}{}", self.prefix, module.ident);
        self.push_block(&name, &name, module.ident.span(), brace, |splitter| {
            for item in items {
                splitter.visit_item(item);
            }
        });
    }

    /// Makes a piece of the lines before `end`. Items that share a line go to the first of them.
    fn push_piece(&mut self, name: &str, role: Role, head: Option<Span>, end: usize) {
        if end <= self.next_line {
            return;
        }
        let gap = self.lines[self.next_line..end - 1]
            .iter()
            .take_while(|line| line.is_empty())
            .count();
        let start = self.next_line + gap;
        self.pieces.push(Piece {
            name: name.to_owned(),
            inside: self.inside.clone(),
            role,
            gap,
            lines: start..end,
            head: head.map_or(0, line_of).clamp(start, end - 1),
            body: None,
        });
        self.next_line = end;
    }

    /// Makes a piece of an item that ends where `end` does.
    fn push_item(&mut self, ident: &Ident, end: Span) {
        let name = format!("{}{ident}", self.prefix);
        self.push_piece(&name, Role::Item, Some(ident.span()), end.end().line);
    }

    fn push_function(&mut self, ident: &Ident, body: &syn::Block) {
        let index = self.pieces.len();
        self.push_item(ident, body.brace_token.span.close());
        if let Some(piece) = self.pieces.get_mut(index) {
            piece.body = Some(line_of(body.brace_token.span.open()));
        }
    }

    /// Makes pieces of a block's opening, its items and its closing brace. The names of its items
    /// begin with `owner`. A block on one line is a single piece.
    fn push_block(
        &mut self,
        name: &str,
        owner: &str,
        head: Span,
        brace: &Brace,
        visit_items: impl FnOnce(&mut Self),
    ) {
        let open_line = line_of(brace.span.open());
        let close = brace.span.close();
        if open_line == line_of(close) {
            self.push_piece(name, Role::Item, Some(head), open_line + 1);
            return;
        }
        self.push_piece(name, Role::Open, Some(head), open_line + 1);
        let outer_block = self.inside.replace(name.to_owned());
        let outer_prefix = mem::replace(&mut self.prefix, format!("{owner}::"));
        visit_items(self);
        self.inside = outer_block;
        self.prefix = outer_prefix;
        self.push_piece(name, Role::Close, Some(close), close.end().line);
    }
}

/// The name of an item that holds no other pieces. A macro call takes the name of its macro.
fn ident_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        Item::Macro(item) => item.ident.as_ref().or(last_ident(&item.mac.path)),
        _ => None,
    }
}

fn last_ident(path: &syn::Path) -> Option<&Ident> {
    path.segments.last().map(|segment| &segment.ident)
}

fn type_name(ty: &syn::Type) -> String {
    match ty {
        syn::Type::Path(ty) => last_ident(&ty.path).map_or("_".into(), ToString::to_string),
        syn::Type::Reference(ty) => type_name(&ty.elem),
        _ => "_".into(),
    }
}
