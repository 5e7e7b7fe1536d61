//! The sound component, measured on rendered samples.

use dacapo_media::{Frame, mixer};
use dacapo_sim::sound::{Bus, Envelope, Notation, Wave};
use dacapo_sim::space::{Perspective, Vec3, vec3};
use dacapo_sim::text::Text;
use dacapo_sim::{Cue, Fx, Seconds, Soundscape, Vec2, fx};

use crate::signal::*;

/// 2 kHz, so that a millisecond holds whole cycles.
fn tone(length_ms: i32, [attack, decay, release]: [i32; 3]) -> Cue {
    let [attack, decay, release] = [attack, decay, release].map(Seconds::millis);
    let cue = Cue::new(Wave::Sine, 0, Seconds::millis(length_ms)).hertz(fx(2000));
    cue.shaped(Envelope { attack, decay, sustain: Fx::HALF, release })
}

fn bus(reverb_ms: i32, delay_ms: i32) -> Bus {
    Bus { reverb: Seconds::millis(reverb_ms), delay: Seconds::millis(delay_ms), feedback: Fx::HALF }
}

fn heard(cue: Cue, buses: &[Bus]) -> Vec<Frame> {
    let (mut desk, mut mixer) = mixer();
    let mut soundscape = Soundscape::default();
    soundscape.buses.extend(buses);
    desk.declare(&soundscape, 0.0);
    desk.cue(cue);
    render(&mut mixer, 1.5)
}

fn between(frames: &[Frame], from_ms: usize, to_ms: usize) -> f32 {
    rms(&frames[from_ms * RATE as usize / 1000..to_ms * RATE as usize / 1000], 0)
}

#[test]
fn a_source_on_the_left_is_louder_on_the_left_and_a_far_one_is_quieter() {
    let camera = Perspective::new(vec3(0, 0, 500), Vec3::ZERO, Vec2::ZERO, fx(500));
    let sides = |place| {
        let frames = heard(camera.hears(tone(100, [1; 3]), place, fx(500)), &[]);
        [0, 1].map(|side| rms(&frames, side))
    };
    let [left, near, far] = [vec3(-150, 0, 0), Vec3::ZERO, vec3(0, 0, -500)].map(sides);
    assert!(
        left[0] > 2.0 * left[1] && (near[0] / near[1] - 1.0).abs() < 0.001,
        "{left:?} {near:?}"
    );
    assert!((far[0] / near[0] - 0.25).abs() < 0.01, "{far:?}");
}

#[test]
fn an_envelope_turns_at_its_stated_times_and_a_tone_has_its_frequency() {
    let frames = heard(tone(500, [100, 200, 20]), &[]);
    let full = between(&frames, 99, 101);
    for (ms, expected) in [(50, 0.5), (200, 0.75), (300, 0.5), (498, 0.5), (510, 0.25), (522, 0.0)]
    {
        let level = between(&frames, ms - 1, ms + 1) / full;
        assert!((level - expected).abs() < 0.02, "{level} at {ms} ms");
    }
    assert!(level(&frames, 2000.0) > 10.0 * level(&frames, 2020.0));
}

#[test]
fn echoes_fall_on_the_times_of_the_bus_that_is_picked_and_fade_by_its_feedback() {
    for (index, delay_ms) in [(0, 200), (1, 330)] {
        let blip = tone(10, [1; 3]).sent(index, Fx::ZERO, Fx::lit("0.8"));
        let frames = heard(blip, &[bus(900, 200), bus(900, 330)]);
        for (echo, expected) in [(1, 0.8), (2, 0.4), (3, 0.2)] {
            let at = echo * delay_ms;
            let level = between(&frames, at, at + 4) / between(&frames, 0, 4);
            assert!(
                (level - expected).abs() < 0.01 && between(&frames, at - 150, at) < 1e-5,
                "{level}"
            );
        }
    }
}

#[test]
fn a_reverb_falls_by_60_db_in_its_stated_time() {
    for reverb_ms in [800, 3000] {
        let low = tone(50, [1; 3]).hertz(fx(200)).sent(0, Fx::ONE, Fx::ZERO);
        let frames = heard(low, &[bus(reverb_ms, 100)]);
        let fall_db = 20.0 * (between(&frames, 200, 600) / between(&frames, 900, 1300)).log10();
        assert!((fall_db / 700.0 * reverb_ms as f32 - 60.0).abs() < 10.0, "{fall_db}");
    }
}

#[test]
fn a_hundred_hits_at_once_neither_allocate_nor_clip() {
    let (mut desk, mut mixer) = mixer();
    let mut frames = vec![[0.0; 2]; 48_000];
    let mut hit = tone(300, [1, 100, 20]).sent(1, Fx::ONE, Fx::ONE);
    hit.wave = Wave::Noise;
    let heap = allocation_counter::measure(|| {
        (0..100).for_each(|_| desk.cue(hit));
        mixer.render(&mut frames, RATE);
    });
    assert_eq!(heap.count_total, 0);
    assert!(rms(&frames, 0) > 0.1 && frames.as_flattened().iter().all(|it| it.abs() < 0.96));
}

#[test]
fn a_loop_begins_again_on_time_and_its_last_note_rings_across_the_join() {
    let text = Text::decode(b"120 11 90 0:1 72:2 60:1");
    let mut notation = Notation::default();
    notation.add_voice(&mut text.rows().next().unwrap()).unwrap();
    let (mut desk, mut mixer) = mixer();
    let mut soundscape = Soundscape::default();
    soundscape.music = Some(notation.finish().at(Seconds::whole(7)));
    desk.declare(&soundscape, 0.0);
    let frames = render(&mut mixer, 2.0);
    assert_eq!([20_000, 40_000, 68_000].map(|at| pitch(&frames[at..][..7000])), [72, 60, 72]);

    let steepest = |frames: &[Frame]| {
        frames.windows(2).map(|it| (it[1][0] - it[0][0]).abs()).fold(0.0, f32::max)
    };
    assert!(steepest(&frames[47_900..48_400]) <= steepest(&frames[46_000..47_900]));
    assert!(between(&frames, 1000, 1020) > between(&frames, 980, 1000) / 2.0);
}
