//! Lets the page stop a game that is in an endless loop.
//!
//! WebAssembly runs on the page's own thread, and nothing can interrupt it. So each loop in the
//! built game is made to count its turns, and to ask the time every few thousand. The page answers
//! that call, and throws from it once a frame has gone on for too long.

use anyhow::{Context, Result};
use wasmparser::{BinaryReader, FunctionBody, Operator, Parser, Payload, TypeRef};

const GLOBALS: u8 = 6;
const CODE: u8 = 10;
const LOOP: u8 = 0x03;
/// A mutable `i32` that starts at 0.
const COUNTER: [u8; 5] = [0x7f, 1, 0x41, 0, 0x0b];

pub fn add_to(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut out = wasm[..8].to_vec();
    let (mut clock, mut functions, mut globals) = (None, 0, 0);
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section() else {
            continue;
        };
        if let Payload::ImportSection(imports) = payload {
            for import in imports {
                let import = import?;
                clock =
                    clock.or((import.module == "env" && import.name == "now").then_some(functions));
                functions += usize::from(matches!(import.ty, TypeRef::Func(_)));
                globals += usize::from(matches!(import.ty, TypeRef::Global(_)));
            }
        }
        let mut section = BinaryReader::new(&wasm[range.clone()], range.start);
        let bytes = match id {
            // Rust's stack pointer is a global, so there is always this section. Ours goes last in it.
            GLOBALS => {
                let count = section.read_var_u32()? as usize;
                globals += count;
                [
                    &number(count + 1),
                    &wasm[section.original_position()..range.end],
                    &COUNTER,
                ]
                .concat()
            }
            CODE => {
                let check = check(globals, clock.context("the game never opens a window")?);
                let count = section.read_var_u32()?;
                let mut bytes = number(count as usize);
                for _ in 0..count {
                    let body = with_checks(wasm, section.read()?, &check)?;
                    bytes.extend_from_slice(&number(body.len()));
                    bytes.extend_from_slice(&body);
                }
                bytes
            }
            _ => wasm[range].to_vec(),
        };
        out.extend_from_slice(&[&[id][..], &number(bytes.len()), &bytes].concat());
    }
    Ok(out)
}

fn with_checks(wasm: &[u8], body: FunctionBody, check: &[u8]) -> Result<Vec<u8>> {
    let (mut bytes, mut copied) = (Vec::new(), body.range().start);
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
    let [get, set, call] = [(0x23, counter), (0x24, counter), (0x10, clock)]
        .map(|(code, index)| [vec![code], number(index)].concat());
    let (add_one, if_masked_is_zero, drop_and_end) = (
        [0x41, 1, 0x6a],
        [0x41, 0xff, 0x1f, 0x71, 0x45, 0x04, 0x40],
        [0x1a, 0x0b],
    );
    [
        &get[..],
        &add_one,
        &set,
        &get,
        &if_masked_is_zero,
        &call,
        &drop_and_end,
    ]
    .concat()
}

/// As WebAssembly writes one: seven bits to a byte, from the lowest.
fn number(mut left: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while left >= 0x80 {
        bytes.push(left as u8 | 0x80);
        left >>= 7;
    }
    bytes.push(left as u8);
    bytes
}
