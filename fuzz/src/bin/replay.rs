//! Any bytes, as a replay or a trace.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    dacapo_fuzz::read_replay(file);
    drop(dacapo_replay::Trace::read(file));
});
