//! Runs a program again, when its first ending says nothing final about it.

use std::sync::RwLock;

use anyhow::{Result, bail};

use super::{Ending, Limits, Output, was_killed};

/// Beside other programs, a program may have this fraction of its memory.
const SHARED_MEMORY_DIVISOR: u64 = 4;

/// Programs that run side by side hold this for reading. One that runs alone holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

/// A program that needs much memory is run again alone. So a class in which many games eat memory
/// needs no more than one of them does.
pub fn run(limits: Limits, mut start: impl FnMut(Limits) -> Result<Output>) -> Result<Output> {
    let shared_limits = Limits {
        memory: limits.memory / SHARED_MEMORY_DIVISOR,
        ..limits
    };
    let shared = MACHINE.read().expect("no panic while held");
    let output = until_not_killed(|| start(shared_limits))?;
    drop(shared);
    if output.ending != Ending::OutOfMemory {
        return Ok(output);
    }
    let _alone = MACHINE.write().expect("no panic while held");
    until_not_killed(|| start(limits))
}

/// A program that something else ends, as Linux does when it is short of memory, is not at fault.
fn until_not_killed(mut start: impl FnMut() -> Result<Output>) -> Result<Output> {
    for _ in 0..3 {
        let output = start()?;
        if !matches!(output.ending, Ending::Exited(status) if was_killed(status)) {
            return Ok(output);
        }
    }
    bail!("something on this computer keeps ending the program. Is it short of memory?")
}

#[test]
fn a_program_that_needs_much_memory_gets_all_of_its_limit_alone() {
    let mut tries = Vec::new();
    let output = run(Limits::seconds(1), |limits| {
        tries.push(limits.memory >> 20);
        assert!(tries.len() == 1 || MACHINE.try_read().is_err());
        Ok(Output {
            ending: Ending::OutOfMemory,
            stdout: String::new(),
            stderr: String::new(),
        })
    });
    assert_eq!(output.unwrap().ending, Ending::OutOfMemory);
    assert_eq!(tries, [128, 512]);
}
