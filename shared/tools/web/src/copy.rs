//! Makes a copy of any game on the kit that is built with the checkout's kit and profiles.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use engine::build::copy::PackageCopy;
use engine::cargo::Metadata;
use engine::repo::Repo;
use engine::{folder, project};
use toml_edit::DocumentMut;

const KIT: &str = "grid_games_kit";
/// Nothing under these is the game's own source, or a file that it includes.
const LEFT_OUT: [&str; 8] = [
    project::BACKUPS,
    "site",
    "site.zip",
    "program.zip",
    "course",
    "checks",
    "tests",
    ".cargo",
];

const PROFILES: &str = r#"
# For the playground: the game's own code builds quickly, and its libraries start quickly.
[profile.page]
inherits = "dev"
debug = false
strip = true

[profile.page.package."*"]
opt-level = 1
debug-assertions = false
overflow-checks = false

# For a site of its own: as small as can be.
[profile.site]
inherits = "web"
lto = true

# For `pack`.
[profile.program]
inherits = "release"
strip = true
"#;

/// What Cargo's metadata says of a game's package.
pub struct Package {
    pub name: String,
    /// What the game's code calls the kit.
    pub kit: String,
    pub dir: PathBuf,
    workspace: PathBuf,
}

impl Package {
    pub fn of(dir: &Path) -> Result<Package> {
        let dir = folder::full_path(dir)?;
        let metadata = Metadata::of(&dir)?;
        let manifest = dir.join("Cargo.toml");
        let mut packages = metadata.packages.into_iter();
        let package = packages.find(|package| package.manifest_path == manifest);
        let package =
            package.with_context(|| format!("{} has no [package]", manifest.display()))?;
        let kit = package.dependencies.into_iter().find(|it| it.name == KIT);
        let kit = kit.with_context(|| format!("{} does not use the kit", manifest.display()))?;
        Ok(Package {
            name: package.name,
            kit: kit.rename.unwrap_or(kit.name).replace('-', "_"),
            dir,
            workspace: metadata.workspace_root,
        })
    }

    /// A copy of the files as they are now. It uses the checkout's kit, which matches the player.
    pub fn copy(&self, repo: &Repo) -> Result<PackageCopy> {
        let files = folder::read_except(&self.dir, &LEFT_OUT);
        let mut copy = PackageCopy::new(&self.dir, &self.workspace, files)?;
        copy.use_our_libraries(repo)?;
        copy.manifest.remove("test");
        // Only the game is built, whatever else is in `src/bin`.
        copy.files.retain(|path, _| !path.starts_with("src/bin/"));
        copy.manifest.remove("dev-dependencies");

        let mut profiles: DocumentMut = PROFILES.parse()?;
        let root: DocumentMut = repo.read("Cargo.toml")?.parse()?;
        profiles["profile"]["web"] = root["profile"]["web"].clone();
        // Our crates are no members of the copy's workspace, so `*` covers those that it uses.
        if let Some(packages) = profiles["profile"]["web"]["package"].as_table_mut() {
            packages.retain(|name, _| name == "*");
        }
        copy.manifest["profile"] = profiles["profile"].clone();
        Ok(copy)
    }
}
