//! Tells a MIDI file, a recording and a chart apart, by what is in them.

use dacapo_sim::host::Heard;
use dacapo_sim::sound::{Layers, Track};
use dacapo_sim::{Asset, ContentError, Source, text};

use crate::chart::backing::Backing;
use crate::chart::read::{self, Rows};
use crate::midi;
use crate::score::Score;

pub const SILENT: &str = "no note or beat can be heard in it";

/// How the names of songs and charts end, for the launcher.
pub const ENDINGS: &[&str] = &[
    "mid", "midi", "kar", "rmi", "mp3", "m4a", "mp4", "aac", "ogg", "oga", "opus", "flac", "wav",
    "aif", "aiff", "chart",
];
const MIDI_ENDINGS: &[&str] = &["mid", "midi", "kar", "rmi", "smf"];
const RECORDING_ENDINGS: &[&str] =
    &["mp3", "m4a", "mp4", "aac", "ogg", "oga", "opus", "flac", "wav", "aif", "aiff"];

/// What a file has turned out to be. A chart has rows `R`, as one version of the rules reads them.
pub enum Loaded<R> {
    Midi(Score, Track),
    Recording(Heard, Track),
    Chart(Backing, R),
}

pub fn load<R: Rows>(source: &mut Source<'_>) -> Result<Loaded<R>, ContentError> {
    let bytes = source.bytes();
    let ending = ending_of(source);
    if bytes.is_empty() {
        Err(ContentError::Whole("the file is empty".into()))
    } else if midi::is_midi(bytes) {
        from_midi(source)
    } else if has_signature(bytes) {
        from_recording(source)
    } else if MIDI_ENDINGS.contains(&&*ending) {
        // With no signature, the name says which reader's message will help the most.
        from_recording(source).or_else(|_| from_midi(source))
    } else if RECORDING_ENDINGS.contains(&&*ending) {
        from_recording(source)
    } else {
        read::read(source)
            .map(|(backing, rows)| Loaded::Chart(backing, rows))
            .or_else(|no_chart| from_unmarked_recording(source).unwrap_or(Err(no_chart)))
    }
}

/// Whether a file is music, and not a chart.
pub fn is_song(source: &Source<'_>) -> bool {
    let bytes = source.bytes();
    let has_its_ending = [MIDI_ENDINGS, RECORDING_ENDINGS].concat().contains(&&*ending_of(source));
    has_its_ending || midi::is_midi(bytes) || has_signature(bytes) || is_binary(bytes)
}

fn ending_of(source: &Source<'_>) -> String {
    source.name().rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
}

/// `None` if it is text, or no sound that the host has heard of.
fn from_unmarked_recording<R>(source: &mut Source<'_>) -> Option<Result<Loaded<R>, ContentError>> {
    let is_unknown =
        |error: &ContentError| error.to_string().contains("not sound of any known kind");
    let read = is_binary(source.bytes()).then(|| from_recording(source));
    read.filter(|read| !read.as_ref().is_err_and(is_unknown))
}

fn has_signature(bytes: &[u8]) -> bool {
    // An MP3 frame begins with eleven set bits. So does a UTF-16 byte-order mark, but not layer 3.
    let is_mp3_frame = matches!(bytes, [0xff, second, ..] if second & 0xe6 == 0xe2);
    let signatures = [&b"RIFF"[..], b"RF64", b"FORM", b"OggS", b"fLaC", b"ID3"];
    is_mp3_frame || signatures.iter().any(|own| bytes.starts_with(own))
}

/// Any other recording is told from text by its zeros, and from other recordings by the host.
fn is_binary(bytes: &[u8]) -> bool {
    text::decode(&bytes[..bytes.len().min(1 << 16)]).contains('\0')
}

fn from_midi<R>(source: &mut Source<'_>) -> Result<Loaded<R>, ContentError> {
    let midi = midi::read(source.bytes(), &mut |warning| source.warn(warning))?;
    Ok(Loaded::Midi(Score::of_midi(&midi), Track::Song(midi.song)))
}

fn from_recording<R>(source: &mut Source<'_>) -> Result<Loaded<R>, ContentError> {
    let heard = source.listen(source.bytes())?;
    if heard.onsets.is_empty() {
        return Err(ContentError::Whole(SILENT.into()));
    }
    let music = Track::Recording(Layers::from(Asset::new(source.name(), source.bytes())));
    Ok(Loaded::Recording(heard, music))
}
