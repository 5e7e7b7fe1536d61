//! Any bytes as a MIDI file, whose level is then played.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(mut run) = dacapo_fuzz::start(&dacapo_fuzz::GAMES[0], "a.mid", bytes) {
        dacapo_fuzz::exercise(&mut *run, 200).unwrap();
    }
});
