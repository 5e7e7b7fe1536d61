//! Any bytes as a recording, which is then listened to, or as a SoundFont.

#![no_main]

use dacapo_media::{Recording, SoundFont, listen};

libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |bytes: &[u8]| {
    // Without libFuzzer's hook, a decoder's panic is a find only if it gets out.
    if let Ok(recording) = Recording::decode(bytes)
        && recording.frames() < 200_000
    {
        listen(&recording);
    }
    drop(SoundFont::read(bytes));
});
