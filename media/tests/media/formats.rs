//! Sound files as people own them. `tests/files/make` says what the samples hold.

use dacapo_media::{Frame, Recording, RecordingError, SoundFile, listen, mixer};
use dacapo_sim::sound::{Layers, Music, Track};
use dacapo_sim::{Asset, Fx, Seconds, Soundscape};

use crate::signal::{RATE, sample, wav};

const SAMPLES: [&str; 11] = [
    "aac.m4a",
    "alac.m4a",
    "notes.aac",
    "notes.aiff",
    "notes.flac",
    "mono.mp3",
    "stereo.mp3",
    "mp3.wav",
    "notes.ogg",
    "notes.opus",
    "speech.opus",
];

/// The times at which notes begin.
fn starts(file: &[u8]) -> Vec<f64> {
    let recording = Recording::decode(file).unwrap();
    let left = recording.samples().iter().step_by(recording.channels());
    let loud = left.enumerate().filter(|(_, sample)| sample.abs() > 0.15);
    let mut starts: Vec<_> = loud.map(|(at, _)| at as f64 / f64::from(recording.rate())).collect();
    starts.dedup_by(|later, start| *later - *start < 0.2);
    starts
}

#[track_caller]
fn assert_on_time(file: &[u8], notes: usize, name: &str) {
    let starts = starts(file);
    let is_on_time = |(index, at): (usize, &f64)| (at - 0.25 - index as f64 / 2.0).abs() < 0.003;
    assert!(
        starts.len() == notes && starts.iter().enumerate().all(is_on_time),
        "{name}: {starts:?}"
    );
}

#[test]
fn every_note_of_every_format_is_on_time_and_none_is_lost() {
    for name in SAMPLES {
        let file = sample(name);
        assert_on_time(&file, 6, name);
        let whole = Recording::decode(&file).unwrap();
        let seconds = whole.frames() as f64 / f64::from(whole.rate());
        assert!((seconds - 3.0).abs() < 0.06 && whole.lost_frames() == 0, "{name}: {seconds}");
        assert_eq!(SoundFile::open(file).unwrap().listen(), listen(&whole), "{name}");
    }
}

#[test]
fn joined_files_play_in_turn_though_their_rates_and_channels_change() {
    for names in [
        &["mono.mp3", "stereo.mp3"][..],
        &["stereo.mp3", "mono.mp3", "stereo.mp3"],
        &["notes.ogg", "notes.opus"],
    ] {
        let joined: Vec<_> = names.iter().copied().flat_map(sample).collect();
        assert_on_time(&joined, 6 * names.len(), &names.join(" + "));
    }
}

#[test]
fn many_files_of_one_kind_that_are_joined_are_not_taken_for_too_long() {
    for name in ["mono.mp3", "notes.aac", "notes.ogg"] {
        assert_eq!(starts(&sample(name).repeat(40)).len(), 6 * 40, "{name}");
    }
}

#[test]
fn a_length_that_is_slightly_wrong_loses_no_note() {
    let wave = |t: f64| if (0.25..0.3).contains(&(t % 0.5)) { 0.5 } else { 0.0 };
    let little_endian = (wav(8000, 3.0, wave), [&b"RIFF"[..], b"data"], true);
    let big_endian = (sample("notes.aiff"), [&b"FORM"[..], b"SSND"], false);
    for (file, chunks, is_little) in [little_endian, big_endian] {
        let turned = |bytes: [u8; 4]| {
            if is_little { u32::from_le_bytes(bytes) } else { u32::from_be_bytes(bytes) }
        };
        for (chunk, error) in chunks.into_iter().flat_map(|it| [-8, -1, 1, 8].map(|by| (it, by))) {
            let mut file = file.clone();
            let at = file.windows(4).position(|name| name == chunk).unwrap() + 4;
            let length: &mut [u8; 4] = file[at..].first_chunk_mut().unwrap();
            let wrong = turned(*length).wrapping_add_signed(error);
            *length = if is_little { wrong.to_le_bytes() } else { wrong.to_be_bytes() };
            assert_on_time(&file, 6, &format!("{} {error:+}", chunk.escape_ascii()));
        }
    }
}

