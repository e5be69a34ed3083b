//! The best score, kept by the browser. The other half is in `web/index.html`.

// These take and give plain numbers, so no call to them can harm our memory.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn load_best() -> u32;
    safe fn save_best(score: u32);
}

pub fn load() -> u32 {
    load_best()
}

pub fn save(score: u32) {
    save_best(score);
}
