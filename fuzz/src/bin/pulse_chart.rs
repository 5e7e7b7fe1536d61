//! Any bytes as a chart, which is then played.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(mut run) = dacapo_fuzz::start(&dacapo_fuzz::GAMES[0], "a.chart", text) {
        assert!(run.write_content().is_some());
        dacapo_fuzz::exercise(&mut *run, 240).unwrap();
    }
});
