//! The examples in "Rust from Python" do what their pages say. `page.rs` says how they are marked.

mod page;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use page::{Example, Fate, Language};

#[test]
fn rust_examples_compile_or_are_refused_as_the_page_says() {
    check_pages(Language::Rust, |example| check(example, Wording::Any));
}

#[test]
#[ignore = "a newer Rust may word its errors differently, which must not fail a learner's tests"]
fn rust_complains_in_the_words_that_the_page_quotes() {
    check_pages(Language::Rust, |example| match example.fate {
        Fate::Runs => Ok(()), // The test above has compared all that these print.
        _ => check(example, Wording::Quoted),
    });
}

#[test]
#[ignore = "needs python3"]
fn python_examples_do_what_the_page_says() {
    check_pages(Language::Python, |example| check(example, Wording::Quoted));
}

#[test]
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
        let why = check(&page::examples(&page).unwrap()[0], Wording::Quoted).expect_err(&page);
        assert!(why.contains(complaint), "{page}\n{why}");
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wording {
    Any,
    Quoted,
}

fn check_pages(language: Language, check: impl Fn(&Example) -> Result<(), String>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../book/src/rust");
    let (mut faults, mut checked) = (Vec::new(), 0);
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

fn check(example: &Example, wording: Wording) -> Result<(), String> {
    let says = example.says.as_deref().unwrap_or_default();
    let complains = |complaint: &str| {
        if wording == Wording::Quoted && !complaint.contains(says.trim_end()) {
            return Err(format!("it does not say\n{says}but\n{complaint}"));
        }
        Ok(())
    };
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
    let (printed, complaint) = (text(&output.stdout), text(&output.stderr));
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

/// The program, or the compiler's errors. Either is kept until the code or the compiler changes.
fn compile(code: &str) -> Result<PathBuf, String> {
    static VERSION: LazyLock<Vec<u8>> = LazyLock::new(|| run(rustc().arg("-vV")).stdout);
    let mut hasher = DefaultHasher::new();
    // Tests run side by side, so each has its own folders.
    (code, FLAGS, &*VERSION, std::thread::current().name()).hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("book_examples")
        .join(format!("{:016x}", hasher.finish()));
    let program = folder.join(format!("main{}", env::consts::EXE_SUFFIX));
    let (built, refused) = (folder.join("built"), folder.join("refused"));
    if built.exists() {
        return Ok(program);
    }
    if let Ok(errors) = fs::read_to_string(&refused) {
        return Err(errors);
    }

    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("main.rs"), code).unwrap();
    let output = run(rustc()
        .args(FLAGS)
        .args(["-Cstrip=debuginfo", "--out-dir"])
        .args([&folder, &folder.join("main.rs")]));
    if output.status.success() {
        fs::write(built, "").unwrap();
        return Ok(program);
    }
    let errors = text(&output.stderr);
    // A failure with no code, such as a full disk, may be gone by the next run.
    if errors.contains("error[E") {
        fs::write(refused, &errors).unwrap();
    }
    Err(errors)
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

fn run(command: &mut Command) -> Output {
    let output = command.output();
    output.unwrap_or_else(|why| panic!("cannot run {}: {why}", command.get_program().display()))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}
