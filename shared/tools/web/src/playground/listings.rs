//! Answers the buttons on a chapter's listings. Each request brings the text that is in the editor,
//! which may not be saved yet, and no file is touched.

use anyhow::{Context, Result};
use engine::checkpoint::chapter::Chapter;
use engine::code::place::runs::{self, Change, Texts, Toggle};
use engine::code::place::{self, Place};
use engine::repo::Repo;
use engine::step::Step;
use serde::{Deserialize, Serialize};

/// `place` asks where a listing goes.
#[derive(Deserialize)]
pub struct PlaceRequest {
    step: String,
    /// The listing's `data-edit`.
    edit: String,
    text: String,
}

/// The reply to `place`. It counts in UTF-16, as JavaScript does.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum PlaceReply {
    Select {
        start: usize,
        end: usize,
    },
    Insert {
        start: usize,
        end: usize,
        indent: usize,
    },
    Made {
        start: usize,
    },
    NotFound,
}

pub fn place(repo: &Repo, request: PlaceRequest) -> Result<PlaceReply> {
    let chapter = Chapter::read(repo, Step::named(repo, &request.step)?, None)?;
    let mut edits = chapter
        .listings()
        .flat_map(|(_, listing)| listing.all_edits());
    let edit = edits.find(|edit| edit.id() == request.edit).context(
        "The course has changed since this page was made. \
         Start `cargo course learn --browser` again.",
    )?;
    let offset = |byte: usize| request.text[..byte].encode_utf16().count();
    Ok(match place::find(edit, &request.text) {
        Some(Place::Select(range)) => PlaceReply::Select {
            start: offset(range.start),
            end: offset(range.end),
        },
        Some(Place::Insert { room, indent }) => PlaceReply::Insert {
            start: offset(room.start),
            end: offset(room.end),
            indent,
        },
        Some(Place::Made(at)) => PlaceReply::Made { start: offset(at) },
        None => PlaceReply::NotFound,
    })
}

/// `toggle` asks whether a "Break it" change is made, and for the files as they are the other way.
#[derive(Deserialize)]
pub struct ToggleRequest {
    changes: Vec<Change>,
    texts: Texts,
}

pub fn toggle(request: ToggleRequest) -> Result<Option<Toggle>> {
    Ok(runs::toggle(&request.changes, &request.texts))
}
