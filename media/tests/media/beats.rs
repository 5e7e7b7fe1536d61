//! Beats, bars and held notes, in recordings of a small band whose beats are known.

use std::f64::consts::TAU;

use dacapo_media::{Recording, listen};
use dacapo_sim::host::{Band, Heard};

use crate::signal::{real, wav};

const RATE: u32 = 22_050;
/// The root of each bar's major chord, in turn.
const ROOTS: [u8; 4] = [48, 53, 43, 50];

/// A recording that is being made.
struct Take {
    samples: Vec<f64>,
    seed: u32,
    /// When each beat falls, and whether it begins a bar.
    beats: Vec<(f64, bool)>,
    now_s: f64,
    bars: usize,
    /// The amplitude of the hi-hat between beats.
    hat: f64,
}

impl Take {
    fn new() -> Self {
        Self { samples: Vec::new(), seed: 1, beats: Vec::new(), now_s: 0.3, bars: 0, hat: 0.04 }
    }

    /// Adds a function of a sound's age and of some bright noise.
    fn add(&mut self, at_s: f64, length_s: f64, wave: impl Fn(f64, f64) -> f64) {
        let [start, count] = [at_s, length_s].map(|it| (it * f64::from(RATE)) as usize);
        self.samples.resize(self.samples.len().max(start + count), 0.0);
        let mut before = 0.0;
        for (index, sample) in self.samples[start..start + count].iter_mut().enumerate() {
            self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let white = f64::from(self.seed) / f64::from(u32::MAX);
            let age = index as f64 / f64::from(RATE);
            let fade = ((length_s - age) * 50.0).min(1.0);
            *sample += wave(age, white - before) * fade;
            before = white;
        }
    }

    fn tone(&mut self, at_s: f64, length_s: f64, key: u8) {
        let hz = 440.0 * ((f64::from(key) - 69.0) / 12.0).exp2();
        self.add(at_s, length_s, |age, _| 0.05 * (TAU * hz * age).sin() * (age * 200.0).min(1.0));
    }

    /// Plays the beats of a bar that are drawn as `k` for a kick drum and `s` for a snare.
    fn bar(&mut self, drums: &str, bpm: impl Fn(f64) -> f64) {
        let start_s = self.now_s;
        for (index, drum) in drums.chars().enumerate() {
            self.beats.push((self.now_s, index == 0));
            self.add(self.now_s, 0.2, |age, noise| match drum {
                'k' => 0.4 * (TAU * 60.0 * age).sin() * (-age * 25.0).exp(),
                _ => 0.2 * ((TAU * 185.0 * age).sin() + noise) * (-age * 30.0).exp(),
            });
            let beat_s = 60.0 / bpm(self.now_s);
            for (beats, level) in [(0.0, 0.04), (0.5, self.hat)] {
                let at_s = self.now_s + beats * beat_s;
                self.add(at_s, 0.08, |age, noise| level * noise * (-age * 60.0).exp());
            }
            self.now_s += beat_s;
        }
        for interval in [0, 24, 28, 31] {
            self.tone(start_s, self.now_s - start_s, ROOTS[self.bars % 4] + interval);
        }
        self.bars += 1;
    }

    fn play(mut self, bars: usize, drums: &str, bpm: impl Fn(f64) -> f64) -> Self {
        (0..bars).for_each(|_| self.bar(drums, &bpm));
        self
    }

    fn listen(&self) -> Heard {
        let sample = |at_s: f64| self.samples.get((at_s * f64::from(RATE)).round() as usize);
        let file = wav(RATE, self.now_s, |at_s| sample(at_s).copied().unwrap_or(0.0));
        listen(&Recording::decode(&file).unwrap())
    }

    /// No more than `misses` beats are lost or miscounted, and no more are added.
    #[track_caller]
    fn assert_followed(&self, within_s: f64, misses: usize) {
        let heard = self.listen();
        let found: Vec<_> = heard.beats.iter().map(|it| (real(it.at.0), it.is_downbeat)).collect();
        let is_found = |due: &&(f64, bool)| {
            found.iter().any(|it| (it.0 - due.0).abs() < within_s && it.1 == due.1)
        };
        let lost: Vec<_> = self.beats.iter().filter(|due| !is_found(due)).collect();
        assert!(lost.len() <= misses, "lost {lost:.3?} in {found:.3?}");
        let span_s = self.beats[0].0 - within_s..self.beats[self.beats.len() - 1].0 + within_s;
        let count = found.iter().filter(|it| span_s.contains(&it.0)).count();
        assert!(count <= self.beats.len() + misses, "{found:.3?}");
    }
}

#[test]
fn a_backbeat_is_neither_halved_nor_doubled_and_is_timed_to_milliseconds() {
    for bpm in [84.0, 100.0, 127.3, 160.0, 190.0] {
        Take::new().play(10, "ksks", |_| bpm).assert_followed(0.006, 0);
    }
}

#[test]
fn the_beat_is_followed_as_it_speeds_up_and_slows_down() {
    Take::new().play(20, "ksks", |at_s| 90.0 + 2.0 * at_s).assert_followed(0.02, 0);
    Take::new().play(20, "ksks", |at_s| 170.0 - 2.0 * at_s).assert_followed(0.02, 0);
}

#[test]
fn the_beat_is_followed_through_rubato() {
    Take::new().play(16, "ksks", |at_s| 110.0 + 10.0 * (at_s / 2.0).sin()).assert_followed(0.03, 1);
}

