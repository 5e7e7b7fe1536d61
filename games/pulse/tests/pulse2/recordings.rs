//! Levels from what a host has heard.

use dacapo_pulse::{Chart2, Difficulty, Pulse2};
use dacapo_sim::host::{Band, Heard, HeardBeat, Host, Onset};
use dacapo_sim::{Beat, Fx, Game, Invalid, Seconds, Source, Tempo, fx};

use crate::text_of;

struct Ears(Heard);

impl Host for Ears {
    fn file(&mut self, _: &str) -> Result<Vec<u8>, Invalid> {
        Ok(b"RIFF".to_vec())
    }

    fn listen(&mut self, _: &[u8]) -> Result<Heard, Invalid> {
        Ok(self.0.clone())
    }
}

/// Two beats of pickup, and then 60 beats that speed up, 60 after a jump, and 60 that slow down.
fn beat_times() -> Vec<Seconds> {
    let bpm = |beat: i32| match beat {
        ..62 => 100 + beat / 2,
        62..122 => 170,
        _ => 170 - (beat - 122),
    };
    let mut now = Seconds::millis(130);
    let next = |beat| {
        now = now + Seconds(fx(60) / bpm(beat));
        now
    };
    (0..182).map(next).collect()
}

/// Each beat has a sound on it that is played 20 ms late, and a louder one a third of a beat after.
fn ears() -> Ears {
    let times = beat_times();
    let beats = (0..)
        .zip(&times)
        .map(|(index, &at)| HeardBeat::new(at, index % 4 == 2, [Fx::HALF; 3], [9; 12]));
    let onsets = times.windows(2).flat_map(|pair| {
        let off_grid = Seconds(pair[0].0.lerp(pair[1].0, Fx::ratio(1, 3)));
        [
            Onset::new(pair[0] + Seconds::millis(20), Band::Middle, 60, Fx::HALF),
            Onset::new(off_grid, Band::Middle, 72, Fx::ONE),
        ]
    });
    Ears(
        Heard::new(times[181], Tempo::MODERATE, times[0], onsets.collect())
            .with_beats(beats.collect()),
    )
}

fn read(name: &str, bytes: &[u8]) -> Chart2 {
    Pulse2::read_content(&mut Source::new(name, bytes).with_host(&mut ears())).unwrap()
}

#[test]
fn the_chart_follows_every_beat_from_the_first_downbeat_and_reads_back_from_its_text() {
    let chart = read("song.wav", b"RIFF");
    for (beat, &heard) in (0..).zip(&beat_times()[2..]) {
        let error = (chart.music_time(Beat::whole(beat)) - heard).0.abs();
        assert!(error < Fx::lit("0.011"), "beat {beat} is {error} s off");
    }
    assert!(chart.sections().iter().all(|section| section.at.0.round() % 4 == 0));
    assert_eq!(read("song.chart", text_of(&chart).as_bytes()), chart);
}

#[test]
fn every_shot_is_on_a_beat_or_a_half_beat() {
    let chart = read("song.wav", b"RIFF");
    let shots: Vec<_> = chart.shots(Difficulty::Hard).collect();
    assert!(
        shots.len() > 80 && shots.iter().all(|shot| (shot.0 * 2).fract() == Fx::ZERO),
        "{shots:?}"
    );
}
