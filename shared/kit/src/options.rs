//! Parses the command-line flags that every game has, and writes `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;
use macroquad::math::{Vec2, vec2};
use scene::{nearest, protocol};

use crate::File;

/// The keys that every window has, as F1 and `--help` list them.
pub(crate) const WINDOW_KEYS: [(&str, &str); 10] = [
    ("F1", "list these keys"),
    ("F2", "sound off and on"),
    ("F3", "shake and flashes off and on"),
    ("F4", "the state as text"),
    ("F6", "slow motion"),
    ("F7", "pause"),
    ("F8", "one tick"),
    (",", "one tick back; hold to rewind"),
    (".", "one tick ahead; hold to repeat"),
    ("/", "pause, or continue from here"),
];

const FLAGS: [(&str, &str); 12] = [
    ("--seed N", "use this seed for the random numbers"),
    (
        "--scene FILE",
        "play a scene in the window, then let you play",
    ),
    (
        "--skip",
        "with --scene: run it at full speed, and begin at its end",
    ),
    (
        "--replay FILE",
        "run a scene with no window and print the state (- is standard input)",
    ),
    (
        "--record FILE",
        "play, and write a scene that replays to the same state",
    ),
    (
        "--screenshot FILE.png",
        "with --scene: save the picture at the scene's end, and quit",
    ),
    ("--size WIDTHxHEIGHT", "open the window at this size"),
    ("--mute", "start with the sound off"),
    ("--calm", "start with shake and flashes off"),
    (
        "--timings",
        "print each frame's work (ticks and drawing) in microseconds",
    ),
    ("--help", "print this"),
    ("--version", "print the version"),
];

/// A flag of one game's own, which names a file.
#[derive(Clone, Debug)]
pub(crate) struct FileFlag {
    pub name: String,
    pub help: String,
    /// What is done with the file in place of play, and the most mebibytes that it may hold.
    pub job: Option<(fn(File), usize)>,
}

#[derive(Default, Debug)]
pub(crate) struct Options {
    pub seed: Option<u64>,
    pub scene: Option<PathBuf>,
    pub skip: bool,
    pub resume: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub size: Option<Vec2>,
    pub mute: bool,
    pub calm: bool,
    pub timings: bool,
    pub protocol: bool,
    pub help: bool,
    pub version: bool,
    /// What the game's own flag named.
    pub file: Option<PathBuf>,
    /// The job that was asked for, as its place among the game's own flags, and its file.
    pub job: Option<(usize, PathBuf)>,
}

impl Options {
    pub fn parse(arguments: Vec<OsString>, own: &[FileFlag]) -> Result<Options, lexopt::Error> {
        let mut options = Options::default();
        let mut parser = lexopt::Parser::from_args(arguments);
        let find = |name: &str| {
            own.iter()
                .position(|flag| flag.name.trim_start_matches('-') == name)
        };
        let mut count = 0;
        while let Some(argument) = parser.next()? {
            count += 1;
            match argument {
                Long("seed") => options.seed = Some(seed(&parser.value()?.string()?)?),
                Long("scene") => options.scene = Some(parser.value()?.into()),
                Long("skip") => options.skip = true,
                Long("resume") => options.resume = Some(parser.value()?.into()),
                Long("replay") => options.replay = Some(parser.value()?.into()),
                Long("record") => options.record = Some(parser.value()?.into()),
                Long("screenshot") => options.screenshot = Some(parser.value()?.into()),
                Long("size") => options.size = Some(size(&parser.value()?.string()?)?),
                Long("mute") => options.mute = true,
                Long("calm") => options.calm = true,
                Long("timings") => options.timings = true,
                Long("protocol") => {
                    check_protocol_version(&parser.value()?.string()?)?;
                    options.protocol = true;
                }
                Long("help") | Short('h') => options.help = true,
                Long("version") | Short('V') => options.version = true,
                Long(name) if let Some(index) = find(name) => match own[index].job {
                    Some(_) => options.job = Some((index, parser.value()?.into())),
                    None => options.file = Some(parser.value()?.into()),
                },
                Long(name) => {
                    let flags = flags(own);
                    let known = flags.iter().filter_map(|flag| flag.0.split(' ').next());
                    let near = nearest(&format!("--{name}"), known);
                    return Err(
                        format!("there is no flag `--{name}`; the nearest is `{near}`").into(),
                    );
                }
                _ => return Err(argument.unexpected()),
            }
        }
        if let Some((index, _)) = options.job
            && count > 1
            && !options.help
        {
            let name = &own[index].name;
            return Err(format!("{name} plays no game, so it takes no other flag").into());
        }
        options.check()?;
        Ok(options)
    }

    fn check(&self) -> Result<(), lexopt::Error> {
        let windowed = self.scene.is_some() || self.record.is_some() || self.screenshot.is_some();
        if self.replay.is_some() && windowed {
            Err(
                "--replay opens no window, so it cannot go with --scene, --record or --screenshot"
                    .into(),
            )
        } else if self.resume.is_some() && (self.replay.is_some() || self.screenshot.is_some()) {
            Err("--resume is for play, so it cannot go with --replay or --screenshot".into())
        } else if self.skip && self.scene.is_none() {
            Err("--skip needs --scene FILE, to say what to skip".into())
        } else if self.screenshot.is_some() && self.scene.is_none() {
            Err("--screenshot needs --scene FILE, to say what to show".into())
        } else {
            Ok(())
        }
    }
}

pub(crate) fn help(title: &str, program: &str, own: &[FileFlag]) -> String {
    let mut text = format!("{title}\n\nUsage: {program} [FLAGS]\n\n");
    for (flag, help) in flags(own) {
        text += &format!("  {flag:<23}{help}\n");
    }
    text += "\nIn the window:\n";
    for (key, help) in WINDOW_KEYS {
        text += &format!("  {key:<8}{help}\n");
    }
    text + "  Ctrl+Q  quit\n"
}

fn flags(own: &[FileFlag]) -> Vec<(String, &str)> {
    own.iter()
        .map(|flag| (format!("{} FILE", flag.name), flag.help.as_str()))
        .chain(FLAGS.map(|(flag, help)| (flag.to_string(), help)))
        .collect()
}

fn check_protocol_version(version: &str) -> Result<(), String> {
    let ours = protocol::VERSION;
    if version == ours.to_string() {
        return Ok(());
    }
    Err(format!(
        "this game has version {ours} of the protocol, not `{version}`"
    ))
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| {
        format!(
            "--seed takes a whole number from 0 to {}, not `{text}`",
            u64::MAX
        )
    })
}

fn size(text: &str) -> Result<Vec2, String> {
    let side = |text: &str| text.parse::<u16>().ok().filter(|n| (50..=8000).contains(n));
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(w, h)| side(w).zip(side(h)));
    sides
        .map(|(width, height)| vec2(width.into(), height.into()))
        .ok_or(format!(
            "--size takes two numbers from 50 to 8000, such as 800x600, not `{text}`"
        ))
}
