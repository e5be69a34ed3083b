//! The preprocessor: turns a page's directives into HTML, and finds the page's faults.
//!
//! `book/src/reference/changing.md` is the manual of the directives.

mod boards;
mod checkpoints;
mod diffs;
mod edits;
mod figures;
mod html;
pub mod limits;
mod opening;
mod parse;
mod questions;
mod scenes;

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

pub use boards::Look;
use course::checkpoint::chapter::{self, Chapter};
use course::checkpoint::claim;
use course::checkpoint::listing::{DIFF_OPTIONS, Listing, TEMPORARY_OPTIONS};
use course::code::changes::Changes;
use course::game::Game;
use course::names;
use course::repo::Repo;
use course::step::Step;
use parse::{Directive, Node};

type Render = fn(&mut Page, &Directive) -> Result<String>;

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

const fn block(name: &'static str, render: Render) -> Kind {
    Kind {
        name,
        is_block: true,
        options: &[],
        render,
    }
}

const DIRECTIVES: &[Kind] = &[
    line("opening", &[], opening::opening),
    line("picture", &[], opening::picture),
    line("steps", &[], opening::steps),
    line("games", &[], opening::games),
    line("diff", DIFF_OPTIONS, diffs::diff),
    Kind {
        options: TEMPORARY_OPTIONS,
        ..block("temporary", diffs::temporary)
    },
    Kind {
        options: claim::OPTIONS,
        ..block("checkpoint", checkpoints::checkpoint)
    },
    line("rest", &[], diffs::rest),
    line("check", &[], diffs::check),
    line("quote", &["bodies"], diffs::quote),
    line("scene", &[], scenes::scene),
    line("board", &["show"], scenes::board),
    line("shown", &["show"], scenes::shown),
    line("edit", &[], edits::edit),
    line("result", &[], edits::result),
    block("break", edits::break_it),
    block("answer", edits::answer),
    block("note", questions::note),
    block("fold", questions::fold),
    block("question", questions::question),
    block("predict", questions::predict),
    block("frames", figures::frames),
    block("figure", figures::figure),
];

pub struct Fault {
    /// A file and, where there is one, a line.
    pub place: String,
    pub message: String,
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

/// Renders pages, given their paths within `book/src` and their text, on every core.
pub fn render_all<T: Send>(
    pages: &[(String, String)],
    render: impl Fn(&str, &str) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mine = indices.map_while(|index| Some((index, pages.get(index)?)));
        mine.map(|(index, (path, text))| (index, render(path, text)))
            .collect::<Vec<_>>()
    };
    let mut done: Vec<_> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("a page panicked"))
            .collect()
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, page)| page).collect()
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
        changes: HashMap::new(),
        in_figure: false,
        faults: Vec::new(),
        words: 0,
    };
    let (place, mut faults) = (format!("book/src/{path}"), Vec::new());
    match own.map(|step| Chapter::read(repo, step, Some((path, text)))) {
        Some(Ok(chapter)) => {
            // The faults of a whole chapter are reported once, at its end.
            match chapter
                .pages
                .iter()
                .rev()
                .position(|(page, _)| page == path)
            {
                Some(0) => faults = limits::faults(&chapter),
                Some(_) => {}
                None => {
                    let message = "the chapter's pages are not numbered 2, 3 and so on".into();
                    faults.push(Fault { place, message });
                }
            }
            page.chapter = Some(Rc::new(chapter));
        }
        Some(Err(error)) => {
            let message = format!("{error:#}");
            faults.push(Fault { place, message });
        }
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
    /// What is left to show of each other step that the page has spoken of.
    changes: HashMap<String, Changes>,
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
                Node::Mistake(line, message) => (*line, "", Err(anyhow::anyhow!("{message}"))),
            };
            markdown += &match result {
                Ok(html) if indent.is_empty() => format!("\n{html}\n\n"),
                Ok(html) => format!(
                    "\n{indent}{}\n\n",
                    html.replace('\n', &format!("\n{indent}"))
                ),
                Err(error) => {
                    let place = format!("book/src/{}:{line}", self.path);
                    self.fault(Fault {
                        place,
                        message: format!("{error:#}"),
                    })
                }
            };
        }
        markdown
    }

    /// Records a fault, and returns what a draft shows in its place.
    fn fault(&mut self, fault: Fault) -> String {
        let html = format!(
            "\n<p class=\"fault\">{}</p>\n\n",
            html::escape(&fault.to_string())
        );
        self.faults.push(fault);
        html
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
        Some(
            entry
                .listing
                .as_ref()
                .map_err(|why| anyhow::anyhow!("{why}")),
        )
    }

    fn changes(&mut self, step: Step) -> Result<&mut Changes> {
        if !self.changes.contains_key(&step.name()) {
            self.changes
                .insert(step.name(), Changes::of_step(self.repo, step)?);
        }
        Ok(self.changes.get_mut(&step.name()).expect("just inserted"))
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
