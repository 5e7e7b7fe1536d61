//! Ticks, frames and music keep together.

use dacapo::media::{Event, Key};

use crate::fake::{Script, Seen};
use crate::sandbox::{CALM, Sandbox};

const TICK_S: f64 = 1.0 / 60.0;
const LEAD_IN_S: f64 = 3.0;

fn ticks(sandbox: &Sandbox, replay: &str) -> f64 {
    sandbox.json(&format!("info {replay}"))["ticks"].as_f64().unwrap()
}

/// Plays a level with no danger. Returns its ticks, and how far the music is ahead of the last.
fn calm(sandbox: &Sandbox, script: Script) -> (f64, Option<f64>, Seen) {
    sandbox.write("calm.chart", CALM);
    let seen = script.run(sandbox, "play pulse @calm.chart --record @a.replay --force");
    let ticks = ticks(sandbox, "a.replay");
    (ticks, seen.music_s.map(|music_s| music_s - (ticks * TICK_S - LEAD_IN_S)), seen)
}

/// Stalls of up to 200 ms, but none in the two seconds before each hundredth.
fn stalling(now_s: f64) -> f64 {
    if now_s % 100.0 > 98.0 { 0.0 } else { (now_s * 7919.0).fract() * 0.2 }
}

/// Up to 8 ms off, as a sound server's are.
fn jittery(heard_s: f64) -> Option<f64> {
    Some(heard_s + ((heard_s * 104_729.0).fract() - 0.5) * 0.016)
}

#[test]
fn ticks_come_60_a_second_whatever_the_frame_rate() {
    for frame_s in [|_| 0.0, |_| 0.025, |_| 0.4] {
        let (ticks, ..) = calm(&Sandbox::new(), Script { frame_s, ..Script::until(20.0) });
        assert!((1200.0 - 24.0..=1200.0 + 24.0).contains(&ticks), "{ticks}");
    }
}

#[test]
#[ignore = "slow"]
fn after_ten_minutes_with_a_fast_device_and_stalled_frames_they_are_within_a_tick() {
    let script =
        Script { frame_s: stalling, device_speed: 1.001, stamp_s: jittery, ..Script::until(599.9) };
    let (ticks, ahead_s, seen) = calm(&Sandbox::new(), script);
    assert!(ahead_s.unwrap().abs() < TICK_S, "{ahead_s:?}");
    // It is the game that has followed the device, by 36 ticks, and not the music that has skipped.
    assert!(
        (ticks - 599.9 * 60.0 * 1.001).abs() < 3.0 && seen.leaps == 0,
        "{ticks}, {}",
        seen.leaps
    );
}

#[test]
#[ignore = "slow"]
fn after_a_hundred_deaths_and_restarts_they_still_are() {
    let sandbox = Sandbox::new();
    sandbox.write("deadly.chart", "midi afterglow.mid\nbpm 60\n0 turret life=30 rate=16 speed=600");
    let script =
        Script { frame_s: stalling, device_speed: 1.001, stamp_s: jittery, ..Script::until(899.9) };
    let script =
        (1..=100).fold(script, |script, death| script.tap(8.94 * f64::from(death), Key::Enter));
    let seen = script.run(&sandbox, "play pulse @deadly.chart --seed 1 --record @a.replay");

    let ahead_s = seen.music_s.unwrap() - (ticks(&sandbox, "a-101.replay") * TICK_S - LEAD_IN_S);
    assert!(ahead_s.abs() < TICK_S, "{ahead_s}");
    assert_eq!(sandbox.json("verify a.replay")["outcome"], "lost");
    assert!(
        (2..=100).all(|run| sandbox.read(&format!("a-{run}.replay")) == sandbox.read("a.replay"))
    );
}

#[test]
fn ticks_go_on_whatever_the_device_does_and_the_music_finds_them_again() {
    let faults: [fn(f64) -> Option<f64>; 3] = [
        |heard_s| (!(4.0..7.0).contains(&heard_s)).then_some(heard_s),
        |heard_s| Some(if (4.0..7.0).contains(&heard_s) { 0.0 } else { heard_s }),
        |heard_s| Some(if (4.0..7.0).contains(&heard_s) { 11.0 - heard_s } else { heard_s }),
    ];
    for stamp_s in faults {
        let (ticks, ahead_s, _) = calm(&Sandbox::new(), Script { stamp_s, ..Script::until(12.0) });
        assert!(
            (ticks - 720.0).abs() < 6.0 && ahead_s.unwrap().abs() < TICK_S,
            "{ticks}, {ahead_s:?}"
        );
    }
    let (ticks, ahead_s, _) =
        calm(&Sandbox::new(), Script::until(12.0).event(4.0, Event::SpeakerLost));
    assert!((ticks - 720.0).abs() < 2.0 && ahead_s.is_none(), "{ticks}");
}

#[test]
fn tapping_along_finds_the_latency_and_the_music_then_plays_that_much_early() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "# mine\nlatency_ms = 40 # a guess\n");
    // The clicks are played 40 ms early, and heard 120 ms after that. One tap is far off.
    let tap_s = |beat: i32| 0.75 * f64::from(beat) + if beat == 9 { 0.3 } else { 0.08 };
    let script =
        (1..=14).fold(Script::until(99.0), |script, beat| script.tap(tap_s(beat), Key::Space));
    script.tap(11.0, Key::Enter).run(&sandbox, "calibrate");

    let settings = String::from_utf8(sandbox.read("home/settings.toml")).unwrap();
    assert!(
        settings.starts_with("# mine\nlatency_ms = 12") && settings.contains(" # a guess\n"),
        "{settings}"
    );
    let (_, ahead_s, _) = calm(&sandbox, Script::until(5.0));
    assert!((ahead_s.unwrap() - 0.12).abs() < 0.005, "{ahead_s:?}");
}
