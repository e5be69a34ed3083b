//! The thread that sends the protocol's heartbeat, and the count of calls that it reports.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Duration;

use macroquad::math::Vec2;
use scene::protocol::Heartbeat;

use crate::game::{Game, NoGame, Start};
use crate::{Button, Draw, Fields, Kit, Message, Play, Scene};

/// How long a window has to close by itself, once nobody is listening.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

/// The code that the main thread is running.
#[derive(Clone, Copy)]
enum Place {
    Kit,
    Main,
    New,
    Drop,
    Tick,
    Message,
    CloseMessage,
    Buttons,
    Welcome,
    LayOut,
    Draw,
    Fields,
    RecordingStart,
}

/// In the order of the enum.
const PLACE_NAMES: [Option<&str>; 13] = [
    None,
    Some("main"),
    Some("new"),
    Some("drop"),
    Some("tick"),
    Some("message"),
    Some("close_message"),
    Some("buttons"),
    Some("welcome"),
    Some("lay_out"),
    Some("draw"),
    Some("fields"),
    Some("recording_start"),
];

static PLACE: AtomicU8 = AtomicU8::new(Place::Main as u8);
static CALLS: AtomicU64 = AtomicU64::new(0);
/// A long report takes several writes, and no heartbeat may come between them.
static WRITING: Mutex<()> = Mutex::new(());

/// Prints a report's whole record.
pub(crate) fn print_record(record: &str) {
    let _writing = WRITING.lock();
    super::print(record);
}

/// From now on, sends heartbeats. Once nobody reads them, it ends the program.
pub(crate) fn start_heartbeat() {
    static START: Once = Once::new();
    START.call_once(|| {
        if let Ok(out) = copy_of_stdout() {
            // On a computer with no thread to spare, the game can still be played.
            let _ = thread::Builder::new().spawn(|| beat(out));
        }
    });
}

/// The copy is never silenced, and does not wait for the lock that `println!` takes.
fn copy_of_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}

fn beat(mut out: File) {
    loop {
        thread::sleep(Heartbeat::INTERVAL);
        let _writing = WRITING.lock();
        let heartbeat = Heartbeat {
            calls: CALLS.load(Relaxed),
            inside: PLACE_NAMES[usize::from(PLACE.load(Relaxed))].map(String::from),
        };
        if out.write_all(heartbeat.to_line().as_bytes()).is_err() {
            break;
        }
    }
    thread::sleep(EXIT_TIMEOUT);
    std::process::exit(0)
}

/// The main thread is in some place until this is dropped, which a panic does too.
pub(crate) struct Call {
    caller: u8,
}

impl Call {
    fn to(place: Place) -> Call {
        CALLS.fetch_add(1, Relaxed);
        Call {
            caller: PLACE.swap(place as u8, Relaxed),
        }
    }

    /// `main` has handed over to the kit.
    pub fn to_kit() -> Call {
        Call::to(Place::Kit)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        PLACE.store(self.caller, Relaxed);
    }
}

/// Makes the same games as `start`, with each call into them counted.
pub(crate) fn count_calls(start: Box<Start>) -> Box<Start> {
    Box::new(move |kit| {
        let _call = Call::to(Place::New);
        Box::new(Counted(start(kit)))
    })
}

struct Counted(Box<dyn Game>);

#[warn(clippy::missing_trait_methods)]
impl Play for Counted {
    fn tick(&mut self, kit: &mut Kit) {
        let _call = Call::to(Place::Tick);
        self.0.tick(kit)
    }

    fn message(&self) -> Option<Message> {
        let _call = Call::to(Place::Message);
        self.0.message()
    }

    fn close_message(&mut self, kit: &mut Kit) {
        let _call = Call::to(Place::CloseMessage);
        self.0.close_message(kit)
    }

    fn buttons(&self) -> Vec<Button> {
        let _call = Call::to(Place::Buttons);
        self.0.buttons()
    }

    fn welcome(&mut self, kit: &mut Kit) {
        let _call = Call::to(Place::Welcome);
        self.0.welcome(kit)
    }

    fn lay_out(&mut self, is_upright: bool) -> Option<Vec2> {
        let _call = Call::to(Place::LayOut);
        self.0.lay_out(is_upright)
    }
}

impl Draw for Counted {
    fn draw(&self) {
        let _call = Call::to(Place::Draw);
        self.0.draw()
    }
}

#[warn(clippy::missing_trait_methods)]
impl Scene for Counted {
    fn fields(&mut self, scene: &mut Fields) {
        let _call = Call::to(Place::Fields);
        self.0.fields(scene)
    }

    fn recording_start(&self) -> Option<String> {
        let _call = Call::to(Place::RecordingStart);
        self.0.recording_start()
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let _call = Call::to(Place::Drop);
        self.0 = Box::new(NoGame);
    }
}