#[test]
fn the_beat_is_followed_over_jumps_of_tempo() {
    for tempos in [[100.0, 150.0, 120.0], [140.0, 90.0, 125.0], [120.0, 160.0, 120.0]] {
        let take = tempos.into_iter().fold(Take::new(), |take, bpm| take.play(7, "ksks", |_| bpm));
        take.assert_followed(0.02, 2);
    }
}

#[test]
fn the_beat_is_followed_through_a_recording_that_is_judged_in_passages() {
    Take::new().play(176, "ksks", |at_s| 110.0 + at_s / 20.0).assert_followed(0.02, 0);
}

#[test]
fn loud_hi_hats_between_the_beats_do_not_move_them() {
    Take { hat: 0.25, ..Take::new() }.play(10, "ksks", |_| 124.0).assert_followed(0.01, 0);
}

#[test]
fn a_passage_of_loud_off_beats_does_not_move_a_beat_that_is_speeding_up() {
    let bpm = |at_s: f64| 110.0 + 0.7 * at_s;
    let mut take = Take::new().play(24, "ksks", bpm);
    for pair in take.beats.clone()[24..72].windows(2) {
        take.add(pair[0].0.midpoint(pair[1].0), 0.2, |age, noise| {
            (0.4 * (TAU * 150.0 * age).sin() + 0.3 * noise) * (-age * 25.0).exp()
        });
    }
    take.assert_followed(0.02, 0);
}

#[test]
fn a_waltz_is_counted_in_threes() {
    Take::new().play(16, "kss", |_| 150.0).assert_followed(0.01, 0);
}

#[test]
fn a_pickup_is_not_a_downbeat() {
    let mut take = Take::new().play(1, "s", |_| 120.0).play(8, "ksks", |_| 120.0);
    take.beats[0].1 = false;
    take.assert_followed(0.01, 0);
}

#[test]
fn the_count_recovers_after_an_odd_bar() {
    let take = Take::new().play(8, "ksks", |_| 130.0).play(1, "ksk", |_| 130.0);
    take.play(8, "ksks", |_| 130.0).assert_followed(0.01, 1);
}

#[test]
fn beats_go_on_evenly_through_silence_from_the_start_to_the_end() {
    let mut take = Take { now_s: 5.2, ..Take::new() }.play(6, "ksks", |_| 120.0);
    take.now_s += 8.0;
    take = take.play(6, "ksks", |_| 120.0);
    take.now_s += 5.8;
    let beats = take.listen().beats;
    assert_eq!(beats.len(), 86);
    for (index, beat) in beats.iter().enumerate() {
        assert!((real(beat.at.0) - 0.2 - index as f64 / 2.0).abs() < 0.01, "{index}: {beat:?}");
    }
}

#[test]
fn silence_and_a_moment_of_sound_have_no_beats() {
    assert_eq!(Take { now_s: 5.0, ..Take::new() }.listen().beats, []);
    assert_eq!(Take::new().play(1, "ks", |_| 120.0).listen().beats, []);
}

#[test]
fn beats_are_in_order_whatever_the_sound_and_its_rate() {
    for rate in [1, 60, 149, 1000, 8000] {
        let click = |at_s: f64| f64::from((1.0..1.02).contains(&at_s));
        let chaos = |at_s: f64| (at_s * at_s * 997.0).sin() * (at_s * at_s * 3.0).sin().powi(9);
        for file in [wav(rate, 2.0, click), wav(rate, 30.0, click), wav(rate, 30.0, chaos)] {
            let heard = listen(&Recording::decode(&file).unwrap());
            assert!(heard.beats.is_sorted_by(|a, b| a.at < b.at), "{rate}");
            assert!(heard.beats.iter().all(|it| real(it.at.0) >= 0.0 && it.at < heard.length));
        }
    }
}

#[test]
fn a_beat_has_the_harmony_of_its_chord_and_the_loudness_of_its_drum() {
    let mut take = Take::new().play(8, "ksks", |_| 120.0);
    take.now_s -= 0.1;
    let beats = take.listen().beats;
    assert_eq!(beats.len(), 32);
    for (bar, root) in beats.chunks(4).zip(ROOTS) {
        let harmony = bar[1].harmony;
        let chord = [0, 4, 7].map(|interval| usize::from(root + interval) % 12);
        assert_eq!(harmony[chord[0]], 255);
        assert!((0..12).all(|it| (harmony[it] > 90) == chord.contains(&it)), "{harmony:?}");
        assert!(real(bar[0].loudness[0]) > 0.8 && real(bar[0].loudness[2]) < 0.5);
        assert!(real(bar[1].loudness[2]) > 0.8);
    }
}

#[test]
fn a_note_is_as_long_as_it_is_held() {
    let notes =
        [(1.0, 2.0, 69, Band::Middle), (4.0, 0.4, 76, Band::Middle), (5.0, 1.5, 40, Band::Low)];
    let mut take = Take { now_s: 9.0, ..Take::new() };
    notes.iter().for_each(|&(at_s, length_s, key, _)| take.tone(at_s, length_s, key));
    take.add(8.0, 0.1, |age, noise| 0.3 * noise * (-age * 60.0).exp());
    let onsets = take.listen().onsets;
    for (at_s, length_s, _, band) in notes.into_iter().chain([(8.0, 0.0, 0, Band::Middle)]) {
        let onset = onsets.iter().find(|it| it.band == band && (real(it.at.0) - at_s).abs() < 0.05);
        assert!((real(onset.unwrap().length.0) - length_s).abs() < 0.1, "{onset:?}");
    }
}
