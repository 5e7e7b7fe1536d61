use dacapo_media::{Frame, SoundFont, mixer};
use dacapo_sim::Fx;
use dacapo_sim::song::{DRUM_CHANNEL, Message};

use crate::signal::*;

const FLUTE: Message = Message::Program(73);

/// A flute's A, with no reverb, after some `messages`.
fn flute(messages: &[Message], length_ms: i32) -> Vec<Frame> {
    let all = [&[FLUTE, control(91, 0)], messages, &[note(69, length_ms)]].concat();
    play(&song(all.into_iter().map(|message| (0, 0, message))), 1.0)
}

#[test]
fn each_family_has_a_voice_of_its_own_at_the_right_pitch() {
    // The first eight harmonics, early and late, as shares of the whole.
    let timbre = |family: u8| {
        let frames =
            play(&song([(0, 0, Message::Program(8 * family)), (0, 0, note(57, 900))]), 0.6);
        assert!(rms(&frames, 0) > 0.01, "family {family} is faint");
        assert!(family >= 14 || pitch(&frames) % 12 == 9, "family {family} is out of tune");
        let windows = [&frames[..4800], &frames[24_000..]];
        let levels =
            windows.map(|part| (1..=8).map(|harmonic| level(part, 220.0 * f64::from(harmonic))));
        let levels: Vec<f64> = levels.into_iter().flatten().collect();
        levels.iter().map(|level| level / levels.iter().sum::<f64>()).collect::<Vec<_>>()
    };
    let timbres: Vec<_> = (0..16).map(timbre).collect();
    for (a, b) in (0..16).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let distance: f64 = timbres[a].iter().zip(&timbres[b]).map(|(a, b)| (a - b).abs()).sum();
        assert!(distance > 0.1, "families {a} and {b} are alike: {distance}");
    }
}

#[test]
fn every_drum_sounds_and_a_kick_is_low_and_a_hat_high() {
    let drum = |key| play(&song([(0, DRUM_CHANNEL, note(key, 10))]), 0.1);
    assert!((27..=87).all(|key| rms(&drum(key), 0) > 0.002));
    let crossings = |key| drum(key).windows(2).filter(|pair| pair[0][0] * pair[1][0] < 0.0).count();
    assert!(crossings(36) < 100 && crossings(42) > 1000);
}

#[test]
fn bend_volume_pan_and_sustain_are_obeyed() {
    let plain = flute(&[], 900);
    assert_eq!(pitch(&plain), 69);
    assert_eq!(pitch(&flute(&[Message::Bend(-8192)], 900)), 67);
    let wide_bend = [control(101, 0), control(100, 0), control(6, 12), Message::Bend(8191)];
    assert_eq!(pitch(&flute(&wide_bend, 900)), 81);

    let quieter = rms(&flute(&[control(7, 50)], 900), 0) / rms(&plain, 0);
    assert!((quieter - 0.25).abs() < 0.01, "{quieter}");
    let left = flute(&[control(10, 0)], 900);
    assert!(rms(&left, 0) > 20.0 * rms(&left, 1));

    let tail = |messages: &[Message]| rms(&flute(messages, 100)[40_000..], 0);
    assert!(tail(&[]) < 0.001 && tail(&[control(64, 127)]) > 0.02);
}

#[test]
fn every_key_on_every_channel_at_once_does_not_clip() {
    let loud = (0..16).map(|channel| (0, channel, control(7, 127)));
    let all = (0..16).flat_map(|channel| (0..128).map(move |key| (0, channel, note(key, 400))));
    let frames = play(&song(loud.chain(all)), 0.5);
    let peak = frames.as_flattened().iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
    assert!((0.9..1.0).contains(&peak), "{peak}");
}

#[test]
fn a_soundfont_that_claims_more_than_it_has_is_refused_unread() {
    let file =
        [&b"RIFF\x20\0\0\0sfbkLIST\x14\0\0\0sdtasmpl"[..], &[0xff, 0xff, 0xff, 0x7f], &[0; 8]]
            .concat();
    let heap = allocation_counter::measure(|| assert!(SoundFont::read(&file).is_err()));
    assert!(heap.bytes_max < 100_000, "{heap:?}");
    assert!(SoundFont::read(b"MThd").is_err());
}

#[test]
#[ignore = "needs a SoundFont, named by DACAPO_TEST_SOUNDFONT"]
fn a_soundfont_plays_the_same_notes_in_another_voice_without_allocating() {
    let font = std::fs::read(std::env::var_os("DACAPO_TEST_SOUNDFONT").unwrap()).unwrap();
    let track = song([(0, 0, FLUTE), (0, 0, note(69, 900))]);
    let (mut desk, mut mixer) = mixer();
    desk.set_soundfont(Some(SoundFont::read(&font).unwrap()));
    declare(&mut desk, &track, 0, Fx::ONE, 0.0);
    let mut frames = vec![[0.0; 2]; 24_000];
    assert_eq!(allocation_counter::measure(|| mixer.render(&mut frames, RATE)).count_total, 0);
    assert!(pitch(&frames) == 69 && rms(&frames, 0) > 0.01 && frames != play(&track, 0.5));
}

#[test]
fn no_note_sticks_after_all_notes_off_or_a_doubled_note_on() {
    const ORGAN: (i32, u8, Message) = (0, 0, Message::Program(19));
    let sound = |events: &[(i32, u8, Message)]| {
        play(&song(events.iter().copied().chain([ORGAN, (3000, 1, note(40, 0))])), 3.0)
    };
    // As a reader pairs them: each note has taken the next one's end, and the last has none.
    let silenced = [(0, 0, note(60, 1100)), (200, 0, control(123, 0)), (1000, 0, note(60, 2000))];
    assert!(
        sound(&silenced) == sound(&[(0, 0, note(60, 200)), silenced[1], (1000, 0, note(60, 100))])
    );
    let doubled = [(0, 0, note(60, 300)), (100, 0, note(60, 1000)), (1000, 0, note(60, 2000))];
    assert!(
        sound(&doubled) == sound(&[doubled[0], (100, 0, note(60, 200)), (1000, 0, note(60, 100))])
    );

    // Notes that only overlap keep their lengths.
    let legato = sound(&[(0, 0, note(60, 520)), (500, 0, note(60, 1500))]);
    assert!(legato == sound(&[(0, 0, note(60, 510)), (500, 0, note(60, 1500))]));
}
