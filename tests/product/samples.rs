//! Samples, loops and cross-fades, as the speaker of an online player gets them.

use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex};

use dacapo::media::{Event, Key, Pad, PadId};
use dacapo::online::Seat;
use dacapo::shell::{PlayRequest, ScreenKind, Storage};
use dacapo::{Game, Program, Setup};

use crate::exports::{left_channel, rms};
use crate::host::{Host, TWIN};
use crate::sandbox::Sandbox;
use crate::twin::Twin;
use crate::wire::{End, Wire};

const FRAME_SAMPLES: usize = 800;

/// What the first player has heard and recorded.
struct Heard {
    /// How loud each frame was, from frame 200 on.
    levels: Vec<f64>,
    replay: Vec<u8>,
}

/// Plays 400 frames, in which the second player swerves so as to be mispredicted. Each of the `deeds`
/// is a frame, a player and what they do.
fn play(deeds: &[(u32, usize, Event)]) -> Heard {
    let wire: Arc<Mutex<Wire>> = Arc::default();
    let mut hosts = [0, 1].map(|player| {
        let mut host = Host::new();
        let request =
            PlayRequest::new(TWIN).setup(Setup::new(&Twin::ABOUT).with_players(2)).seed(1);
        host.app.play(request.online(End(player, wire.clone()), Seat::new(player)));
        host
    });
    let mut mixer = hosts[0].app.take_mixer().unwrap();
    let mut levels = Vec::new();
    for frame in 0..400 {
        wire.lock().unwrap().frame = frame;
        let swerve = if frame % 4 < 2 { Event::Down(Key::Left) } else { Event::Up(Key::Left) };
        hosts[1].app.event(swerve);
        for &(_, player, event) in deeds.iter().filter(|deed| deed.0 == frame) {
            assert_eq!(hosts[0].app.screen(), Some(ScreenKind::Play));
            assert!(!hosts[0].words().contains("rollback 0"));
            hosts[player].app.event(event);
        }
        hosts.iter_mut().for_each(|host| host.frames(1));
        let mut frames = [[0.0; 2]; FRAME_SAMPLES];
        mixer.stamp(hosts[0].now);
        mixer.render(&mut frames, 48_000);
        levels.push(rms(&frames.map(|[left, _]| f64::from(left))));
    }
    let replay = hosts[0].storage.read(Path::new("replays/twin.replay")).unwrap();
    Heard { levels: levels.split_off(200), replay }
}

#[test]
fn a_sample_is_heard_once_over_unbroken_music_although_its_tick_is_rolled_back() {
    for shooter in [0, 1] {
        let levels = play(&[(240, shooter, Event::Down(Key::RightClick))]).levels;
        let music = rms(&levels[..30]);
        assert!(music > 0.01 && levels.iter().all(|&level| level > music * 0.6), "{levels:?}");
        // The sample dies away steadily, so a second one would make it louder again.
        let is_onset = |pair: &&[f64]| pair[1] > pair[0] + music * 0.6;
        assert_eq!(levels.windows(2).filter(is_onset).count(), 1, "{levels:?}");
        let loud_frames = levels.iter().filter(|&&level| level > music * 1.5).count();
        assert!((2..=6).contains(&loud_frames), "{levels:?}");
    }
}

#[test]
fn a_loop_and_a_cross_fade_last_as_long_under_rollback_as_in_the_export() {
    let gas = |level| Event::Pad(PadId(0), Pad::RightTrigger, level);
    let Heard { levels: live, replay } = play(&[(240, 1, gas(u8::MAX)), (300, 1, gas(0))]);

    let sandbox = Sandbox::new();
    sandbox.write("a.replay", replay);
    let [replay, wav] = ["a.replay", "a.wav"].map(|name| sandbox.path(name));
    let export = ["export".as_ref(), replay.as_os_str(), "-o".as_ref(), wav.as_os_str()];
    let program = Program::new("twin", &[TWIN]).home(sandbox.path("home"));
    assert_eq!(program.run(export), ExitCode::SUCCESS);
    let samples = left_channel(&sandbox.read("a.wav"));
    let exported: Vec<_> = samples.chunks(FRAME_SAMPLES).skip(30).map(rms).collect();

    let [live, exported] = [live, exported].map(|levels| {
        let music = rms(&levels[..30]);
        assert!(levels.iter().all(|&level| level > music * 0.6), "{levels:?}");
        let loud: Vec<_> = levels.iter().copied().filter(|&level| level > music * 1.5).collect();
        let is_loud = |pair: &&[f64]| pair[0] <= music * 1.5 && pair[1] > music * 1.5;
        assert_eq!(levels.windows(2).filter(is_loud).count(), 1, "{levels:?}");
        (loud.len(), rms(&loud))
    });
    // The gas is held for 60 frames, in which a peer that is ahead waits for a few.
    assert!(
        (55..=62).contains(&exported.0) && live.0.abs_diff(exported.0) <= 4,
        "{live:?} {exported:?}"
    );
    assert!((live.1 / exported.1 - 1.0).abs() < 0.05, "{live:?} {exported:?}");
}
