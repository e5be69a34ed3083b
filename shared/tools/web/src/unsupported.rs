//! Finds calls in a game that compile for a browser, and then fail there.

use anyhow::{Result, ensure};
use checker::report::wrap;
use engine::folder::Files;
use wasmparser::{Parser, Payload};

struct Call {
    /// What the standard library says in place of doing it. The linker keeps this text only in a
    /// program that can reach the call. The clock has none, because miniquad always links it.
    message: Option<&'static str>,
    /// How the call is written.
    code: &'static [&'static str],
    advice: &'static str,
    /// Otherwise it returns an error, which the game may deal with.
    panics: bool,
}

const CALLS: [Call; 4] = [
    Call {
        message: None,
        code: &[
            "Instant::now",
            "SystemTime::now",
            "UNIX_EPOCH",
            "Instant as ",
        ],
        advice: "A browser gives Rust no clock, so `Instant::now` and `SystemTime::now` panic \
            there. Add 1 to a field in `tick`, which runs 60 times a second, and use \
            `kit::ticks(seconds)` to compare. For chance, use `kit.dice`",
        panics: true,
    },
    Call {
        message: Some("can't sleep"),
        code: &["sleep("],
        advice: "A game in a browser cannot wait, so `thread::sleep` panics there. Store \
            `kit::ticks(seconds)` in a field, and count it down in `tick`",
        panics: true,
    },
    Call {
        message: Some("failed to spawn thread"),
        code: &["spawn("],
        advice: "A game in a browser has one thread, so `spawn` panics there. Do a little of the \
            work in each `tick`",
        panics: true,
    },
    Call {
        message: Some("operation not supported on this platform"),
        code: &["fs::read", "fs::write", "File::open", "File::create"],
        advice: "A game in a browser has no files, so reading or writing one gives an error there. \
            Use `include_str!` to read a file, and `kit.save_highest` to keep a number",
        panics: false,
    },
];
const NOT_FOR_A_BROWSER: [&str; 5] = [
    "#[test]",
    "#[cfg(test)]",
    "#[cfg(not(target_",
    "#[cfg(unix)]",
    "#[cfg(windows)]",
];
/// The page supplies the functions of these modules.
const MODULES: [&str; 2] = ["env", "page"];

/// Fails if the game's own code would panic in a browser. Otherwise it returns any warnings.
pub fn check(wasm: &[u8], code: &Files) -> Result<Vec<String>> {
    check_imports(wasm)?;
    let text = String::from_utf8_lossy(wasm);
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    for call in CALLS {
        let places = places(&call, code);
        if places.is_empty() || call.message.is_some_and(|message| !text.contains(message)) {
            continue;
        }
        let finding = format!("{places}\n{}", wrap(&format!("{}.", call.advice)));
        if call.panics {
            errors.push(finding);
        } else {
            warnings.push(format!(
                "warning: this will not work in a browser.\n\n{finding}"
            ));
        }
    }
    ensure!(
        errors.is_empty(),
        "this game would panic in a browser, so it is not published.\n\n{}",
        errors.join("\n").trim_end()
    );
    Ok(warnings)
}

/// The lines of the game that make a call, each with its file and its number.
fn places(call: &Call, code: &Files) -> String {
    let mut places = String::new();
    for (path, bytes) in code {
        if !path.ends_with(".rs") || path == "build.rs" {
            continue;
        }
        for (line, number) in browser_lines(&String::from_utf8_lossy(bytes)) {
            if call.code.iter().any(|code| line.contains(code)) {
                places += &format!("    {path}:{number}: {line}\n");
            }
        }
    }
    places
}

/// Numbered lines of code, without comments, tests, or what a `cfg` attribute keeps for a desktop.
fn browser_lines(source: &str) -> Vec<(&str, usize)> {
    let mut lines = Vec::new();
    // While an item or a statement is being left out: how many of its brackets are open.
    let mut open = None;
    for (line, number) in source.lines().zip(1..) {
        let line = line.split("//").next().unwrap_or_default().trim();
        if open.is_none() && NOT_FOR_A_BROWSER.iter().any(|it| line.starts_with(it)) {
            open = Some(0);
        }
        let Some(count) = &mut open else {
            lines.push((line, number));
            continue;
        };
        *count += line.matches(['{', '(']).count() as isize;
        *count -= line.matches(['}', ')']).count() as isize;
        if *count <= 0 && line.ends_with([';', '}', ',']) {
            open = None;
        }
    }
    lines
}

fn check_imports(wasm: &[u8]) -> Result<()> {
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::ImportSection(imports) = payload? else {
            continue;
        };
        for import in imports {
            let module = import?.module;
            ensure!(
                MODULES.contains(&module),
                "one of this game's libraries needs JavaScript of its own ({module}), which the \
                 page does not have. `cargo tree --target wasm32-unknown-unknown --invert \
                 wasm-bindgen` names the library. For chance use `kit.dice`, and for time count \
                 ticks"
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module that has only a custom section, in which to put a message.
    fn check_main(main: &str, message: &str) -> Result<Vec<String>> {
        let header = [
            0,
            b'a',
            b's',
            b'm',
            1,
            0,
            0,
            0,
            0,
            message.len() as u8 + 1,
            0,
        ];
        let wasm = [&header, message.as_bytes()].concat();
        check(&wasm, &Files::from([("src/main.rs".into(), main.into())]))
    }

    #[test]
    fn a_clock_is_found_unless_it_is_in_a_comment_a_test_or_code_for_a_desktop() {
        let harmless = "// Instant::now()\n#[cfg(not(target_arch = \"wasm32\"))]\n\
            let start = Instant::now();\n#[cfg(test)]\nmod tests {\nfn a() {}\n\
            fn b() { Instant::now(); }\n}\n";
        assert!(check_main(harmless, "").unwrap().is_empty());
        let error = check_main(&format!("{harmless}SystemTime::now();"), "").unwrap_err();
        assert!(error.to_string().contains("main.rs:9: SystemTime::now();"));
    }

    #[test]
    fn other_calls_count_only_if_they_are_linked_and_files_only_warn() {
        let main = "self.spawn(enemy);\nfs::read(name);";
        assert!(check_main(main, "").unwrap().is_empty());
        assert!(check_main(main, "failed to spawn thread").is_err());
        let warnings = check_main(main, "operation not supported on this platform").unwrap();
        assert!(warnings[0].contains("main.rs:2"));
    }

    #[test]
    fn a_library_that_needs_its_own_javascript_is_refused() {
        // One import: the function `b` of the module `a`.
        let wasm = b"\0asm\x01\0\0\0\x02\x07\x01\x01a\x01b\0\0";
        let error = check(wasm, &Files::new()).unwrap_err();
        assert!(error.to_string().contains("JavaScript of its own (a)"));
    }
}
