//! Tells a MIDI file, a recording and a chart apart, by what is in them.

use dacapo_sim::sound::{Layers, Track};
use dacapo_sim::{Asset, ContentError, Source};

use crate::arrange::{Score, arrange};
use crate::{Chart, FILES, chart, midi};

/// The limit for a MIDI file or a chart. Recordings have the host's.
pub const BYTES_MAX: usize = 16 << 20;

pub fn load(source: &mut Source<'_>) -> Result<Chart, ContentError> {
    let bytes = source.bytes();
    let ending = source.name().rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
    if bytes.is_empty() {
        Err(ContentError::Whole("the file is empty".into()))
    } else if midi::is_midi(bytes) {
        from_midi(source)
    } else if is_recording(bytes) {
        from_recording(source)
    } else {
        // With no signature, the name says which reader's message will help the most.
        match ending.as_str() {
            "mid" | "midi" | "kar" | "rmi" | "smf" => from_midi(source),
            "mp3" | "ogg" | "oga" | "flac" | "wav" | "m4a" | "opus" | "aif" | "aiff" => {
                from_recording(source)
            }
            _ => chart::read(source),
        }
    }
}

pub fn check_size(bytes: &[u8]) -> Result<(), ContentError> {
    if bytes.len() <= BYTES_MAX {
        return Ok(());
    }
    Err(ContentError::Whole(format!("it has {} bytes, and the limit is 16 MiB", bytes.len())))
}

fn is_recording(bytes: &[u8]) -> bool {
    // An MP3 frame begins with eleven set bits. So does a UTF-16 byte-order mark, but not layer 3.
    let is_mp3_frame = matches!(bytes, [0xff, second, ..] if second & 0xe6 == 0xe2);
    is_mp3_frame
        || [&b"RIFF"[..], b"OggS", b"fLaC", b"ID3"].iter().any(|own| bytes.starts_with(own))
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
