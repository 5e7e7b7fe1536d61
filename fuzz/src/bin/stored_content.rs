//! Any bytes as a replay's content, which is then played.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in dacapo_fuzz::GAMES {
        for rules in 1..=game.about().rules_newest {
            if let Ok(mut run) = game.start_stored(bytes, dacapo_fuzz::setup(game, rules)) {
                dacapo_fuzz::exercise(&mut *run, 240).unwrap();
            }
        }
    }
});
