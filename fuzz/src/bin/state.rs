//! Any bytes as a keyframe's state, which is then played on.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let fork =
        |models: &[Box<dyn dacapo_sim::Run>]| models.iter().find_map(|it| it.fork(bytes).ok());
    let forked = dacapo_fuzz::MODELS
        .with(|it| fork(it))
        .or_else(|| dacapo_fuzz::OLD_MODELS.with(|it| fork(it)));
    if let Some(mut run) = forked {
        assert_eq!(run.hash(), dacapo_sim::state::hash(bytes), "two encodings have one state");
        drop(dacapo_fuzz::exercise(&mut *run, 8));
    }
});
