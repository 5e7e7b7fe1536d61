//! Any bytes as a level or a menu of `orbit`, which is then played.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for name in ["a.level", "a.menu"] {
        if let Some(mut run) = dacapo_fuzz::start(&dacapo_fuzz::GAMES[4], name, text) {
            dacapo_fuzz::exercise(&mut *run, 120).unwrap();
        }
    }
});
