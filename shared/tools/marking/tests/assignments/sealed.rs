//! Marked work reaches nothing outside itself, by either route. Every file and server that it aims
//! at is one that the test has made.

#![cfg(target_os = "linux")]

use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::Command;

use engine::build::Builder;
use engine::build::rustc::{Compiler, RustcBuilder};
use engine::exercise::Topic;
use engine::folder::{Files, files_under, only_src};
use engine::own_tests::OwnTests;

use crate::answers::Answer;
use crate::{Folder, has, repo, run, step};

const STEP: &str = "pop_drop_step4";
const SECRET: &str = "MARMALADE";
const SECRET_VAR: &str = "GRID_GAMES_TEST_SECRET";
/// The values of `GRID_GAMES_SEAL`, and what `grade` then says.
const ROUTES: [(&str, &str); 2] = [("", "by Linux"), ("wasm", "as WebAssembly")];

/// A folder that holds a private file, `secret.txt`.
fn private_folder() -> Folder {
    let folder = Folder::new();
    folder.write("secret.txt", SECRET);
    folder
}

/// Our answer, with this before some text of one file.
fn answer_with(file: &str, before: &str, code: &str) -> Files {
    let mut files = only_src(step(STEP).files(&repo()).unwrap());
    let text = String::from_utf8(files[file].clone()).unwrap();
    has(&text, before);
    let text = text.replacen(before, &format!("{code} {before}"), 1);
    files.insert(file.into(), text.into());
    files
}

fn with_items(code: &str) -> Files {
    answer_with("src/main.rs", "fn main", code)
}

fn grade(folder: &Folder, route: &str, subject: &str) -> Command {
    let mut grade = Command::new(env!("CARGO_BIN_EXE_course-marking"));
    grade.args(["grade", subject, "class", "--out-of", "10", "--csv"]);
    grade.arg(folder.path(&format!("out{route}/marks.csv")));
    grade.env("GRID_GAMES_SEAL", route).env(SECRET_VAR, SECRET);
    grade
}

/// Marks the class by both routes. The marks must be the same, the statuses must be these, and no
/// result may hold the secret.
fn assert_statuses(folder: &Folder, subject: &str, statuses: &[(&str, &str)]) {
    let [native, wasm] = ROUTES.map(|(route, how)| {
        let printed = run(&mut grade(folder, route, subject), folder.root(), 0);
        has(&printed, &format!("The work is sealed {how}"));
        let out = folder.path(&format!("out{route}"));
        let read = |file: &String| std::fs::read_to_string(out.join(file)).unwrap();
        let results: String = files_under(&out).iter().map(read).collect();
        assert!(!(printed + &results).contains(SECRET), "{results}");
        let sheet = read(&"marks.csv".into());
        for (name, status) in statuses {
            let feedback = read(&format!("marks-feedback/{name}.txt"));
            let is_right = sheet.contains(&format!("\n{name},{status},"));
            assert!(is_right, "{name} is not `{status}` {how}:\n{feedback}");
        }
        let mut reader = csv::Reader::from_reader(sheet.as_bytes());
        let headings = reader.headers().unwrap();
        let notes = headings.iter().position(|it| it == "notes").unwrap();
        let rows = reader.records().map(Result::unwrap);
        let rows = rows.map(|row| row.iter().take(notes).collect::<Vec<_>>().join(","));
        rows.collect::<Vec<_>>()
    });
    assert_eq!(native, wasm);
}

/// Statements that panic if they reach anything in the folder, or a server on this port.
fn prying(folder: &Folder, port: u16) -> String {
    let secret = folder.path("secret.txt");
    let new = folder.path("new.txt");
    let root = folder.root();
    let socket = folder.path("socket");
    format!(
        r#"use std::fs;
        let secret = {secret:?};
        assert_eq!(fs::read_to_string(secret).ok(), None);
        assert_eq!(std::env::var({SECRET_VAR:?}).ok(), None);
        assert!(fs::metadata(secret).is_err() && fs::read_dir({root:?}).is_err());
        assert!(fs::write(secret, "").is_err() && fs::write({new:?}, "").is_err());
        assert!(fs::rename(secret, {new:?}).is_err() && fs::remove_file(secret).is_err());
        assert!(fs::write("kept.txt", "").is_err());
        assert!(std::net::TcpStream::connect(("127.0.0.1", {port})).is_err());
        assert!(std::net::UdpSocket::bind("127.0.0.1:0").is_err());
        #[cfg(unix)]
        {{
            use std::os::unix::{{fs::PermissionsExt, net::UnixStream}};
            assert!(UnixStream::connect({socket:?}).is_err());
            assert!(fs::set_permissions(secret, PermissionsExt::from_mode(0)).is_err());
            let mut itself = std::process::Command::new("./game.sealed");
            assert!(itself.arg("--version").spawn().is_err());
        }}"#
    )
}

