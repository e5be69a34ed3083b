//! One running game. A window and a replay both drive it through [`Stage::act`].

use std::rc::Rc;
use std::sync::atomic::Ordering;

use macroquad::math::Vec2;
use scene::{Action, COMMANDS, Event, Fault, MESSAGE, Problem, Setting, Shown, nearest, quote};

use crate::fields::{Described, Fields};
use crate::game::{Game, NoGame, Start};
use crate::input::{Extra, Input};
use crate::save::BEST;
use crate::{Button, Kit, Message, panics};

/// The scene line that picks a layout.
pub(crate) const UPRIGHT: &str = "upright";

/// How to make the game, as often as it is needed.
pub(crate) struct GameFactory {
    pub start: Box<Start>,
    pub size: Vec2,
    pub opening: Option<Message>,
}

/// Whatever a scene can be played on.
pub(crate) trait Stage {
    fn session(&mut self) -> &mut Session;

    /// Only setting a board or a field can fail.
    fn act(&mut self, action: Action) -> Result<(), Problem>;
}

pub(crate) struct Session {
    pub game: Box<dyn Game>,
    pub kit: Kit,
    /// The game's size in its own pixels.
    pub size: Vec2,
    /// Is the game in its upright layout?
    is_upright: bool,
    /// How many ticks have begun.
    pub ticks: u32,
    pub seed: u64,
    factory: Rc<GameFactory>,
    opening: Option<Message>,
    is_before_play: bool,
    /// Once a welcomed player is in play: the lines that bring a scene to the same state.
    pub first_lines: Option<String>,
}

impl Stage for Session {
    fn session(&mut self) -> &mut Session {
        self
    }

    fn act(&mut self, action: Action) -> Result<(), Problem> {
        match action {
            Action::Send(event) => self.send(event),
            Action::Ticks(ticks) => (0..ticks).for_each(|_| self.tick()),
            Action::Seed(seed) => self.restart(seed),
            Action::Welcome => self.welcome(),
            Action::Set(setting) => self.set(&setting)?,
            Action::Saved(name, number) => {
                self.kit.saved.numbers.insert(name, number);
            }
            Action::Show(_) => {}
        }
        Ok(())
    }
}

impl Session {
    /// It has no game until it is given a seed.
    pub fn new(factory: Rc<GameFactory>) -> Session {
        panics::TICK.store(0, Ordering::Relaxed);
        crate::report::note_progress();
        Session {
            game: Box::new(NoGame),
            kit: Kit::from_seed(0),
            size: factory.size,
            is_upright: false,
            ticks: 0,
            seed: 0,
            factory,
            opening: None,
            is_before_play: false,
            first_lines: None,
        }
    }

