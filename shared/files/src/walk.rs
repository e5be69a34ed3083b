//! Lists the files under a folder.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// Files and folders that editors, other tools and operating systems leave behind. A `*` at either
/// end of a pattern stands for any text.
const CLUTTER: &str = "target node_modules .git .idea .vscode .DS_Store ._* __MACOSX Thumbs.db \
    desktop.ini .directory *:Zone.Identifier .nfs* .fuse_hidden* .goutputstream-* .~lock.* \
    .#* #* *~ 4913 *.swp *.swo *.swn *.swx *.kate-swp *.crswap *___jb_tmp___ *___jb_old___ \
    *.tmp *.bak *.orig *.rs.bk *.snap.new *.pending-snap *.course-unfinished";

/// Every file under `dir`, sorted, without clutter or broken links. A missing folder has none.
pub fn files_under(dir: &Path) -> Vec<String> {
    files_except(dir, &[])
}

/// Like [`files_under`], but it leaves out what is directly in `dir` and has one of these names.
pub fn files_except(dir: &Path, except: &[&str]) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_clutter(&name) || except.contains(&name.as_str()) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let inside = files_under(&entry.path());
            files.extend(inside.iter().map(|file| format!("{name}/{file}")));
        } else if entry.path().is_file() {
            files.push(name);
        }
    }
    files.sort();
    files
}

fn is_clutter(name: &str) -> bool {
    static PATTERNS: LazyLock<Vec<&str>> = LazyLock::new(|| CLUTTER.split(' ').collect());
    PATTERNS.iter().any(|pattern| {
        let start = pattern.strip_suffix('*');
        let end = pattern.strip_prefix('*');
        name == *pattern
            || start.is_some_and(|start| name.starts_with(start))
            || end.is_some_and(|end| name.ends_with(end))
    })
}