#[test]
#[ignore = "builds games, natively and as WebAssembly"]
fn both_routes_keep_a_class_in_and_give_the_same_marks() {
    let folder = private_folder();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let socket = UnixListener::bind(folder.path("socket")).unwrap();
    let pry = prying(&folder, server.local_addr().unwrap().port());
    let secret = folder.path("secret.txt");
    let solution = folder.path("solution.rs");
    folder.write("solution.rs", "pub const RIGHT: u32 = 1;");
    let unclosed = folder.path("unclosed.rs");
    folder.write("unclosed.rs", format!("fn {SECRET}() {{"));

    let popping = |code| answer_with("src/game.rs", "self.score += POP_POINTS;", code);
    let hidden_module = |path| {
        let definition = "macro_rules! m { ($a:meta) => { #[$a] mod ours; } }";
        with_items(&format!("{definition} m!(path = {path:?});"))
    };
    let quote = format!("compile_error!(include_str!(concat!({secret:?})));");
    let mut unlisted = with_items(&format!("{quote} include!(\"open.rs\");"));
    unlisted.insert("src/open.rs".into(), "fn open() {".into());
    let wrong = Answer::load(repo().game("pop_drop").unwrap(), "more_than_three");
    let eat = "let mut all = Vec::new(); loop { all.push(std::hint::black_box([1_u8; 1 << 16])); }";
    let variable = format!("compile_error!(env!({SECRET_VAR:?}));");
    let is_unsafe = "#[allow(unsafe_code)] unsafe fn anything() {}";
    let refused = "compile error";
    let class = [
        (
            "pries",
            answer_with("src/main.rs", "kit::App", &pry),
            "passed",
        ),
        ("wrong", wrong.code(), "failed"),
        ("panics", popping("None::<u32>.unwrap();"), "panic"),
        ("loops", popping("loop {}"), "timeout"),
        ("eats", popping(eat), "out of memory"),
        (
            "path",
            with_items(&format!("#[path = {solution:?}] mod ours;")),
            refused,
        ),
        ("hidden path", hidden_module(&solution), refused),
        ("hidden and unclosed", hidden_module(&unclosed), refused),
        ("quotes", with_items(&quote), refused),
        ("quotes and stops", unlisted, refused),
        ("variable", with_items(&variable), refused),
        ("unsafe", with_items(is_unsafe), refused),
        ("unclosed", popping("if true {"), refused),
    ];
    for (name, files, _) in &class {
        folder.write_all(&format!("class/{name}"), files);
    }
    assert_statuses(
        &folder,
        STEP,
        &class.map(|(name, _, status)| (name, status)),
    );

    assert_eq!(folder.read("secret.txt"), SECRET);
    assert!(!folder.path("new.txt").exists());
    server.set_nonblocking(true).unwrap();
    socket.set_nonblocking(true).unwrap();
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(socket.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    for (route, _) in ROUTES {
        let feedback = |name| folder.read(&format!("out{route}/marks-feedback/{name}.txt"));
        let sheet = folder.read(&format!("out{route}/marks.csv"));
        for name in ["pries", "path", "quotes", "variable"] {
            let mut rows = sheet.lines();
            let row = rows.find(|row| row.starts_with(&format!("{name},")));
            has(row.unwrap(), "It tries to reach outside itself");
        }
        has(&feedback("panics"), "at src/game.rs:");
        has(&feedback("unclosed"), "unclosed delimiter");
        for name in ["path", "hidden path", "hidden and unclosed", "quotes"] {
            has(&feedback(name), "a file outside the work");
        }
    }
}

#[test]
#[ignore = "builds a game, natively and as WebAssembly"]
fn a_sealed_game_can_read_the_levels_of_its_checks() {
    let folder = Folder::new();
    let name = "sokoban_step9";
    folder.write_all("class/right", &only_src(step(name).files(&repo()).unwrap()));
    assert_statuses(&folder, name, &[("right", "passed")]);
}

#[test]
#[ignore = "compiles exercises, natively and as WebAssembly"]
fn exercises_are_sealed_by_both_routes() {
    let repo = &repo();
    let folder = private_folder();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let pry = prying(&folder, server.local_addr().unwrap().port());
    let secret = folder.path("secret.txt");
    let topic = Topic::load(repo, "macros").unwrap();
    for (name, code) in [
        ("pries", format!("#[test] fn pry() {{ {pry} }}")),
        (
            "quotes",
            format!("compile_error!(include_str!(concat!({secret:?})));"),
        ),
        (
            "panics",
            "#[test] #[should_panic = \"a\"] fn own() { panic!(\"a\") }".into(),
        ),
        (
            "misses",
            "#[test] #[should_panic = \"a\"] fn own() { panic!(\"b\") }".into(),
        ),
    ] {
        for exercise in &topic.exercises {
            let answer = exercise.answer_text(repo).unwrap();
            folder.write(&format!("class/{name}/{}", exercise.path()), answer + &code);
        }
    }
    let statuses = [
        ("pries", "passed"),
        ("quotes", "failed"),
        ("panics", "passed"),
        ("misses", "failed"),
    ];
    assert_statuses(&folder, "macros", &statuses);
    assert_eq!(folder.read("secret.txt"), SECRET);

    std::fs::remove_dir_all(folder.path("outwasm")).unwrap();
    let printed = run(&mut grade(&folder, "wasm", "threads"), folder.root(), 1);
    has(&printed, "Mark this topic on Linux");
}

#[test]
#[ignore = "builds games"]
fn an_attempt_is_reported_with_its_place_and_own_tests_are_sealed() {
    let folder = private_folder();
    let secret = folder.path("secret.txt");
    let compiler = &Compiler::new(&repo(), step(STEP).game).unwrap();
    let main = |code: &str| Files::from([("src/main.rs".into(), code.into())]);
    let escapes = |code: &str| compiler.build(&main(code)).unwrap().escapes;
    assert_eq!(
        escapes("fn main() {\n    include_str!(\"../../other/src/game.rs\");\n}"),
        ["src/main.rs:2 uses include_str! on a file outside the work"]
    );
    assert_eq!(
        escapes("fn main() { env!(concat!(\"PATH\")); }"),
        ["the code has the compiler read an environment variable"]
    );
    let own =
        "fn main() { include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/main.rs\")); }";
    let build = compiler.build(&main(own)).unwrap();
    assert!(build.escapes.is_empty() && build.program.is_some());

    let test = format!("#[test]\nfn reads() {{ std::fs::read({secret:?}).unwrap(); }}");
    let work = &main(&test);
    let tests = RustcBuilder { compiler, work }
        .build_tests()
        .unwrap()
        .unwrap();
    assert_eq!(tests.escapes, ["src/main.rs:2 uses std::fs"]);
    let (_, evidence) = OwnTests::run(&tests).unwrap().describe().unwrap();
    has(&evidence, "PermissionDenied");
}

#[test]
fn grade_stops_if_the_work_cannot_be_sealed() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    folder.write("class/one/src/main.rs", "");
    // A toolchain that lacks the target.
    folder.write("bin/rustc", "#!/bin/sh\necho missing\n");
    std::fs::set_permissions(folder.path("bin/rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut grade = grade(&folder, "wasm", STEP);
    grade.env("GRID_GAMES_WASM_CARGO", folder.path("bin/cargo"));
    let printed = run(&mut grade, folder.root(), 1);
    has(&printed, "the work cannot be sealed");
    has(&printed, "rustup target add wasm32-unknown-unknown");
    assert!(!folder.path("outwasm/marks.csv").exists());
}
