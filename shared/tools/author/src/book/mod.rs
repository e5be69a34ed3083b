//! The preprocessor: turns a page's directives into HTML, and finds the page's faults.
//!
//! `book/src/reference/changing.md` is the manual of the directives.

mod boards;
mod challenges;
mod checkpoints;
mod diffs;
mod edits;
mod exercises;
mod figures;
mod html;
pub mod limits;
mod opening;
mod parse;
mod progress;
mod questions;
mod scenes;
mod terms;
mod turns;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use checker::check::Check;

use boards::BoardStyle;
pub use boards::Drawing;
use engine::checkpoint::chapter::{self, Chapter};
use engine::checkpoint::claim;
use engine::checkpoint::listing::{DIFF_OPTIONS, Listing, TEMPORARY_OPTIONS};
use engine::code::changes::Changes;
use engine::game::Game;
use engine::repo::Repo;
use engine::step::Step;
use engine::task::checks;
use engine::{jobs, names};
use parse::{Directive, Node};

type Render = fn(&mut Page, &Directive) -> Result<String>;

/// A kind of directive.
struct Kind {
    name: &'static str,
    /// Whether it runs to an `{{#end}}`.
    is_block: bool,
    /// What it takes as `name=value`, besides `step`.
    options: &'static [&'static str],
    render: Render,
}

