//! Any bytes as a sheet of sprites.

#![no_main]

libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |bytes: &[u8]| {
    // Without libFuzzer's hook, a decoder's panic is a find only if it gets out.
    drop(dacapo_media::Image::decode(bytes));
    drop(dacapo_sim::picture::Aseprite::read("a.aseprite", bytes));
});
