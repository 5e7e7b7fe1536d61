//! Recorded sound effects, loop points, cross-fades and the two volumes.

use std::f64::consts::TAU;

use dacapo_media::{Desk, Frame, Mixer, Recording, SoundFile, mixer};
use dacapo_sim::song::Message;
use dacapo_sim::sound::{Music, Sample, SampleLoop, Track};
use dacapo_sim::{Asset, Fx, Seconds, Soundscape, fx};

use crate::signal::*;

const NEAR: f64 = 0.01;

fn tone(hz: f64, seconds: f64) -> Vec<u8> {
    wav(44_100, seconds, |t| (TAU * hz * t).sin() / 4.0)
}

/// A quarter of a second each of the keys 57, 69 and 81.
fn three_octaves() -> Vec<u8> {
    wav(44_100, 0.75, |t| (TAU * 220.0 * (t * 4.0).floor().exp2() * t).sin() / 4.0)
}

fn sample_of(desk: &mut Desk, file: &[u8]) -> Sample {
    let asset = Asset::new("a.wav", file);
    desk.set_samples([(asset.clone(), Recording::decode(file).unwrap())]);
    Sample::of(&asset)
}

fn tracks<const N: usize>(desk: &mut Desk, files: [Vec<u8>; N]) -> [Track; N] {
    let assets = files.each_ref().map(|file| Asset::new("music.wav", file));
    desk.set_sound_files(
        assets.clone().into_iter().zip(files.map(|it| SoundFile::open(it).unwrap())),
    );
    assets.map(|asset| Track::Recording(asset.into()))
}

/// Declares a soundscape on each tick, as a game does, and returns all of the sound.
fn perform(
    (desk, mixer): &mut (Desk, Mixer),
    ticks: std::ops::Range<i32>,
    describe: impl Fn(Seconds, &mut Soundscape),
) -> Vec<Frame> {
    let tick = |tick: i32| {
        let mut soundscape = Soundscape::default();
        describe(Seconds(Fx::ratio(tick.into(), 60)), &mut soundscape);
        desk.declare(&soundscape, f64::from(tick) / 60.0);
        let mut frames = [[0.0; 2]; RATE as usize / 60];
        let heap = allocation_counter::measure(|| mixer.render(&mut frames, RATE));
        assert_eq!((heap.count_total, heap.count_current), (0, 0));
        frames
    };
    ticks.flat_map(tick).collect()
}

fn keys_by_quarter(frames: &[Frame]) -> Vec<u8> {
    frames.chunks(RATE as usize / 4).map(pitch).collect()
}

