//! Any bytes as the tuning of `tanks`, `fountain` or `airspace`, which is then played.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for mut run in
        dacapo_fuzz::GAMES[1..4].iter().filter_map(|game| dacapo_fuzz::start(game, "a", text))
    {
        dacapo_fuzz::exercise(&mut *run, 200).unwrap();
    }
});
