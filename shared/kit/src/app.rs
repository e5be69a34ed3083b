//! Starting a game: from the command line to a window or a replay.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;

use macroquad::math::{Vec2, vec2};
use scene::protocol::Report;
use scene::{MAX_SCENE_MIB, Reader};

use crate::game::Start;
use crate::options::{self, FileFlag, Options};
use crate::player::Player;
use crate::session::{GameFactory, Session};
use crate::window::{self, Launch};
use crate::{Draw, Kit, Message, Play, Scene, describe, fail, panics, platform, report, save};

/// The seed of a scene that names none.
const SCENE_SEED: u64 = 1;

/// A game's name and size, ready to run.
#[derive(Debug)]
pub struct App {
    title: String,
    size: Vec2,
    opening: Option<Message>,
    own_flags: Vec<FileFlag>,
}

/// A file that was named on the command line.
pub struct File {
    /// As it was typed.
    pub name: String,
    /// All that is in it.
    pub bytes: Vec<u8>,
}

/// Shows the file's name, and not its bytes.
impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("File")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// Prints as `print!` does, but ends the program quietly if nobody is reading any more.
pub fn print(text: &str) {
    platform::print(text);
}

impl App {
    /// A game that draws `width` by `height` of its own pixels, whatever the size of its window.
    /// The title also names its saved data, unless the project has a `GRID_GAMES_ID`.
    pub fn new(title: &str, width: f32, height: f32) -> App {
        App {
            title: title.to_string(),
            size: vec2(width, height),
            opening: None,
            own_flags: Vec::new(),
        }
    }

    /// Shows this message before play begins. Scenes skip it.
    pub fn opening(mut self, text: &str, button: &str) -> App {
        self.opening = Some(Message::new(text, button));
        self
    }

    /// Gives the game one flag of its own, such as `--levels`, and reads the file that it names,
    /// if it was used. A file that cannot be read, or is over the limit, ends the program.
    pub fn file_flag(&mut self, flag: &str, help: &str, max_mebibytes: usize) -> Option<File> {
        self.own_flags.push(FileFlag {
            name: flag.to_string(),
            help: help.to_string(),
            job: None,
        });
        let path = self.options().file?;
        Some(platform::read_file(&path, max_mebibytes).unwrap_or_else(|why| fail(why)))
    }

    /// Gives the program a flag, such as `--solve`, that does `job` with a file in place of play,
    /// and then ends. It goes with no other flag. Call this before [`App::file_flag`].
    pub fn job_flag(&mut self, flag: &str, help: &str, max_mebibytes: usize, job: fn(File)) {
        // A page has no command line, so its download can do without the job's code.
        if cfg!(target_arch = "wasm32") {
            return;
        }
        self.own_flags.push(FileFlag {
            name: flag.to_string(),
            help: help.to_string(),
            job: Some((job, max_mebibytes)),
        });
    }

