//! Any bytes as a replay's content, which is then played.

#![no_main]

use dacapo_sim::Setup;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in dacapo_fuzz::GAMES {
        if let Ok(mut run) = game.start_stored(bytes, Setup::new(game.about())) {
            dacapo_fuzz::exercise(&mut *run, 240).unwrap();
        }
    }
});
