//! The text reader, through input logs. What is read must print to the same, and play.

#![no_main]

use dacapo_replay::{InputLog, Verdict};
use dacapo_sim::Run;

fn read_and_play(text: &[u8], model: &dyn Run) {
    let game = model.game();
    let Ok((log, setup)) = InputLog::parse(text, game.about(), None) else { return };
    let (again, _) = InputLog::parse(log.to_string().as_bytes(), game.about(), None).unwrap();
    assert_eq!((again.end(), again.rows()), (log.end(), log.rows()));
    if let Ok(mut run) = model.restart(setup) {
        let played = log.full_turns().take(20).try_for_each(|turn| turn.apply(&mut *run));
        assert!(played.err().is_none_or(|fault| fault.verdict() != Verdict::Crashed));
    }
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // Only `tumble` has a named action.
    dacapo_fuzz::MODELS.with(|[pulse, .., tumble]| {
        read_and_play(text, &**pulse);
        read_and_play(text, &**tumble);
    });
});
