//! Instruments a game's WebAssembly, so that the page can stop an endless loop.
//!
//! WebAssembly runs on the page's own thread, and nothing can interrupt it. So each loop in the
//! built game is made to count its turns, and to ask the time every few thousand. The page answers
//! that call, and throws from it once a frame has gone on for too long.

use anyhow::{Context, Result};
use wasmparser::{BinaryReader, FunctionBody, Operator, Parser, Payload, TypeRef};

const GLOBAL_SECTION: u8 = 6;
const CODE_SECTION: u8 = 10;
const LOOP: u8 = 0x03;
/// A mutable `i32` that starts at 0.
const COUNTER: [u8; 5] = [0x7f, 1, 0x41, 0, 0x0b];

pub fn add_to(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut out = wasm[..8].to_vec();
    // The index of the imported function `now`.
    let mut clock = None;
    let mut functions = 0;
    let mut globals = 0;
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section() else {
            continue;
        };
        if let Payload::ImportSection(imports) = payload {
            for import in imports {
                let import = import?;
                if import.module == "env" && import.name == "now" {
                    clock.get_or_insert(functions);
                }
                match import.ty {
                    TypeRef::Func(_) => functions += 1,
                    TypeRef::Global(_) => globals += 1,
                    _ => {}
                }
            }
        }
        let mut section = BinaryReader::new(&wasm[range.clone()], range.start);
        let bytes = match id {
            // Rust's stack pointer is a global, so this section exists. Ours goes last in it.
            GLOBAL_SECTION => {
                let count = section.read_var_u32()? as usize;
                globals += count;
                let theirs = &wasm[section.original_position()..range.end];
                [&leb128(count + 1), theirs, &COUNTER].concat()
            }
            CODE_SECTION => {
                let check = check(globals, clock.context("the game never opens a window")?);
                let count = section.read_var_u32()?;
                let mut bytes = leb128(count as usize);
                for _ in 0..count {
                    let body = with_checks(wasm, section.read()?, &check)?;
                    bytes.extend_from_slice(&leb128(body.len()));
                    bytes.extend_from_slice(&body);
                }
                bytes
            }
            _ => wasm[range].to_vec(),
        };
        out.extend_from_slice(&[&[id][..], &leb128(bytes.len()), &bytes].concat());
    }
    Ok(out)
}

fn with_checks(wasm: &[u8], body: FunctionBody, check: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut copied = body.range().start;
    if body.as_bytes().contains(&LOOP) {
        let mut operators = body.get_operators_reader()?;
        while !operators.eof() {
            if let Operator::Loop { .. } = operators.read()? {
                bytes.extend_from_slice(&wasm[copied..operators.original_position()]);
                bytes.extend_from_slice(check);
                copied = operators.original_position();
            }
        }
    }
    bytes.extend_from_slice(&wasm[copied..body.range().end]);
    Ok(bytes)
}

/// `counter += 1; if counter & 4095 == 0 { clock(); }`
fn check(counter: usize, clock: usize) -> Vec<u8> {
    let counter = leb128(counter);
    let clock = leb128(clock);
    let instructions: [(u8, &[u8]); 12] = [
        (0x23, &counter),      // global.get
        (0x41, &[1]),          // i32.const 1
        (0x6a, &[]),           // i32.add
        (0x24, &counter),      // global.set
        (0x23, &counter),      // global.get
        (0x41, &[0xff, 0x1f]), // i32.const 4095
        (0x71, &[]),           // i32.and
        (0x45, &[]),           // i32.eqz
        (0x04, &[0x40]),       // if
        (0x10, &clock),        // call
        (0x1a, &[]),           // drop
        (0x0b, &[]),           // end
    ];
    let mut bytes = Vec::new();
    for (opcode, operand) in instructions {
        bytes.push(opcode);
        bytes.extend(operand);
    }
    bytes
}

/// Encodes a number as WebAssembly does: seven bits to a byte, from the lowest.
fn leb128(mut left: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while left >= 0x80 {
        bytes.push(left as u8 | 0x80);
        left >>= 7;
    }
    bytes.push(left as u8);
    bytes
}