#[test]
fn a_large_cover_is_passed_over_even_if_it_looks_like_sound() {
    let cover = sample("stereo.mp3").repeat(2500);
    assert!(cover.len() > 20 << 20);
    let size = [21, 14, 7, 0].map(|shift| (cover.len() >> shift & 0x7f) as u8);
    for name in ["mono.mp3", "notes.aac", "notes.flac"] {
        assert_on_time(&[b"ID3\x04\0\0", &size[..], &cover, &sample(name)].concat(), 6, name);
    }
}

#[test]
fn the_front_right_channel_of_surround_opus_is_our_second() {
    let recording = Recording::decode(&sample("front-right.opus")).unwrap();
    let is_loud = |channel: usize| {
        recording.samples().iter().skip(channel).step_by(6).any(|sample| sample.abs() > 0.15)
    };
    assert_eq!(recording.channels(), 6);
    assert_eq!([0, 1, 2, 3, 4, 5].map(is_loud), [false, true, false, false, false, false]);
}

#[test]
fn what_is_not_read_is_named_in_plain_words() {
    let m4a = sample("aac.m4a");
    let cases: [(&[u8], &str); 6] = [
        (
            b"\x30\x26\xb2\x75\x8e\x66\xcf\x11",
            "this is Windows Media (WMA) sound, which must be converted",
        ),
        (b"\x1a\x45\xdf\xa3", "this is WebM or Matroska sound"),
        (&sample("rare-layout.opus"), "a rare layout of channels"),
        (b"<html>", "this is not sound of any known kind"),
        (&m4a[..m4a.len() / 2], "the file is cut short, and the index at its end is lost"),
        (b"RIFF\0\0\0\0WAVE", "its header is cut short, or it holds no sound"),
    ];
    for (file, words) in cases {
        let error = SoundFile::open(file).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_small_file_of_more_than_two_hours_is_refused() {
    assert!(SoundFile::open(wav(1, 7200.0, |_| 0.0)).is_ok());
    assert_eq!(SoundFile::open(wav(1, 7201.0, |_| 0.0)).unwrap_err(), RecordingError::TooLong);
}

/// Plays a file that loops every 2.8 s: forwards, after a jump back, and faster round its end.
fn performance(file: &[u8], is_streamed: bool) -> Vec<Frame> {
    let asset = Asset::new("a", file);
    let (mut desk, mut mixer) = mixer();
    if is_streamed {
        desk.set_sound_files([(asset.clone(), SoundFile::open(file.to_vec()).unwrap())]);
    } else {
        desk.set_recordings([(asset.clone(), Recording::decode(file).unwrap())]);
    }
    let track = Track::Recording(Layers::from(asset));
    let places = [(2200, 1), (700, 1), (2500, 2)]
        .into_iter()
        .flat_map(|(start_ms, rate)| (0..40).map(move |step| (start_ms + 10 * step * rate, rate)));
    let mut frames = vec![[0.0; 2]; 120 * 480];
    for (step, ((position_ms, rate), block)) in places.zip(frames.chunks_mut(480)).enumerate() {
        let mut music = Music::new(&track, Seconds::millis(position_ms)).rate(Fx::from(rate));
        music.period = Some(Seconds::millis(2800));
        let mut soundscape = Soundscape::default();
        soundscape.music = Some(music);
        desk.declare(&soundscape, step as f64 / 100.0);
        let allocations = allocation_counter::measure(|| mixer.render(block, RATE));
        assert_eq!((allocations.count_total, allocations.count_current), (0, 0));
    }
    frames
}

#[test]
fn a_file_that_is_decoded_as_it_plays_sounds_as_one_that_is_decoded_first() {
    let joined = [sample("mono.mp3"), sample("stereo.mp3")].concat();
    for (name, file) in
        SAMPLES.map(|name| (name, sample(name))).into_iter().chain([("joined", joined)])
    {
        let [whole, streamed] = [false, true].map(|is_streamed| performance(&file, is_streamed));
        assert!(
            whole.chunks(40 * 480).all(|part| part.iter().any(|frame| frame[0] > 0.1)),
            "{name}"
        );
        let error =
            whole.iter().zip(&streamed).map(|(a, b)| (a[0] - b[0]).abs()).fold(0.0, f32::max);
        // AAC and Opus fill some bands with noise, which is other noise after a jump.
        assert!(error < 0.02, "{name}: {error}");
    }
}
