//! `scene` and `board`: scenes from the tests, with the boards in their snapshots.

use anyhow::{Context, Result};

use super::Page;
use super::boards::{self, Board};
use super::html::{self, escape};
use super::opening::step_attributes;
use super::parse::Directive;
use course::game::Game;
use course::scene::{self, Scene, Shown};
use course::step::Step;

/// A test scene, and what it prints in one step.
pub struct Played {
    pub step: Step,
    pub game: Game,
    pub scene: Scene,
    pub shows: Vec<Shown>,
    /// Those by which a script knows what it can run.
    attributes: String,
}

impl Played {
    pub(super) fn load(page: &Page, directive: &Directive) -> Result<Played> {
        let step = page.step(directive)?;
        let game = step.game.context("a stage runs no scenes")?;
        let scene = Scene::test(page.repo, game, directive.first("a scene's name")?)?;
        let shows = scene::shows(&scene.snapshot(page.repo, step)?);
        let (attributes, name) = (step_attributes(page, step), escape(&scene.name));
        Ok(Played {
            attributes: format!("{attributes} data-name=\"{name}\""),
            step,
            game,
            scene,
            shows,
        })
    }

    /// The board that the scene sets up, if it does.
    pub fn start(&self) -> Option<Board> {
        let script = &self.scene.script;
        let lines = script.setting_up().map(|line| line.text.as_str());
        Some(Board::whole(self.game, &script.first_board()?).with_fields(lines))
    }

    /// The scene's text beside `panels`, with what a script needs to run it.
    pub fn figure(&self, title: &str, panels: &str) -> String {
        let command = format!(
            "cargo run -p {} -- --scene {}",
            self.step.name(),
            self.scene.path
        );
        let text = escape(&self.scene.body());
        format!(
            "<figure class=\"scene\" {} data-scene=\"{text}\"><figcaption>{}</figcaption><div class=\"panels\">{}{panels}</div>\
             <p class=\"watch\">To watch it: <code>{}</code></p></figure>",
            self.attributes,
            html::inline(title),
            html::panel(
                "The scene",
                &format!("<pre class=\"scene-text\" tabindex=\"0\">{text}</pre>")
            ),
            escape(&command),
        )
    }
}

pub fn scene(page: &mut Page, directive: &Directive) -> Result<String> {
    let played = Played::load(page, directive)?;
    let mut states = states(played.game, &played.shows, "At the end");
    let start = played.start().filter(|start| {
        states
            .first()
            .is_some_and(|first| first.board.as_ref() != Some(start))
    });
    if start.is_some() {
        states.insert(
            0,
            State {
                heading: "At the start".into(),
                board: start,
                fields: Vec::new(),
            },
        );
    }
    Ok(played.figure(played.scene.rule(), &panels(states)))
}

pub fn board(page: &mut Page, directive: &Directive) -> Result<String> {
    let played = Played::load(page, directive)?;
    let whole = |shown: &Shown| Some(Board::whole(played.game, &shown.board()?));
    let board = match directive.option("show").map(str::parse::<usize>) {
        None => played.shows.iter().rev().find_map(whole),
        Some(Ok(0)) => played.start(),
        Some(Ok(number)) => played.shows.get(number - 1).and_then(whole),
        Some(Err(_)) => anyhow::bail!("`show=` takes a number"),
    };
    let mut board = board.with_context(|| format!("`{}` has no such board", played.scene.name))?;
    boards::trim([&mut board]);
    Ok(format!(
        "<div class=\"boards\">{}</div>",
        board.html(page.in_figure)
    ))
}

/// One field of a snapshot, in words. A board of runs can also be a list of its `runs`, or the
/// `ends` of each gap and run in its bottom row.
pub fn shown(page: &mut Page, directive: &Directive) -> Result<String> {
    let played = Played::load(page, directive)?;
    let what = directive
        .words
        .get(1)
        .context("name a field after the scene")?;
    let shown = match directive.option("show").map(str::parse::<usize>) {
        None => played.shows.last(),
        Some(number) => played.shows.get(number?.wrapping_sub(1)),
    };
    let shown = shown.with_context(|| format!("`{}` has no such `show`", played.scene.name))?;
    let rows = shown.board().unwrap_or_default();
    let runs = |(row, text): (usize, &String)| {
        ::scene::board::read_runs(0, text, row as i32, text.len() as i32, 9).unwrap_or_default()
    };
    let items: Vec<String> = match (what.as_str(), rows.last()) {
        ("runs", _) => {
            let runs = rows.iter().enumerate().flat_map(runs);
            runs.map(|run| format!("({}, {}, {})", run.row, run.col, run.length))
                .collect()
        }
        ("ends", Some(bottom)) => {
            let runs = runs((0, bottom));
            let is_inside = |end: &i32| {
                runs.iter()
                    .any(|run| (run.col + 1..run.col + run.length).contains(end))
            };
            let ends = (1..=bottom.len() as i32).filter(|end| !is_inside(end));
            ends.map(|end| end.to_string()).collect()
        }
        (field, _) => shown.get(field).lines().map(str::to_owned).collect(),
    };
    anyhow::ensure!(!items.is_empty(), "`{}` shows no {what}", played.scene.name);
    Ok(format!(
        "<p class=\"shown\">{}</p>",
        escape(&items.join(", "))
    ))
}

/// A game at one moment, under a heading.
pub struct State {
    pub heading: String,
    pub board: Option<Board>,
    pub fields: Vec<String>,
}

/// A state for each `show`. If there is only one, it has this heading.
pub fn states(game: Game, shows: &[Shown], heading: &str) -> Vec<State> {
    let state = |(shown, number): (&Shown, usize)| State {
        heading: if shows.len() == 1 {
            heading.into()
        } else {
            format!("`show` {number}")
        },
        board: shown.board().map(|rows| {
            Board::whole(game, &rows).with_fields(shown.lines().iter().map(String::as_str))
        }),
        fields: shown.lines(),
    };
    shows.iter().zip(1..).map(state).collect()
}

/// States side by side, their boards all cut to the same rows.
pub fn panels(mut states: Vec<State>) -> String {
    boards::trim(states.iter_mut().filter_map(|state| state.board.as_mut()));
    let panel = |state: &State| {
        let mut html = state
            .board
            .as_ref()
            .map(|board| board.html(false))
            .unwrap_or_default();
        if !state.fields.is_empty() {
            html += &format!(
                "<pre class=\"fields\">{}</pre>",
                escape(&state.fields.join("\n"))
            );
        }
        html::panel(&html::inline(&state.heading), &html)
    };
    format!(
        "<div class=\"panels\">{}</div>",
        states.iter().map(panel).collect::<String>()
    )
}
