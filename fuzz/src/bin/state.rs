//! Any bytes as a keyframe's state, which is then played on.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut run) = dacapo_fuzz::MODEL.with(|model| model.fork(bytes)) {
        assert_eq!(run.hash(), dacapo_sim::state::hash(bytes), "two encodings have one state");
        dacapo_fuzz::exercise(&mut *run, 8);
    }
});