fn largest_step(frames: &[Frame]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

#[test]
fn a_sample_plays_once_as_it_was_recorded() {
    let (mut desk, mut mixer) = mixer();
    let sample = sample_of(&mut desk, &tone(440.0, 0.5));
    desk.play(sample);
    let frames = render(&mut mixer, 0.5);
    assert!((level(&frames, 440.0) - 0.25).abs() < NEAR);
    assert_eq!(rms(&frames, 0), rms(&frames, 1));
    assert_eq!(rms(&render(&mut mixer, 0.5)[64..], 0), 0.0);
}

#[test]
fn a_sample_follows_its_volume_its_pan_and_its_pitch() {
    let (mut desk, mut mixer) = mixer();
    let sample = sample_of(&mut desk, &tone(440.0, 0.5));
    desk.play(sample.volume(Fx::HALF).pan(fx(-1)).pitch(fx(12)));
    let frames = render(&mut mixer, 0.25);
    assert!((level(&frames, 880.0) - 0.125).abs() < NEAR);
    assert_eq!(rms(&frames, 1), 0.0);
    assert_eq!(rms(&render(&mut mixer, 0.25)[64..], 0), 0.0, "twice as high is half as long");
}

#[test]
fn sixty_four_samples_sound_at_once_and_one_more_stops_the_oldest() {
    for (others, is_heard) in [(63, true), (64, false)] {
        let (mut desk, mut mixer) = mixer();
        let sample = sample_of(&mut desk, &tone(440.0, 0.25));
        desk.play(sample.pitch(fx(-12)));
        (0..others).for_each(|_| desk.play(sample.volume(Fx::ratio(1, 64))));
        let frames = render(&mut mixer, 0.2);
        assert_eq!(level(&frames, 220.0) > 0.2, is_heard);
        assert!((level(&frames, 440.0) - 0.25).abs() < NEAR);
    }
}

#[test]
fn samples_that_are_loaded_while_the_device_stalls_are_not_lost() {
    let (mut desk, mut mixer) = mixer();
    (0..2000).for_each(|_| desk.set_volume(1.0));
    let sample = sample_of(&mut desk, &tone(440.0, 0.25));
    desk.play(sample);
    render(&mut mixer, 0.01);
    desk.play(sample);
    assert_eq!(pitch(&render(&mut mixer, 0.25)), 69);
}

#[test]
fn music_and_effects_have_a_volume_each() {
    for (music, effects) in [(1.0, 1.0), (0.5, 1.0), (1.0, 0.25), (0.0, 0.0)] {
        let mut sound = mixer();
        let [track] = tracks(&mut sound.0, [tone(300.0, 1.0)]);
        let sample = sample_of(&mut sound.0, &tone(1000.0, 1.0));
        sound.0.set_balance(music, effects);
        sound.0.play(sample);
        let frames = perform(&mut sound, 0..30, |now, it| it.music = Some(Music::new(&track, now)));
        assert!((level(&frames, 300.0) - f64::from(music) / 4.0).abs() < NEAR);
        assert!((level(&frames, 1000.0) - f64::from(effects) / 4.0).abs() < NEAR);
    }
}

#[test]
fn a_loop_plays_its_beginning_once_repeats_between_its_points_and_ends_without_a_click() {
    let mut sound = mixer();
    let sample = sample_of(&mut sound.0, &three_octaves());
    let whole = SampleLoop::new(1, sample);
    let frames = perform(&mut sound, 0..75, |_, it| it.loops.push(whole));
    assert_eq!(keys_by_quarter(&frames), [57, 69, 81, 57, 69]);

    let middle = SampleLoop::new(2, sample).between(Seconds::millis(250), Seconds::millis(500));
    let mut frames = perform(&mut sound, 75..151, |_, it| it.loops.push(middle));
    assert_eq!(keys_by_quarter(&frames[..48_000]), [57, 69, 69, 69]);
    frames.extend(perform(&mut sound, 151..154, |_, _| {}));
    assert!(largest_step(&frames[4800..]) < 0.016, "that of the tone itself is 0.0144");
    assert_eq!(frames.last(), Some(&[0.0; 2]));
}

#[test]
fn music_loops_between_its_points_from_the_start_and_after_a_seek() {
    let notes = [57, 69, 81].into_iter().zip(0..).map(|(key, at)| (250 * at, 0, note(key, 200)));
    let notes = song([(0, 0, Message::Program(73))].into_iter().chain(notes));
    for is_recorded in [true, false] {
        let mut sound = mixer();
        let [recorded] = tracks(&mut sound.0, [three_octaves()]);
        let track = if is_recorded { &recorded } else { &notes };
        let at = |position| {
            Some(
                Music::new(track, position)
                    .looped_between(Seconds::millis(250), Seconds::millis(750)),
            )
        };
        let frames = perform(&mut sound, 0..90, |now, it| it.music = at(now));
        assert_eq!(keys_by_quarter(&frames), [57, 69, 81, 69, 81, 69]);
        let frames =
            perform(&mut sound, 90..135, |now, it| it.music = at(now + Seconds::whole(100)));
        assert_eq!(keys_by_quarter(&frames), [81, 69, 81]);
    }
}

#[test]
fn a_cross_fade_keeps_its_power_and_breaks_neither_piece() {
    let mut sound = mixer();
    let [calm, storm] = tracks(&mut sound.0, [tone(240.0, 4.0), tone(360.0, 4.0)]);
    let frames = perform(&mut sound, 0..180, |now, soundscape| {
        let since_change = now - Seconds::whole(1);
        if since_change < Seconds::ZERO {
            soundscape.music = Some(Music::new(&calm, now));
        } else {
            soundscape.cross_fade(
                Music::new(&calm, now),
                Music::new(&storm, since_change),
                since_change.0,
            );
        }
    });
    let levels = |at_s: f64| {
        let window = &frames[(at_s * f64::from(RATE)) as usize - 1200..][..2400];
        [240.0, 360.0].map(|hz| (level(window, hz) * 40.0).round())
    };
    assert_eq!([0.5, 1.5, 2.5].map(levels), [[10.0, 0.0], [7.0, 7.0], [0.0, 10.0]]);
    // Both tones have whole periods in 400 frames.
    for window in frames[800..].chunks(400) {
        assert!((rms(window, 0) * 2_f32.sqrt() - 0.25).abs() < 0.02);
    }
}

#[test]
fn a_piece_can_fade_into_another_place_in_itself() {
    let mut sound = mixer();
    let file = wav(44_100, 4.0, |t| (TAU * if t < 2.0 { 240.0 } else { 360.0 } * t).sin() / 4.0);
    let [track] = tracks(&mut sound.0, [file]);
    let frames = perform(&mut sound, 0..90, |now, soundscape| {
        let [early, late] = [now, now + Seconds::whole(2)].map(|at| Music::new(&track, at));
        soundscape.cross_fade(early, late, now.0.progress(Fx::HALF, Fx::ONE));
    });
    assert!(frames[800..].chunks(400).all(|window| rms(window, 0) > 0.16));
    assert!(level(&frames[..24_000], 240.0) > 0.24 && level(&frames[48_000..], 360.0) > 0.24);
}