    /// A new session of the same game, which has not been given a seed.
    pub fn blank(&self) -> Session {
        Session::new(self.factory.clone())
    }

    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.kit.reseed(seed);
        self.opening = None;
        self.game = (self.factory.start)(&mut self.kit);
        self.turn(self.is_upright);
    }

    /// What a player gets, and a scene does not unless it asks: the opening message or menu.
    fn welcome(&mut self) {
        self.opening = self.factory.opening.clone();
        self.game.welcome(&mut self.kit);
        self.is_before_play = true;
        self.begin_play();
    }

    /// What the opening message says under its heading.
    pub fn opening_text(&self) -> Option<&str> {
        self.factory.opening.as_ref().map(Message::body)
    }

    pub fn message(&self) -> Option<Message> {
        match &self.opening {
            Some(opening) => Some(opening.clone()),
            None => self.game.message(),
        }
    }

    /// The game's on-screen buttons. The kit notes whether it has had any.
    pub fn buttons(&self) -> Vec<Button> {
        let buttons = self.game.buttons();
        if !buttons.is_empty() {
            self.kit.note_use(Extra::Buttons);
        }
        buttons
    }

    fn send(&mut self, event: Event) {
        let buttons = match event {
            Event::PointerDown(..) | Event::PointerMove(..) if self.message().is_none() => {
                self.game.buttons()
            }
            _ => Vec::new(),
        };
        self.kit.input.apply(event, &buttons);
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        panics::TICK.store(self.ticks, Ordering::Relaxed);
        crate::report::note_progress();
        match self.message() {
            None => self.game.tick(&mut self.kit),
            Some(message) if message.is_answered(&self.kit.input, self.size) => {
                if self.opening.take().is_none() {
                    self.game.close_message(&mut self.kit);
                }
            }
            Some(_) => {}
        }
        self.kit.end_tick();
        if self.is_before_play {
            self.begin_play();
        }
    }

    /// Would the game change its layout for a window of this shape?
    pub fn would_turn(&mut self, is_upright: bool) -> bool {
        is_upright != self.is_upright && self.turn(self.is_upright)
    }

    /// Changes to the upright layout or the wide one. `false` if the game has only one.
    fn turn(&mut self, is_upright: bool) -> bool {
        let Some(size) = self.game.lay_out(is_upright) else {
            return false;
        };
        self.size = size;
        self.is_upright = is_upright;
        true
    }

    /// Sets the board or a field.
    fn set(&mut self, setting: &Setting) -> Result<(), Problem> {
        let mut fields = Fields::setting(setting);
        if setting.name == UPRIGHT && self.turn(self.is_upright) {
            let mut is_upright = false;
            fields.yes_no(UPRIGHT, &mut is_upright);
            fields.finish_setting()?;
            self.turn(is_upright);
            return Ok(());
        }
        self.game.fields(&mut fields);
        if !fields.finish_setting()? {
            return Err(missing(setting, &self.describe().names));
        }
        // The next game reads its best from the kit, so the kit must have this one too.
        if setting.name == BEST
            && let Ok(best) = setting.value.parse()
        {
            self.kit.saved.numbers.insert(BEST.to_string(), best);
        }
        Ok(())
    }

    pub fn describe(&mut self) -> Described {
        let mut fields = Fields::showing();
        self.game.fields(&mut fields);
        fields.finish_showing()
    }

    /// The board and each field, as `show` prints them, and then the message if there is one.
    pub fn state(&mut self) -> Shown {
        let mut shown = self.describe().shown;
        if let Some(message) = self.message() {
            shown
                .fields
                .push((MESSAGE.into(), message.heading().into()));
        }
        shown
    }

    /// `--record` begins when play does, so that it holds no opening message or menu.
    fn begin_play(&mut self) {
        if self.opening.is_some() {
            return;
        }
        let Some(own_lines) = self.game.recording_start() else {
            return;
        };
        self.is_before_play = false;
        // A replay starts with nothing held, so the game that it repeats must too.
        self.kit.input = Input::default();

        let has_best = self.describe().names.contains(&BEST);
        let mut text = String::new();
        for (name, &number) in &self.kit.saved.numbers {
            if name != BEST || !has_best {
                text += &Action::Saved(name.clone(), number).to_string();
            }
        }
        text += &Action::Seed(self.seed).to_string();
        if has_best {
            text += &format!("{BEST} {}\n", self.kit.best());
        }
        if self.is_upright {
            text += &format!("{UPRIGHT} yes\n");
        }
        text.extend(own_lines.lines().map(|line| format!("{line}\n")));
        self.first_lines.get_or_insert(text);
    }
}

fn missing(setting: &Setting, fields: &[&str]) -> Problem {
    let cause = format!(
        "this step has no field or command {}; the nearest is `{}`. \
         Its fields are: {}. The commands are: {}",
        quote(&setting.name),
        nearest(&setting.name, fields.iter().copied().chain(COMMANDS)),
        if fields.is_empty() {
            "none".to_string()
        } else {
            fields.join(", ")
        },
        COMMANDS.join(", "),
    );
    Fault::MissingField(setting.name.clone()).at(setting.line, cause)
}
