//! The `scene`, `board` and `shown` directives: test scenes, and the boards in their snapshots.

use anyhow::{Context, Result, ensure};

use super::Page;
use super::boards::{self, Board, BoardStyle};
use super::html::{self, escape};
use super::opening::step_attributes;
use super::parse::Directive;
use engine::scene::{self, Scene, Shown};
use engine::step::Step;

/// A test scene, and what it prints in one step.
pub struct TestScene {
    pub step: Step,
    pub style: BoardStyle,
    pub scene: Scene,
    pub shows: Vec<Shown>,
    /// The HTML attributes that tell the page's script what it can run.
    attributes: String,
}

impl TestScene {
    pub(super) fn load(page: &Page, directive: &Directive) -> Result<TestScene> {
        let step = page.step(directive)?;
        let game = step.game.context("a stage runs no scenes")?;
        let scene = Scene::test(page.repo, game, directive.first("a scene's name")?)?;
        let shows = scene::shows(&scene.snapshot(page.repo, step)?);
        let attributes = step_attributes(page, step);
        let name = escape(&scene.name);
        Ok(TestScene {
            attributes: format!("{attributes} data-name=\"{name}\""),
            step,
            style: page.board_style(game),
            scene,
            shows,
        })
    }

    /// The board that the scene sets up, if it does.
    pub fn start(&self) -> Option<Board> {
        let script = &self.scene.script;
        let lines = script.setting_up().map(|line| line.text.as_str());
        Some(Board::whole(&self.style, &script.first_board()?).with_fields(lines))
    }

    /// The scene's text beside `panels`, with what a script needs to run it.
    pub fn figure(&self, title: &str, panels: &str) -> String {
        let step = self.step.name();
        let command = format!("cargo run -p {step} -- --scene {}", self.scene.path);
        let text = escape(&self.scene.body());
        let listing = format!("<pre class=\"scene-text\" tabindex=\"0\">{text}</pre>");
        format!(
            "<figure class=\"scene\" {} data-scene=\"{text}\"><figcaption>{}</figcaption>\
             <div class=\"panels\">{}{panels}</div>\
             <p class=\"watch\"><span data-workbench>To watch it: <code>{}</code></span></p>\
             </figure>",
            self.attributes,
            html::inline(title),
            html::panel("The scene", &listing),
            escape(&command),
        )
    }

    /// The board that one `show` printed, if it printed one.
    fn board(&self, shown: &Shown) -> Option<Board> {
        Some(Board::whole(&self.style, &shown.board()?))
    }

    /// The last board that these `show`s printed.
    pub fn last_board(&self, shows: &[Shown]) -> Option<Board> {
        shows.iter().rev().find_map(|shown| self.board(shown))
    }
}

pub fn scene(page: &mut Page, directive: &Directive) -> Result<String> {
    let test = TestScene::load(page, directive)?;
    let mut states = states(&test.style, &test.shows, "At the end");
    if let Some(start) = test.start()
        && let Some(first) = states.first()
        && first.board.as_ref() != Some(&start)
    {
        states.insert(0, State::at_start(start));
    }
    Ok(test.figure(test.scene.rule(), &panels(states)))
}

pub fn board(page: &mut Page, directive: &Directive) -> Result<String> {
    let test = TestScene::load(page, directive)?;
    let board = match show_number(directive)? {
        None => test.last_board(&test.shows),
        Some(0) => test.start(),
        Some(number) => test.shows.get(number - 1).and_then(|it| test.board(it)),
    };
    let mut board = board.with_context(|| format!("`{}` has no such board", test.scene.name))?;
    boards::trim([&mut board]);
    Ok(html::element("div", "boards", &board.html(page.in_figure)))
}

/// The value of a directive's `show=`.
fn show_number(directive: &Directive) -> Result<Option<usize>> {
    let number = directive.option("show").map(str::parse).transpose();
    number.ok().context("`show=` takes a number")
}

/// One field of a snapshot, in words. A board of runs can also be a list of its `runs`, or the
/// `ends` of each gap and run in its bottom row.
pub fn shown(page: &mut Page, directive: &Directive) -> Result<String> {
    let test = TestScene::load(page, directive)?;
    let what = directive.words.get(1);
    let what = what.context("name a field after the scene")?;
    let shown = match show_number(directive)? {
        None => test.shows.last(),
        Some(number) => test.shows.get(number.wrapping_sub(1)),
    };
    let shown = shown.with_context(|| format!("`{}` has no such `show`", test.scene.name))?;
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
    ensure!(!items.is_empty(), "`{}` shows no {what}", test.scene.name);
    Ok(html::element("p", "shown", &escape(&items.join(", "))))
}

/// A game at one moment, under a heading.
pub struct State {
    pub heading: String,
    pub board: Option<Board>,
    pub fields: Vec<String>,
}

impl State {
    pub fn at_start(board: Board) -> State {
        State {
            heading: "At the start".into(),
            board: Some(board),
            fields: Vec::new(),
        }
    }
}

/// A state for each `show`. If there is only one, it has this heading.
pub fn states(style: &BoardStyle, shows: &[Shown], heading: &str) -> Vec<State> {
    let state = |(shown, number): (&Shown, usize)| State {
        heading: match shows.len() {
            1 => heading.into(),
            _ => format!("`show` {number}"),
        },
        board: shown.board().map(|rows| {
            Board::whole(style, &rows).with_fields(shown.lines().iter().map(String::as_str))
        }),
        fields: shown.lines(),
    };
    shows.iter().zip(1..).map(state).collect()
}

/// States side by side, their boards all cut to the same rows.
pub fn panels(mut states: Vec<State>) -> String {
    boards::trim(states.iter_mut().filter_map(|state| state.board.as_mut()));
    let panel = |state: &State| {
        let board = state.board.as_ref();
        let mut html = board.map(|it| it.html(false)).unwrap_or_default();
        if !state.fields.is_empty() {
            html += &html::element("pre", "fields", &escape(&state.fields.join("\n")));
        }
        html::panel(&html::inline(&state.heading), &html)
    };
    let panels: String = states.iter().map(panel).collect();
    html::element("div", "panels", &panels)
}
