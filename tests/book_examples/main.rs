//! The examples in "Rust from Python" do what their pages say. `page.rs` says how they are marked.

mod page;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use page::{Example, Fate, Language};

#[test]
#[ignore = "a newer Rust may word its errors differently, which must not fail a learner's tests"]
fn rust_examples_do_what_the_page_says() {
    check_pages(Language::Rust);
}

#[test]
#[ignore = "needs python3"]
fn python_examples_do_what_the_page_says() {
    check_pages(Language::Python);
}

#[test]
#[ignore = "it tests the two above"]
fn a_false_claim_is_caught() {
    let prints = "fn main() { println!(\"1\"); }";
    let mistyped = "fn main() { let _: u32 = 0.5; }";
    let panics = "fn main() { panic!(\"1\"); }";
    for (mark, code, says, complaint) in [
        ("rust", prints, "2", "it prints"),
        ("rust", mistyped, "1", "does not compile"),
        ("rust", panics, "1", "it stops"),
        ("rust,should_panic", prints, "1", "runs to its end"),
        ("rust,should_panic", panics, "other words", "does not say"),
        ("rust,compile_fail,E0308", prints, "1", "it compiles"),
        ("rust,compile_fail,E0382", mistyped, "1", "only E0382"),
        ("rust,compile_fail,E0308", mistyped, "moved", "does not say"),
    ] {
        let page = format!("```{mark}\n{code}\n```\n```text,from-rust\n{says}\n```");
        let why = check(&page::examples(&page).unwrap()[0]).expect_err(&page);
        assert!(why.contains(complaint), "{page}\n{why}");
    }
}

fn check_pages(language: Language) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../book/src/rust");
    let mut faults = Vec::new();
    let mut checked = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("book/src/rust/{}", path.file_name().unwrap().display());
        let text = fs::read_to_string(&path).unwrap_or_else(|why| panic!("{name}: {why}"));
        let examples = page::examples(&text).unwrap_or_else(|why| panic!("{name}, {why}"));
        for example in examples.iter().filter(|it| it.language == language) {
            checked += 1;
            if let Err(why) = check(example) {
                faults.push(format!("{name}, line {}: {why}", example.line));
            }
        }
    }
    assert!(checked > 0, "no page has a {language:?} example");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn check(example: &Example) -> Result<(), String> {
    let says = example.says.as_deref().unwrap_or_default();
    let complains = |complaint: &str| {
        if !complaint.contains(says.trim_end()) {
            return Err(format!("it does not say\n{says}but\n{complaint}"));
        }
        Ok(())
    };
    let folder = tempfile::tempdir().unwrap();
    let compile = |code| compile(code, folder.path());
    let mut command = match (example.language, &example.fate) {
        (Language::Python, _) => {
            let mut python = Command::new("python3");
            python.args(["-I", "-c", &example.code]);
            python
        }
        (Language::Rust, Fate::Refused(code)) => {
            let errors = compile(&example.code).err().ok_or("it compiles")?;
            let mut headings = errors
                .lines()
                .filter(|line| line.starts_with("error") && !line.starts_with("error: aborting"))
                .peekable();
            let expected = format!("error[{code}]");
            if headings.peek().is_none() || !headings.all(|line| line.starts_with(&expected)) {
                return Err(format!("expected only {code}, but got\n{errors}"));
            }
            return complains(&errors);
        }
        (Language::Rust, _) => Command::new(
            compile(&example.code).map_err(|errors| format!("it does not compile:\n{errors}"))?,
        ),
    };
    let output = run(&mut command);
    let printed = text(&output.stdout);
    let complaint = text(&output.stderr);
    match (&example.fate, output.status.success()) {
        (Fate::Runs, true) if printed == says => Ok(()),
        (Fate::Runs, true) => Err(format!("it prints\n{printed}but the page says\n{says}")),
        (Fate::Runs, false) => Err(format!("it stops:\n{complaint}")),
        (_, true) => Err("it runs to its end".to_string()),
        (_, false) => complains(&complaint),
    }
}

/// The pages tell the reader to expect warnings of dead code, and no others.
const FLAGS: [&str; 4] = [
    "--edition=2024",
    "--color=never",
    "-Dwarnings",
    "-Adead_code",
];

/// The program, or the compiler's errors.
fn compile(code: &str, folder: &Path) -> Result<PathBuf, String> {
    let source = folder.join("main.rs");
    fs::write(&source, code).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = run(rustc.args(FLAGS).arg("--out-dir").args([folder, &source]));
    if !output.status.success() {
        return Err(text(&output.stderr));
    }
    Ok(folder.join(format!("main{}", env::consts::EXE_SUFFIX)))
}

fn run(command: &mut Command) -> Output {
    let output = command.output();
    output.unwrap_or_else(|why| panic!("cannot run {}: {why}", command.get_program().display()))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}
