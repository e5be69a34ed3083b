//! Wine on a display of its own, with the programs that `.ci/checks/windows` built.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Mutex, MutexGuard, PoisonError};

use harness::{Display, Step};

const HOW_TO_RUN: &str = "run this with `.ci/run windows`";

/// All of Wine's windows go to one display, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Wine {
    pub display: Display,
    /// False takes the sound device away.
    pub has_sound: bool,
    _turn: MutexGuard<'static, ()>,
}

fn folder(variable: &str) -> PathBuf {
    let value = std::env::var_os(variable);
    value.expect(HOW_TO_RUN).into()
}

pub fn program(name: &str) -> PathBuf {
    folder("WINDOWS_PROGRAMS").join(name).with_extension("exe")
}

/// The last step of each game.
pub fn games() -> Vec<String> {
    let names = std::env::var("WINDOWS_GAMES").expect(HOW_TO_RUN);
    names.split(' ').map(String::from).collect()
}

/// `%APPDATA%\grid_games`.
pub fn saved_data() -> PathBuf {
    let users = fs::read_dir(folder("WINEPREFIX").join("drive_c/users")).unwrap();
    let mut roaming = users.map(|user| user.unwrap().path().join("AppData/Roaming"));
    roaming.find(|it| it.is_dir()).unwrap().join("grid_games")
}

impl Wine {
    pub fn start(test: &str) -> Wine {
        let wine = Wine {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
            display: Display::new(&format!("wine_{test}")),
            has_sound: false,
        };
        let _ = fs::remove_dir_all(saved_data());
        // Otherwise the first game would start Wine's services, and they would hold its pipes open.
        assert!(wine.run("wineserver", "--persistent") && wine.run("wine", "wineboot"));
        wine
    }

    fn run(&self, program: &str, argument: &str) -> bool {
        let mut command = self.display.command(program);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command.arg(argument).status().is_ok_and(|it| it.success())
    }

    pub fn last_step(&self, game: &str) -> Step {
        let package = games().into_iter().find(|it| it.starts_with(game));
        self.step(&package.unwrap())
    }

    /// A script that stands for a Windows program.
    pub fn step(&self, package: &str) -> Step {
        let script = self.display.folder.join(package);
        let alsa = if self.has_sound { "" } else { ";winealsa.drv=" };
        let text = format!(
            "#!/bin/sh\nunset GRID_GAMES_DATA_DIR\n\
             WINEDLLOVERRIDES=\"$WINEDLLOVERRIDES;winepulse.drv={alsa}\" \
             exec wine \"$WINDOWS_PROGRAMS/{package}.exe\" \"$@\"\n"
        );
        fs::write(&script, text).unwrap();
        fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
        Step::new(package, script.to_str().unwrap())
    }
}

impl Drop for Wine {
    /// Ends only what runs in our `WINEPREFIX`.
    fn drop(&mut self) {
        self.run("wineserver", "--kill");
        self.run("wineserver", "--wait");
    }
}
