//! The text reader, through input logs. What is read must print to the same, and play.

#![no_main]

use dacapo_replay::{InputLog, Verdict};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let game = dacapo_fuzz::GAMES[0].about();
    let Ok((log, setup)) = InputLog::parse(text, game, None) else { return };
    let (again, _) = InputLog::parse(log.to_string().as_bytes(), game, None).unwrap();
    assert_eq!((again.end(), again.rows()), (log.end(), log.rows()));
    if let Ok(mut run) = dacapo_fuzz::MODELS.with(|models| models[0].restart(setup)) {
        let played = log.into_iter().take(20).try_for_each(|turn| turn.apply(&mut *run));
        assert!(played.err().is_none_or(|fault| fault.verdict() != Verdict::Crashed));
    }
});