    /// Does what the command line asks. `start` makes a new game, and may be called many times.
    pub fn run<G: Play + Draw + Scene + 'static>(self, start: impl Fn(&mut Kit) -> G + 'static) {
        self.run_boxed(Box::new(move |kit| Box::new(start(kit))));
    }

    /// Runs a scene with no window and returns what it prints, or what is wrong with it. This is
    /// `--replay` for tests.
    pub fn replay<G: Play + Draw + Scene + 'static>(
        self,
        start: impl Fn(&mut Kit) -> G + 'static,
        scene: &str,
    ) -> Result<String, String> {
        let blank = self.session(Box::new(move |kit| Box::new(start(kit))));
        let mut player = Player::new(Reader::new("scene", scene.as_bytes())?);
        let mut printed = String::new();
        let played = panic::catch_unwind(AssertUnwindSafe(|| {
            player.check(&mut started(&blank, SCENE_SEED))?;
            let show = &mut |shown| printed += &format!("{shown}\n");
            player.play_all(&mut started(&blank, SCENE_SEED), show)
        }));
        match played {
            Ok(Ok(())) => Ok(printed),
            Ok(Err(problem)) => Err(problem.in_scene("scene")),
            Err(panic) => {
                let message = panic.downcast_ref::<&str>();
                match message.and_then(|message| panics::explanation(message)) {
                    Some(why) => Err(why.to_string()),
                    None => panic::resume_unwind(panic),
                }
            }
        }
    }

    fn run_boxed(self, start: Box<Start>) {
        let options = self.options();
        #[cfg(not(target_arch = "wasm32"))]
        let _call = platform::Call::to_kit();
        #[cfg(not(target_arch = "wasm32"))]
        let start = if options.protocol {
            platform::count_calls(start)
        } else {
            start
        };
        let blank = self.session(start);
        if describe::is_requested() {
            let file_flag = self.own_flags.first().map(|flag| flag.name.as_str());
            describe::report_game(&self.title, file_flag, blank);
            return;
        }
        let seed = options.seed.unwrap_or(SCENE_SEED);
        let launch = if let Some(path) = &options.replay {
            let reader = Reader::stream(path).map_or_else(|| read_scene(path), Ok);
            let mut player = checked(reader, &blank);
            let mut session = started(&blank, seed);
            let played = player.play_all(&mut session, &mut report::show);
            played.unwrap_or_else(|problem| report::refuse(player.name(), problem));
            report::send(Report::Ended(session.ticks));
            return;
        } else if let Some(path) = &options.scene {
            // A window reads its scene whole, since the file may change while it plays.
            Launch::Scene(seed, Box::new(checked(read_scene(path), &blank)))
        } else if options.resume.as_deref().is_some_and(platform::has_file) {
            Launch::Resumed(seed, save::name_for(&self.title))
        } else {
            let saved = save::open(&save::name_for(&self.title));
            Launch::Fresh(options.seed.unwrap_or_else(platform::fresh_seed), saved)
        };
        window::open(self.title, options, blank, launch);
    }

    fn session(&self, start: Box<Start>) -> Session {
        let size = self.size;
        let opening = self.opening.clone();
        Session::new(Rc::new(GameFactory {
            start,
            size,
            opening,
        }))
    }

    /// Deals with wrong usage, `--help`, `--version` and jobs, each of which ends the program.
    fn options(&self) -> Options {
        static INSTALL_HOOK: std::sync::Once = std::sync::Once::new();
        INSTALL_HOOK.call_once(panics::install_hook);
        let own = &self.own_flags;
        let program = platform::program_name();
        let options = Options::parse(platform::arguments(), own).unwrap_or_else(|why| {
            platform::exit_with_error(2, &format!("{why} (--help lists the flags)"))
        });
        if options.protocol {
            report::use_protocol();
        }
        if options.help {
            platform::print(&options::help(&self.title, &program, own));
        } else if options.version {
            platform::print(&format!("{program} {}\n", env!("CARGO_PKG_VERSION")));
        } else if let Some((index, path)) = &options.job
            && let Some((job, max_mebibytes)) = own[*index].job
        {
            job(platform::read_file(path, max_mebibytes).unwrap_or_else(|why| fail(why)));
        } else {
            return options;
        }
        std::process::exit(0)
    }
}

fn started(blank: &Session, seed: u64) -> Session {
    let mut session = blank.blank();
    session.restart(seed);
    session
}

/// Ends the program if the scene is at fault.
fn checked(reader: Result<Reader, String>, blank: &Session) -> Player {
    let mut player = Player::new(reader.unwrap_or_else(|why| fail(why)));
    let mut spare = started(blank, SCENE_SEED);
    let described = spare.describe();
    report::send(Report::Game {
        fields: described.shown.names(),
        board: described.board,
    });
    let checked = player.check(&mut spare);
    checked.unwrap_or_else(|problem| report::refuse(player.name(), problem));
    player
}

fn read_scene(path: &Path) -> Result<Reader, String> {
    let file = platform::read_file(path, MAX_SCENE_MIB)?;
    Reader::new(&file.name, &file.bytes)
}