const fn line(name: &'static str, options: &'static [&'static str], render: Render) -> Kind {
    Kind {
        name,
        is_block: false,
        options,
        render,
    }
}

const fn block(name: &'static str, options: &'static [&'static str], render: Render) -> Kind {
    Kind {
        is_block: true,
        ..line(name, options, render)
    }
}

const DIRECTIVES: &[Kind] = &[
    line("opening", &[], opening::opening),
    line("picture", &[], opening::picture),
    line("steps", &[], opening::steps),
    line("games", &[], opening::games),
    line("challenges", &[], challenges::challenges),
    line("exercises", &[], exercises::exercises),
    line("progress", &[], progress::progress),
    line("terms", &[], terms::terms),
    line(
        "explains",
        &[engine::exercise::NOTE_OPTION],
        terms::explains,
    ),
    line("diff", DIFF_OPTIONS, diffs::diff),
    block("temporary", TEMPORARY_OPTIONS, diffs::temporary),
    block("turn", DIFF_OPTIONS, turns::turn),
    block("checkpoint", claim::OPTIONS, checkpoints::checkpoint),
    line("rest", &[], diffs::rest),
    line("check", &[], diffs::check),
    line("quote", &["bodies"], diffs::quote),
    line("scene", &[], scenes::scene),
    line("board", &["show"], scenes::board),
    line("shown", &["show"], scenes::shown),
    line("edit", &[], edits::edit),
    line("result", &[], edits::result),
    block("break", &[], edits::break_it),
    block("answer", &[], edits::answer),
    block("note", &[engine::exercise::NOTE_OPTION], questions::note),
    block("fold", &[], questions::fold),
    block("question", &[], questions::question),
    block("predict", &[], questions::predict),
    block("frames", &[], figures::frames),
    block("figure", &[], figures::figure),
];

/// An error in the book, for its author to fix.
pub struct Fault {
    /// A file and, where there is one, a line.
    pub place: String,
    pub message: String,
}

impl Fault {
    fn new(place: String, message: impl Into<String>) -> Fault {
        Fault {
            place,
            message: message.into(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

pub struct Rendered {
    /// Any faults are shown in it, where they are.
    pub markdown: String,
    pub faults: Vec<Fault>,
    /// Of the page's own prose.
    pub words: usize,
}

/// Renders pages, given their paths within `book/src` and their text, in parallel.
pub fn render_all<T: Send>(
    pages: &[(String, String)],
    render: impl Fn(&str, &str) -> T + Sync,
) -> Result<Vec<T>> {
    let mut rendered = BTreeMap::new();
    jobs::each(
        pages,
        |(path, text)| Ok(render(path, text)),
        |index, page| {
            rendered.insert(index, page);
        },
    )?;
    Ok(rendered.into_values().collect())
}

pub fn render(repo: &Repo, path: &str, text: &str) -> Rendered {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let mut steps = Step::all(repo);
    steps.retain(|step| step.chapter().starts_with(&format!("{folder}/")));
    let own = steps
        .iter()
        .copied()
        .find(|&step| chapter::page_number(step, path).is_some());
    let mut page = Page {
        repo,
        path,
        folder,
        game: repo.game(folder).ok(),
        step: own.or(steps.last().copied()),
        chapter: None,
        rules: OnceCell::new(),
        changes: HashMap::new(),
        board_styles: RefCell::default(),
        in_figure: false,
        faults: Vec::new(),
        words: 0,
    };
    let place = format!("book/src/{path}");
    let mut faults = Vec::new();
    match own.map(|step| Chapter::read(repo, step, Some((path, text)))) {
        Some(Ok(chapter)) => {
            let is_this_page = |(page, _): &(String, String)| page == path;
            if chapter.pages.last().is_some_and(is_this_page) {
                // The faults of a whole chapter are reported once, at its end.
                faults = limits::faults(&chapter);
            } else if !chapter.pages.iter().any(is_this_page) {
                let message = "the chapter's pages are not numbered 2, 3 and so on";
                faults.push(Fault::new(place, message));
            }
            page.chapter = Some(Rc::new(chapter));
        }
        Some(Err(error)) => faults.push(Fault::new(place, format!("{error:#}"))),
        None => {}
    }
    let mut markdown = page.render(&parse::parse(text));
    for fault in faults {
        markdown += &page.fault(fault);
    }
    Rendered {
        markdown,
        faults: page.faults,
        words: page.words,
    }
}

/// A page that is being rendered.
struct Page<'a> {
    repo: &'a Repo,
    /// Within `book/src`.
    path: &'a str,
    folder: &'a str,
    game: Option<Game>,
    step: Option<Step>,
    /// The chapter that this page is part of, followed from its first page to its last.
    chapter: Option<Rc<Chapter>>,
    /// That chapter's rules, once they are needed.
    rules: OnceCell<Vec<Check>>,
    /// What is left to show of each other step that the page has spoken of.
    changes: HashMap<String, Changes>,
    /// By the game's name, so that its file is parsed once for the page.
    board_styles: RefCell<HashMap<String, BoardStyle>>,
    /// A board in a figure has a handle on every spot, for the figure's script.
    in_figure: bool,
    faults: Vec<Fault>,
    words: usize,
}

impl Page<'_> {
    fn render(&mut self, nodes: &[Node]) -> String {
        let mut markdown = String::new();
        for node in nodes {
            let (line, indent, result) = match node {
                Node::Prose(text) | Node::Code(text) => {
                    if matches!(node, Node::Prose(_)) {
                        self.words += text.split_whitespace().count();
                    }
                    markdown += text;
                    continue;
                }
                Node::Fence(fence) => (fence.line, "", figures::fence(self, fence)),
                Node::Directive(it) => (it.line, it.indent.as_str(), (it.kind.render)(self, it)),
                Node::Mistake(line, message) => (*line, "", Err(anyhow!("{message}"))),
            };
            markdown += &match result {
                Ok(html) if indent.is_empty() => format!("\n{html}\n\n"),
                Ok(html) => format!("\n{html}").replace('\n', &format!("\n{indent}")) + "\n\n",
                Err(error) => {
                    let place = format!("book/src/{}:{line}", self.path);
                    self.fault(Fault::new(place, format!("{error:#}")))
                }
            };
        }
        markdown
    }

    /// Records a fault, and returns what a draft shows in its place.
    fn fault(&mut self, fault: Fault) -> String {
        let html = html::element("p", "fault", &html::escape(&fault.to_string()));
        self.faults.push(fault);
        format!("\n{html}\n\n")
    }

    /// The step that a directive speaks of.
    fn step(&self, directive: &Directive) -> Result<Step> {
        match directive.option("step") {
            Some(name) => Step::named(self.repo, name),
            None => self
                .step
                .context("this page has no step of its own, so add `step=NAME`"),
        }
    }

    /// What a directive has the reader do to the chapter's program, if it speaks of that.
    fn listing(&self, directive: &Directive) -> Option<Result<&Listing>> {
        let mut entries = self.chapter.as_ref()?.entries.iter();
        let entry = entries.find(|it| it.page == self.path && it.line == directive.line)?;
        Some(entry.listing.as_ref().map_err(|why| anyhow!("{why}")))
    }

    /// The rules of the page's own chapter.
    fn rules(&self) -> Result<&[Check]> {
        if let Some(rules) = self.rules.get() {
            return Ok(rules);
        }
        let chapter = self
            .chapter
            .as_ref()
            .context("this page is not a chapter")?;
        let rules = checks::of_chapter(self.repo, chapter.step)?;
        Ok(self.rules.get_or_init(|| rules))
    }

    fn changes(&mut self, step: Step) -> Result<&mut Changes> {
        if !self.changes.contains_key(&step.name()) {
            self.changes
                .insert(step.name(), Changes::of_step(self.repo, step)?);
        }
        Ok(self.changes.get_mut(&step.name()).expect("just inserted"))
    }

    fn board_style(&self, game: Game) -> BoardStyle {
        let mut styles = self.board_styles.borrow_mut();
        let style = styles.entry(game.name().into()).or_insert_with(|| {
            // `contents::faults` reports a faulty table, once for the whole book.
            let drawing = Rc::new(Drawing::load(self.repo, game).unwrap_or_default());
            BoardStyle { game, drawing }
        });
        style.clone()
    }

    /// The address, from this page, of a file within `book/src`.
    fn link(&self, path: &str) -> String {
        "../".repeat(self.path.matches('/').count()) + path.trim_start_matches("book/src/")
    }
}

fn kind_of(name: &str) -> Result<&'static Kind> {
    let kind = DIRECTIVES.iter().find(|kind| kind.name == name);
    kind.ok_or_else(|| names::unknown("directive", name, DIRECTIVES.iter().map(|kind| kind.name)))
}
