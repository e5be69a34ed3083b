//! Every step's `scenes` test is this one file: it runs that step's scenes on its real binary.

fn main() {
    harness::test_step(harness::Step::new(
        env!("CARGO_PKG_NAME"),
        env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
    ));
}
