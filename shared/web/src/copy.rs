//! Any game on the kit, as a package that stands in no workspace. Its owner's files are never
//! changed, and the copy has the profiles that a browser needs, whatever their manifest says.

use std::path::Path;

use anyhow::{Context, Result};
use course::repo::{self, Repo};
use course::step::{self, Files};
use course::{assignment::project, cargo};
use serde_json::Value;
use toml_edit::{Array, DocumentMut, InlineTable, value};

const KIT: &str = "grid_games_kit";
/// Nothing under these is the game's own source, or a file that it includes.
const LEFT_OUT: [&str; 6] = [
    project::BACKUPS,
    "site",
    "course",
    "checks",
    "tests",
    ".cargo",
];

const PROFILE: &str = r#"
[workspace]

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
"#;

pub struct Package {
    pub manifest: DocumentMut,
    /// What the game's code calls the kit.
    pub kit: String,
    lock: Option<Vec<u8>>,
}

impl Package {
    /// The package in a folder, as Cargo's metadata describes it. Its libraries stay where they are.
    pub fn of(repo: &Repo, dir: &Path) -> Result<Package> {
        let metadata = cargo::metadata(dir)?;
        let theirs = repo::full_path(&dir.join("Cargo.toml"))?;
        let is_it = |package: &&Value| {
            package["manifest_path"].as_str().is_some_and(|path| {
                repo::full_path(Path::new(path)).is_ok_and(|path| path == theirs)
            })
        };
        let package = list(&metadata["packages"])
            .find(is_it)
            .with_context(|| format!("{} has no [package]", theirs.display()))?;

        let mut manifest: DocumentMut = format!("[package]\n[dependencies]\n{PROFILE}").parse()?;
        let root: DocumentMut = repo.read("Cargo.toml")?.parse()?;
        manifest["profile"]["web"] = root["profile"]["web"].clone();
        // Our crates are no members of the copy's workspace, so `*` covers those that it uses.
        if let Some(packages) = manifest["profile"]["web"]["package"].as_table_mut() {
            packages.retain(|name, _| name == "*");
        }
        for key in ["name", "version", "edition"] {
            manifest["package"][key] = value(package[key].as_str().unwrap_or_default());
        }
        let mut kit = None;
        for dependency in list(&package["dependencies"]).filter(|it| it["kind"].is_null()) {
            let name = dependency["rename"]
                .as_str()
                .or(dependency["name"].as_str())
                .unwrap_or_default();
            let entry = value(entry(dependency));
            match dependency["target"].as_str() {
                Some(target) => manifest["target"][target]["dependencies"][name] = entry,
                None => manifest["dependencies"][name] = entry,
            }
            kit = kit.or((dependency["name"] == KIT).then(|| name.replace('-', "_")));
        }
        let workspace = Path::new(metadata["workspace_root"].as_str().unwrap_or_default());
        Ok(Package {
            manifest,
            kit: kit.with_context(|| format!("{} does not use the kit", theirs.display()))?,
            lock: std::fs::read(workspace.join("Cargo.lock")).ok(),
        })
    }

    /// The copy's files, from what is in the folder now.
    pub fn files(&self, dir: &Path) -> Result<Files> {
        let mut files = Files::new();
        for path in repo::files_under(dir) {
            if !LEFT_OUT
                .iter()
                .any(|folder| Path::new(&path).starts_with(folder))
                && let Ok(bytes) = std::fs::read(dir.join(&path))
            {
                step::add_file(&mut files, &path, bytes);
            }
        }
        files.insert("Cargo.toml".into(), self.manifest.to_string().into());
        files.extend(self.lock.clone().map(|lock| ("Cargo.lock".into(), lock)));
        Ok(files)
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn entry(dependency: &Value) -> InlineTable {
    let mut entry = InlineTable::new();
    for (ours, theirs) in [("package", "name"), ("version", "req"), ("path", "path")] {
        entry.extend(dependency[theirs].as_str().map(|text| (ours, text)));
    }
    if let Some(source) = dependency["source"]
        .as_str()
        .and_then(|it| it.strip_prefix("git+"))
    {
        let (address, choice) = source.split_once('?').unwrap_or((source, ""));
        entry.extend([("git", address)].into_iter().chain(choice.split_once('=')));
    }
    entry.insert(
        "default-features",
        (dependency["uses_default_features"] == true).into(),
    );
    entry.insert(
        "features",
        Array::from_iter(list(&dependency["features"]).filter_map(Value::as_str)).into(),
    );
    entry
}
