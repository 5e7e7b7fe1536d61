//! Tells a MIDI file, a recording and a chart apart, by what is in them.

mod chart;

use dacapo_sim::sound::{Layers, Track};
use dacapo_sim::{Asset, ContentError, Source, text};

use crate::arrange::{Score, arrange};
use crate::chart::Chart;
use crate::midi;
use crate::songs::FILES;

const MIDI_ENDINGS: &[&str] = &["mid", "midi", "kar", "rmi", "smf"];
const RECORDING_ENDINGS: &[&str] =
    &["mp3", "m4a", "mp4", "aac", "ogg", "oga", "opus", "flac", "wav", "aif", "aiff"];

pub fn load(source: &mut Source<'_>) -> Result<Chart, ContentError> {
    let bytes = source.bytes();
    let ending = source.name().rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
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
        chart::read(source)
            .or_else(|no_chart| from_unmarked_recording(source).unwrap_or(Err(no_chart)))
    }
}

/// `None` if it is text, or no sound that the host has heard of.
fn from_unmarked_recording(source: &mut Source<'_>) -> Option<Result<Chart, ContentError>> {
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

fn from_midi(source: &mut Source<'_>) -> Result<Chart, ContentError> {
    let midi = midi::read(source.bytes(), &mut |warning| source.warn(warning))?;
    let chart = arrange(&Score::of_midi(&midi), source.stem(), Track::Song(midi.song));
    Ok(Chart { midi_file: Some(source.name().into()), ..chart })
}

fn from_recording(source: &mut Source<'_>) -> Result<Chart, ContentError> {
    let heard = source.listen(source.bytes())?;
    let score = Score::of_recording(&heard)
        .ok_or_else(|| ContentError::Whole("no note or beat can be heard in it".into()))?;
    let music = Track::Recording(Layers::from(Asset::new(source.name(), source.bytes())));
    Ok(Chart { has_own_tempo: true, ..arrange(&score, source.stem(), music) })
}

/// The first built-in song.
impl Default for Chart {
    fn default() -> Self {
        load(&mut Source::new(FILES[0].name, FILES[0].bytes)).expect("the built-in song is valid")
    }
}
