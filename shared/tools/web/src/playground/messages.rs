//! The JSON of the playground's API: a request and a reply for each `POST /api/NAME`.
//!
//! `book/workbench/server.js` sends and reads these. A page is an address within the book.

use std::collections::{BTreeMap, BTreeSet};

use engine::lesson::help::Help;
use engine::lesson::review::Review;
use engine::lesson::summary::Summary;
use engine::project::backups::Kind;
use engine::project::progress::Way;
use serde::{Deserialize, Serialize};

/// `state` asks for the project as it is now.
#[derive(Deserialize)]
pub struct StateRequest {
    /// The version that the page has of each file, by its path.
    #[serde(default)]
    pub known: BTreeMap<String, Option<String>>,
}

/// The reply to `state`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StateReply {
    pub folder: String,
    pub title: String,
    /// The name of the step or the exercise. A game of the learner's own has none.
    pub step: Option<String>,
    /// The step's chapter.
    pub page: Option<String>,
    /// Whether there is a step or an exercise to go on to.
    pub has_next: bool,
    /// An exercise has no game to build or to show.
    pub is_exercise: bool,
    /// Whether `practise` can go back from this exercise to a game.
    pub can_return: bool,
    /// Only a project that has a step to build has one.
    pub way: Option<Way>,
    pub next_replaces_code: bool,
    /// The kind of change that `undo` would take back.
    pub last_change: Option<Kind>,
    /// Whether `undo` would replace code that the learner has written since.
    pub undo_replaces_code: bool,
    /// Every file that the page may edit, by its path.
    pub files: BTreeMap<String, FileState>,
    /// The paths of the files that `restore` can bring back.
    pub deleted: Vec<String>,
}

/// One of the learner's files.
#[derive(Serialize)]
pub struct FileState {
    pub version: String,
    /// This is `null` if the page has that version already.
    pub text: Option<String>,
}

/// `save` writes one file. `keep` puts the text among the backups, and replies with a [`Notice`].
#[derive(Deserialize)]
pub struct SaveRequest {
    /// The project that the page has open, which must be the server's.
    pub folder: String,
    pub path: String,
    pub text: String,
    /// The version that this is a change to. A new file has none.
    pub base: Option<String>,
}

/// The reply to `save`: an object with one of these keys.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum SaveReply {
    /// The file was saved, and has this version now.
    Version(String),
    /// The file had changed meanwhile to this, and nothing was written.
    Clash { version: String, text: String },
}

/// `delete` moves a file to the backups, and `restore` brings it back. They reply with [`Empty`].
#[derive(Deserialize)]
pub struct FileRequest {
    pub folder: String,
    pub path: String,
}

/// `rename` gives a file a path that no other has. Its reply is [`Empty`].
#[derive(Deserialize)]
pub struct RenameRequest {
    pub folder: String,
    pub path: String,
    pub to: String,
}

/// `build` compiles the game for the page.
#[derive(Deserialize)]
pub struct BuildRequest {
    /// The page's number for this run, which is part of the built game's address.
    pub run: u64,
}

/// The reply to `build`.
#[derive(Serialize)]
pub struct BuildReply {
    /// Warnings come with the verdict, which knows the ones that a checkpoint expects.
    pub errors: Vec<Diagnostic>,
    /// On the first error.
    pub advice: Option<Advice>,
}

/// One of the compiler's errors or warnings.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    pub is_error: bool,
    /// Its first line.
    pub summary: String,
    pub text: String,
    pub file: Option<String>,
    pub line: Option<usize>,
}

impl From<engine::diagnostic::Diagnostic> for Diagnostic {
    fn from(diagnostic: engine::diagnostic::Diagnostic) -> Diagnostic {
        let (file, line) = diagnostic.place.clone().unzip();
        Diagnostic {
            is_error: diagnostic.is_error(),
            summary: diagnostic.summary,
            text: diagnostic.text,
            file: file.map(|file| file.replace('\\', "/")),
            line,
        }
    }
}

#[derive(Serialize)]
pub struct Advice {
    pub text: String,
    /// Of the section of the book that explains the error.
    pub address: String,
}

/// `judge` judges the work. `verdict` gives that run's verdict again, for a game that has stopped.
#[derive(Deserialize)]
pub struct JudgeRequest {
    pub run: u64,
    /// What stopped the game in the page, if anything has.
    pub stopped: Option<String>,
}

/// The reply to `judge` and to `verdict`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct JudgeReply {
    #[serde(flatten)]
    pub summary: Summary,
    /// The scene that fails, to play in the page, unless it needs a file of levels.
    pub scene: Option<String>,
    pub hints: Vec<Help>,
    pub review: Option<Review>,
    /// The names of all that the learner has done.
    pub done: BTreeSet<String>,
    pub is_finished: bool,
    /// The numbers of the chapter's checkpoints that are ticked.
    pub ticked: BTreeSet<usize>,
    /// The checkpoint that the learner's word would tick.
    pub confirmable: Option<usize>,
    /// Whether the summary is about what stopped the game in the page.
    pub is_about_stop: bool,
    pub warnings: Vec<Diagnostic>,
}

/// `catch_up` backs up the learner's code, and supplies ours.
#[derive(Deserialize)]
pub struct CatchUpRequest {
    /// The step that the page shows, which must be the project's.
    pub step: Option<String>,
    /// Supply the code as it is at this checkpoint of the chapter.
    pub checkpoint: Option<usize>,
}

/// The reply to `catch_up`, `next`, `undo` and `keep`.
#[derive(Serialize)]
pub struct Notice {
    /// Says where the learner's code has gone. It is empty if none has.
    pub notice: String,
}

/// `next` goes on to the next step or exercise, `reset` begins an exercise again, and `undo` takes
/// back the last change.
#[derive(Deserialize)]
pub struct StepRequest {
    /// The step that the page shows, which must be the project's.
    pub step: Option<String>,
}

/// `confirm` takes the learner's word for a checkpoint, and `see_answer` notes that they have seen
/// our answer to its turn. They reply with [`Empty`].
#[derive(Deserialize)]
pub struct CheckpointRequest {
    pub step: Option<String>,
    pub checkpoint: usize,
}

/// `practise` opens an exercise or, with none, goes back to the game. Its reply is [`Empty`].
#[derive(Deserialize)]
pub struct PractiseRequest {
    pub step: Option<String>,
    pub exercise: Option<String>,
}

/// `way` changes the way through, and no code. Its reply is [`Empty`].
#[derive(Deserialize)]
pub struct WayRequest {
    pub step: Option<String>,
    pub way: Way,
}

/// `{}`
#[derive(Deserialize, Serialize)]
pub struct Empty {}
