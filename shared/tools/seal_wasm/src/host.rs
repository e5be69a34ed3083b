//! All that a sealed module can reach: the four `page` imports of `kit/src/platform/web.rs`.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use wasmi::{
    Caller, CompilationMode, Config, Engine, Error, ExternType, Linker, Memory, Module, Store,
    StoreLimits, StoreLimitsBuilder, TrapCode, Val,
};

/// The checker's limit for a native game.
const MAX_MEMORY_BYTES: usize = 512 << 20;
/// For the words of one call, which are copied out of that memory.
const MAX_CALL_BYTES: usize = 16 << 20;
const MAX_CALL_WORDS: usize = 16;
/// About as deep as a native stack lets a small function go.
const MAX_RECURSION_DEPTH: usize = 200_000;
const MAX_STACK_BYTES: usize = 64 << 20;

/// Goes up whenever a game starts, or begins a tick.
pub static PROGRESS: AtomicU64 = AtomicU64::new(0);

pub struct Program {
    module: Module,
    linker: Linker<Host>,
}

/// What became of a call of one export.
pub struct Call {
    /// Why it did not return, if it did not.
    pub crash: Option<String>,
    /// What a test reported of itself.
    pub test: Option<Result<(), String>>,
}

struct Host {
    limits: StoreLimits,
    arguments: Vec<String>,
    /// The name of a function, and then its arguments.
    words: Vec<String>,
    reply: Vec<u8>,
    test: Option<Result<(), String>>,
}

impl Program {
    pub fn new(bytes: &[u8]) -> Result<Program> {
        let mut config = Config::default();
        config.compilation_mode(CompilationMode::Lazy);
        config.set_max_recursion_depth(MAX_RECURSION_DEPTH);
        config.set_max_stack_height(MAX_STACK_BYTES);
        let engine = Engine::new(&config);
        let module = Module::new(&engine, bytes)?;
        let mut linker = Linker::new(&engine);
        linker.func_wrap("page", "push", push)?;
        linker.func_wrap("page", "run", run)?;
        linker.func_wrap("page", "reply_length", reply_length)?;
        linker.func_wrap("page", "copy_reply", copy_reply)?;
        // The other imports are macroquad's window and sound.
        linker.allow_shadowing(true);
        for import in module.imports().filter(|it| it.module() != "page") {
            if let ExternType::Func(kind) = import.ty() {
                linker.func_new(import.module(), import.name(), kind.clone(), |_, _, _| {
                    Err(Error::new(
                        "it called macroquad, and a replay has no window",
                    ))
                })?;
            }
        }
        Ok(Program { module, linker })
    }

    pub fn exports(&self) -> impl Iterator<Item = &str> {
        self.module.exports().map(|export| export.name())
    }

    /// Calls an export of a new instance.
    pub fn call(&self, export: &str, arguments: &[String]) -> Result<Call> {
        let limits = StoreLimitsBuilder::new().memory_size(MAX_MEMORY_BYTES);
        let host = Host {
            limits: limits.trap_on_grow_failure(true).build(),
            arguments: arguments.to_vec(),
            words: Vec::new(),
            reply: Vec::new(),
            test: None,
        };
        let mut store = Store::new(self.module.engine(), host);
        store.limiter(|host| &mut host.limits);
        let instance = self
            .linker
            .instantiate_and_start(&mut store, &self.module)?;
        let function = instance
            .get_func(&store, export)
            .context("no such export")?;
        // `main` takes two numbers that it does not use, and returns one.
        let kind = function.ty(&store);
        let zeros = |count| vec![Val::I32(0); count];
        let mut results = zeros(kind.results().len());
        let result = function.call(&mut store, &zeros(kind.params().len()), &mut results);
        Ok(Call {
            crash: result.err().map(|error| explain(&error)),
            test: store.into_data().test,
        })
    }
}

/// In the words of a native program, which the checker knows.
fn explain(error: &Error) -> String {
    match error.as_trap_code() {
        Some(TrapCode::GrowthOperationLimited) => "memory allocation of too much failed".into(),
        // Rust's own stack is at the edge of the memory.
        Some(TrapCode::StackOverflow | TrapCode::MemoryOutOfBounds) => {
            "the program has overflowed its stack".into()
        }
        Some(TrapCode::UnreachableCodeReached) => String::new(),
        _ => error.to_string(),
    }
}

impl Host {
    /// The reply to a call, if it has one.
    fn answer(&mut self, words: &[&str]) -> io::Result<Option<Vec<u8>>> {
        match *words {
            ["arguments"] => return Ok(Some(self.arguments.join("\n").into())),
            ["program"] => return Ok(Some("game".into())),
            ["file", "-"] => {
                let mut bytes = Vec::new();
                io::stdin().read_to_end(&mut bytes)?;
                return Ok(Some(bytes));
            }
            ["file", name] if self.arguments.windows(2).any(|it| it == ["--levels", name]) => {
                return Ok(std::fs::read(name).ok());
            }
            ["print", text] => io::stdout().write_all(text.as_bytes())?,
            ["warn" | "stop", text] => writeln!(io::stderr(), "{text}")?,
            ["progress"] => _ = PROGRESS.fetch_add(1, Relaxed),
            ["testPassed"] => self.test = Some(Ok(())),
            ["testFailed", why] => self.test = Some(Err(why.into())),
            _ => {}
        }
        Ok(None)
    }
}

fn push(mut caller: Caller<Host>, address: u32, length: u32) -> Result<(), Error> {
    if length as usize > MAX_CALL_BYTES || caller.data().words.len() >= MAX_CALL_WORDS {
        return Err(Error::new("it printed too much"));
    }
    let mut bytes = vec![0; length as usize];
    memory(&caller)?.read(&caller, address as usize, &mut bytes)?;
    let word = String::from_utf8_lossy(&bytes).into_owned();
    caller.data_mut().words.push(word);
    Ok(())
}

/// It returns 1 if there is a reply, and otherwise 0.
fn run(mut caller: Caller<Host>) -> Result<i32, Error> {
    let host = caller.data_mut();
    let words = std::mem::take(&mut host.words);
    let reply = host.answer(&words.iter().map(String::as_str).collect::<Vec<_>>());
    let reply = reply.map_err(|why| Error::new(why.to_string()))?;
    let has_reply = reply.is_some();
    host.reply = reply.unwrap_or_default();
    Ok(has_reply.into())
}

fn reply_length(caller: Caller<Host>) -> u32 {
    caller.data().reply.len() as u32
}

fn copy_reply(mut caller: Caller<Host>, address: u32) -> Result<(), Error> {
    let reply = std::mem::take(&mut caller.data_mut().reply);
    Ok(memory(&caller)?.write(&mut caller, address as usize, &reply)?)
}

fn memory(caller: &Caller<Host>) -> Result<Memory, Error> {
    let memory = caller.get_export("memory").and_then(|it| it.into_memory());
    memory.ok_or_else(|| Error::new("it has no memory"))
}
