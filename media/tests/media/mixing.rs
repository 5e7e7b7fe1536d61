use std::f64::consts::TAU;

use dacapo_media::{Desk, Recording, mixer};
use dacapo_sim::song::Message;
use dacapo_sim::sound::{Drone, Layers, Track, Wave};
use dacapo_sim::{Asset, Cue, Fx, Seconds, Soundscape, fx};

use crate::signal::*;

/// A flute that climbs a semitone each second.
fn scale() -> Track {
    let notes = (0..20).map(|step| (1000 * step, 0, note(60 + step as u8, 990)));
    song([(0, 0, Message::Program(73))].into_iter().chain(notes))
}

fn layers(desk: &mut Desk, files: &[Vec<u8>]) -> Track {
    let assets: Vec<_> = files.iter().map(|file| Asset::new("layer", file)).collect();
    desk.set_recordings(
        assets.iter().cloned().zip(files.iter().map(|it| Recording::decode(it).unwrap())),
    );
    Track::Recording(Layers::new(assets).unwrap())
}

#[test]
fn the_callback_neither_allocates_nor_frees_whatever_it_is_told() {
    let (mut desk, mut mixer) = mixer();
    let recorded = layers(&mut desk, &[wav(8000, 9.0, f64::sin)]);
    let mut frames = [[0.0; 2]; 960];
    for round in 0..200 {
        let track = if round % 7 < 3 { scale() } else { recorded.clone() };
        declare(&mut desk, &track, round * 37 % 9000, fx(1 + round % 3), f64::from(round) / 50.0);
        (0..40).for_each(|_| desk.cue(Cue::new(Wave::Noise, 60, Seconds::whole(1))));
        let heap = allocation_counter::measure(|| mixer.render(&mut frames, RATE));
        assert_eq!((heap.count_total, heap.count_current), (0, 0));
    }
    assert!(rms(&frames, 0) > 0.01);
}

#[test]
fn music_goes_wherever_it_is_declared_and_stops_when_it_is_not() {
    let (track, (mut desk, mut mixer)) = (scale(), mixer());
    for (round, (position_ms, key)) in [(7200, 67), (100, 60), (15_500, 75)].into_iter().enumerate()
    {
        declare(&mut desk, &track, position_ms, Fx::ONE, 0.25 * round as f64);
        assert_eq!(pitch(&render(&mut mixer, 0.25)), key);
    }
    desk.declare(&Soundscape::default(), 0.75);
    assert_eq!(rms(&render(&mut mixer, 0.25)[480..], 0), 0.0);
}

#[test]
fn pitch_follows_the_rate_as_on_a_record() {
    let (mut desk, mut mixer) = mixer();
    declare(&mut desk, &scale(), 0, fx(2), 0.0);
    assert_eq!([(); 2].map(|()| pitch(&render(&mut mixer, 0.5))), [72, 73]);
}

#[test]
fn a_recording_of_any_rate_keeps_its_pitch_and_its_level() {
    for rate in [8000, 22_050, 44_100, 192_000] {
        let (mut desk, mut mixer) = mixer();
        let track = layers(&mut desk, &[wav(rate, 1.0, |t| (TAU * 440.0 * t).sin() / 2.0)]);
        declare(&mut desk, &track, 0, Fx::ONE, 0.0);
        let frames = &render(&mut mixer, 0.6)[4800..];
        let purity = level(frames, 440.0) / f64::from(rms(frames, 0)) / 2_f64.sqrt();
        assert!(purity > 0.999 && level(frames, 440.0) > 0.3, "{rate}: {purity}");
    }
}

/// A layer and its negative cancel only while they are locked sample for sample.
#[test]
fn layers_stay_locked_through_seeks_and_changes_of_rate() {
    let (mut desk, mut mixer) = mixer();
    let wave = |t: f64| (TAU * 3000.0 * t).sin() / 2.0;
    let files = [wav(44_100, 5.0, wave), wav(44_100, 5.0, |t| -wave(t))];
    let both = layers(&mut desk, &files);
    for round in 0..6 {
        declare(
            &mut desk,
            &both,
            round * 613,
            Fx::ratio(9 + i64::from(round), 10),
            f64::from(round) / 4.0,
        );
        assert!(rms(&render(&mut mixer, 0.25), 0) < 1e-6);
    }
    let alone = layers(&mut desk, &files[..1]);
    declare(&mut desk, &alone, 0, Fx::ONE, 1.5);
    assert!(rms(&render(&mut mixer, 0.25), 0) > 0.2);
}

#[test]
fn a_drone_follows_its_pitch_and_its_side_without_allocating_and_stops_when_it_is_dropped() {
    let (mut desk, mut mixer) = mixer();
    let mut frames = vec![[0.0; 2]; 24_000];
    for (key, pan) in [(57, -1), (64, 1)] {
        let mut soundscape = Soundscape::default();
        let mut drone = Drone::new(7, Wave::Saw, fx(key), Fx::HALF);
        drone.pan = fx(pan) * Fx::lit("0.8");
        soundscape.drones.push(drone);
        desk.declare(&soundscape, 0.0);
        assert_eq!(allocation_counter::measure(|| mixer.render(&mut frames, RATE)).count_total, 0);
        let settled = &frames[12_000..];
        assert_eq!((i32::from(pitch(settled)), rms(settled, 1) > rms(settled, 0)), (key, pan > 0));
    }
    desk.declare(&Soundscape::default(), 0.0);
    assert_eq!(rms(&render(&mut mixer, 0.5)[12_000..], 0), 0.0);
}
