//! Makes sound, and measures it.

use std::f64::consts::TAU;
use std::io::Cursor;

use dacapo_media::{Desk, Frame, Mixer, mixer};
use dacapo_sim::song::{Message, Note, SongEvent};
use dacapo_sim::sound::{Music, Track};
use dacapo_sim::{Fx, Seconds, Song, Soundscape};

pub const RATE: u32 = 48_000;

pub fn real(number: Fx) -> f64 {
    number.to_bits() as f64 / (1_u64 << 32) as f64
}

pub fn note(key: u8, length_ms: i32) -> Message {
    Message::Note(Note { key, velocity: 100, length: Seconds::millis(length_ms) })
}

pub fn control(controller: u8, value: u8) -> Message {
    Message::Control { controller, value }
}

/// Events by their millisecond and channel.
pub fn song(events: impl IntoIterator<Item = (i32, u8, Message)>) -> Track {
    let event = |(ms, channel, message)| SongEvent { at: Seconds::millis(ms), channel, message };
    Track::Song(Song::new(events.into_iter().map(event).collect()).unwrap())
}

pub fn declare(desk: &mut Desk, track: &Track, position_ms: i32, rate: Fx, at_s: f64) {
    let mut soundscape = Soundscape::default();
    soundscape.music = Some(Music::new(track, Seconds::millis(position_ms)).rate(rate));
    desk.declare(&soundscape, at_s);
}

pub fn render(mixer: &mut Mixer, seconds: f64) -> Vec<Frame> {
    let mut frames = vec![[0.0; 2]; (seconds * f64::from(RATE)) as usize];
    mixer.render(&mut frames, RATE);
    frames
}

/// The first seconds of a track.
pub fn play(track: &Track, seconds: f64) -> Vec<Frame> {
    let (mut desk, mut mixer) = mixer();
    declare(&mut desk, track, 0, Fx::ONE, 0.0);
    render(&mut mixer, seconds)
}

pub fn rms(frames: &[Frame], side: usize) -> f32 {
    (frames.iter().map(|frame| frame[side].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
}

/// The amplitude of one frequency, on the left.
pub fn level(frames: &[Frame], hz: f64) -> f64 {
    let part = |shift: f64| {
        let wave = |index: usize| (TAU * (hz * index as f64 / f64::from(RATE) + shift)).sin();
        frames
            .iter()
            .enumerate()
            .map(|(index, frame)| f64::from(frame[0]) * wave(index))
            .sum::<f64>()
    };
    2.0 * part(0.0).hypot(part(0.25)) / frames.len() as f64
}

/// The loudest MIDI key.
pub fn pitch(frames: &[Frame]) -> u8 {
    let level = |key: &u8| level(frames, 440.0 * ((f64::from(*key) - 69.0) / 12.0).exp2());
    (36..100).max_by(|a, b| level(a).total_cmp(&level(b))).unwrap()
}

/// A mono WAV file of a function of time.
pub fn wav(rate: u32, seconds: f64, wave: impl Fn(f64) -> f64) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 32, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for index in 0..(seconds * f64::from(rate)) as u32 {
        writer.write_sample(wave(f64::from(index) / f64::from(rate)) as f32).unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// One of the files in `tests/files`.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
