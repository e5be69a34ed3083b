//! The engine's tests. They use tiny packages and shell scripts as games, so they are quick.

mod building;
mod changing;
mod following;
#[cfg(unix)]
mod judging;
mod practising;
mod ticking;

use crate::folder::Files;

fn files(contents: &[(&str, &str)]) -> Files {
    let files = contents.iter();
    let files = files.map(|(path, text)| (path.to_string(), text.as_bytes().to_vec()));
    files.collect()
}
